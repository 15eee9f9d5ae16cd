"""Whether some facts can all be true, and if not, where they clash."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache

from stepsolve.engine.facts.rules import Route, applies, is_never_negative, value_of
from stepsolve.engine.facts.solver import Found, Solver, values_of
from stepsolve.engine.identities import SIGN, Identity
from stepsolve.engine.quantity import in_symbols
from stepsolve.maths.numbers import Number, as_fraction, sign
from stepsolve.maths.printing import Printer
from stepsolve.maths.rounding import briefly
from stepsolve.maths.tree import Expr, Num, Relation, Sym, equals, names_in

SIGNED = ("byx", "bxy", "r", "cov", "Sxy", "t(r)")
_NOISE = Fraction(1, 10**25)
_HOLDS = {"<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1)}


class _AsTyped(Printer):
    """Formulas in the names that a user types, for messages."""

    def show(self, expr: Expr) -> str:
        if not isinstance(expr, Sym):
            return super().show(expr)
        kind, is_ratio, _ = expr.name.partition("_ratio")
        return f"({kind}_y/{kind}_x)" if is_ratio else expr.name.rstrip("_")

    def beside(self, left: Expr, right: Expr, right_shown: str) -> str:
        return "·"


def as_typed(expr: Expr) -> str:
    return _AsTyped().show(in_symbols(expr))


def briefly_put(value: Number) -> str:
    return briefly(as_fraction(value)).replace("-", "−")


def stated(name: str, value: Number) -> str:
    return f"{name.rstrip('_')} = {briefly_put(value)}"


def clash(solver: Solver, givens: Mapping[str, Num], inequalities: Sequence[Relation]) -> str | None:
    """A clause that says what cannot be. A given that was typed with decimals may be off by half its last unit."""
    known = solver.known()
    values = values_of(known)
    return next(_clashes(solver, known, values, givens, inequalities), None)


def _clashes(
    solver: Solver,
    known: Mapping[str, Found],
    values: Mapping[str, Number],
    givens: Mapping[str, Num],
    inequalities: Sequence[Relation],
) -> Iterator[str]:
    stated_first = sorted((name for name in SIGNED if name in values), key=lambda name: known[name].cost)
    direct = [name for name in stated_first if known[name].cost < 1]
    for name in direct[1:]:
        if sign(values[name]) * sign(values[direct[0]]) < 0:
            both = f"{stated(direct[0], values[direct[0]])} and {stated(name, values[name])}"
            yield f"{both} differ in sign, but both slopes, the covariance and r always share one sign"

    # A formula for r² names the cause more plainly than one for r.
    for name, found in sorted(known.items(), key=lambda item: item[0] == "r" and item[1].cost > 0):
        if limit := _broken_limit(name, found.value):
            formula = found.rule.formula if isinstance(found.rule, Route) else None
            shown = as_typed(equals(Sym(name), formula) if formula and SIGN not in names_in(formula) else Sym(name))
            yield f"{stated(shown, found.value)}, but {limit}"

    for relation in inequalities:
        if all(name in values for name in names_in(relation)) and not holds(relation, values):
            facts = " and ".join(stated(name, values[name]) for name in names_in(relation))
            yield f"{as_typed(relation)} is given, but {facts}"

    for name in stated_first:
        if sign(values[name]) * sign(values.get(SIGN, Fraction(0))) < 0:
            yield f"{stated(name, values[name])}, but the other facts give it the opposite sign"
    if values.get("n") == 2 and values.get("r2", 1) != 1:
        yield f"{stated('r2', values['r2'])}, but two points always lie on one line, which makes r² = 1"

    moved = cache(lambda: _with_each_given_moved(known, values, givens))
    if (n := as_fraction(values.get("n", Fraction(2)))).denominator > 1:
        slack = sum(abs(as_fraction(other["n"]) - n) for other in moved()) if "n" not in givens else 0
        if abs(n - round(n)) > slack + _NOISE:
            yield f"{stated('n', n)}, but n must be a whole number"

    for identity in sorted(violated(solver, values), key=lambda i: sum(known[name].cost for name in i.names)):
        gap = _gap(identity, values)
        if abs(gap) > sum(abs(_gap(identity, other) - gap) for other in moved()):
            left, right = identity.equation.sides
            sides = [stated(as_typed(side), value_of(side, values)) for side in (left, right) if names_in(side)]
            yield f"{as_typed(identity.equation)} must hold, but {' while '.join(sides)}"


def holds(relation: Relation, values: Mapping[str, Number]) -> bool:
    links = zip(relation.sides, relation.signs, relation.sides[1:], strict=False)
    return all(sign(value_of(left - right, values)) in _HOLDS[mark] for left, mark, right in links)


def _broken_limit(name: str, value: Number) -> str | None:
    exact = as_fraction(value)
    if name in ("r", "rho") and abs(exact) > 1:
        return "a correlation cannot exceed 1 in size"
    if name.startswith("r2") and not 0 <= exact <= 1:
        return "r² cannot exceed 1" if exact > 1 else "r² cannot be negative: the slopes must share one sign"
    if name == "n" and exact < 2:
        return "a regression needs at least two observations"
    if name == "angle" and exact > 90:
        return "the angle between the lines is at most 90°"
    return f"{name} cannot be negative" if exact < 0 and is_never_negative(name) else None


def _gap(identity: Identity, values: Mapping[str, Number]) -> Fraction:
    left, right = identity.equation.sides
    try:
        return as_fraction(value_of(left, values) - value_of(right, values))
    except (ArithmeticError, KeyError):
        return Fraction(0)


def violated(solver: Solver, values: Mapping[str, Number], among: set[str] | None = None) -> Iterator[Identity]:
    """The identities that these values do not satisfy; with `among`, only those that hold one of these names."""
    for identity in solver.identities:
        is_wanted = among is None or not among.isdisjoint(identity.names)
        if is_wanted and all(name in values for name in identity.names) and applies(identity, values):
            gap = abs(_gap(identity, values))
            if gap and gap > _NOISE * min(abs(as_fraction(values[name])) or 1 for name in identity.names):
                yield identity


def _with_each_given_moved(
    known: Mapping[str, Found], values: Mapping[str, Number], givens: Mapping[str, Num]
) -> list[dict[str, Number]]:
    """All the values again, once for each rounded given, with that given moved by half a unit."""
    variants = []
    for moved, digits in givens.items():
        if not digits.slack or moved not in known:
            continue
        variant: dict[str, Number] = {}
        for name, found in known.items():
            try:
                variant[name] = found.rule.value(variant) if found.rule else found.value
            except ArithmeticError:
                variant[name] = values[name]
            if name == moved:
                variant[name] -= digits.slack * (sign(digits.value) or -1)
        variants.append(variant)
    return variants
