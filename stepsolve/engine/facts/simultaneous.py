"""Several equations in a few unknowns, which SymPy reduces to one polynomial in one of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import NoReturn

import sympy

from stepsolve.document import Text, capitalised, series, text
from stepsolve.engine.facts.rules import Page, Route, Source, value_of
from stepsolve.engine.facts.solver import Found, Solver
from stepsolve.engine.identities import SIGN, Identity
from stepsolve.engine.quantity import Combination, Quantity
from stepsolve.maths.evaluate import Algebra, fold
from stepsolve.maths.linear import linear_parts
from stepsolve.maths.numbers import Number, Real, approximately, as_decimal, as_fraction, context, sign, sqrt
from stepsolve.maths.symbolic import SympyExpr, symbol, sympy_number
from stepsolve.maths.tree import Div, Expr, Sym, call, equals, num, substitute, walk

_MOST_CONDITIONS = 6
_HIGHEST_DEGREE = 6


@dataclass
class Polynomial:
    """The equation Σ coefficient·nameᵏ = 0, highest power first, and the `identities` that it came from.

    `remarks` are printed after it.
    """

    solver: Solver
    name: str
    coefficients: list[Number]
    roots: list[Number]
    identities: list[Identity]
    remarks: list[Text] = field(default_factory=list)
    printed: list[Quantity] = field(default_factory=list)

    def rule_for(self, root: Number) -> Source:
        return Source(self.name, (), 1, lambda _: root, lambda page: self.show_root(page, root))

    def show(self) -> list[Quantity]:
        """Print the equations, once however many roots are used. Returns the coefficients, and then the right side."""
        if self.printed:
            return self.printed
        working, notation, known = self.solver.working, self.solver.notation, self.solver.known()
        for name in dict.fromkeys(name for identity in self.identities for name in identity.names if name in known):
            self.solver.quantity(name)
        unknown = notation.symbol(self.name)
        working.say("No one formula gives {}, so use these together.", unknown)
        is_trivial = {each: len(set(notation.in_symbols(each.equation).parts)) == 1 for each in self.identities}
        refs = [(self.show_with_values(each),) for each in self.identities if not is_trivial[each]]
        *left, constant = self.coefficients
        self.printed = [working.known("", None, value, in_full=True) for value in (*left, -constant)]
        powers = [*(unknown**k for k in range(len(left), 1, -1)), unknown]
        reason = text("Solve {} together" if refs[1:] else "Simplify {}", series(refs))
        working.display(reason, equals(Combination(list(zip(self.printed, powers, strict=False))), self.printed[-1]))
        for remark in self.remarks:
            working.say("{}", remark)
        return self.printed

    def show_with_values(self, identity: Identity) -> str:
        """Print an equation with the known values put in and, if it is linear, its numbers gathered."""
        working, notation = self.solver.working, self.solver.notation
        known = {name: self.solver.quantity(name) for name in identity.names if name in self.solver.known()}
        general = notation.in_symbols(identity.equation)
        if not known:
            return working.equation((), general)
        unknowns = [name for name in identity.names if name not in known]
        left, right = identity.equation.sides
        equation = notation.in_symbols(substitute(identity.equation, known))
        if parts := linear_parts(
            substitute(left - right, {n: num(as_fraction(q.value)) for n, q in known.items()}), unknowns
        ):
            *numbers, constant = (value_of(part, {}) for part in parts.values())
            side = sign(numbers[0]) or 1
            *factors, total = (working.known("", None, side * n, in_full=True) for n in (*numbers, -constant))
            equation = equals(Combination(list(zip(factors, map(notation.symbol, unknowns), strict=True))), total)
        return working.equation(text("From {}", general), equation)

    def show_root(self, page: Page, root: Number) -> Quantity:
        working, unknown = page.working, page.notation.symbol(self.name)
        reason = capitalised(page.notation.meaning(self.name))
        first, *middle, right = self.show()
        quotient = right if first.value == 1 else right / first
        if not middle:
            return working.calculate(self.name, unknown, quotient, reason)
        if middle[1:]:
            quantity = working.known(self.name, unknown, root)
            working.display(text("{}, a root of this", reason), equals(unknown, quantity))
            return quantity
        b = middle[0]
        radical = call("sqrt", b**2 + 4 * first * right if b.value else quotient)
        signed = radical if root == max(self.roots) else -radical
        return working.calculate(self.name, unknown, (-b + signed) / (2 * first) if b.value else signed, reason)


class _NotRationalError(Exception):
    pass


class _InUnknowns:
    """Every name as a rational function of the unknowns, by the routes in `found`."""

    def __init__(self, solver: Solver, unknowns: Sequence[str], found: Mapping[str, Found]) -> None:
        self.solver, self.found = solver, found
        self.symbols = [symbol(name) for name in reversed(unknowns)]
        self.field, *generators = sympy.field(self.symbols, sympy.QQ)
        self.forms: dict[str, SympyExpr] = dict(zip(reversed(unknowns), generators, strict=True))
        self.trial = [sympy_number(found[name].value) for name in reversed(unknowns)]
        self.algebra = Algebra(self._number, self._refuse, self._power, {"abs": self._size})
        self.denominators = cache(self._denominators)

    def of(self, expr: Expr) -> SympyExpr:
        return fold(expr, self.algebra, self._leaf)

    def _number(self, value: Number) -> SympyExpr:
        return self.field(sympy_number(as_fraction(value)))

    def _refuse(self, _: object) -> NoReturn:
        raise _NotRationalError

    def _power(self, base: SympyExpr, exponent: SympyExpr) -> SympyExpr:
        whole = exponent.as_expr()
        return base ** int(whole) if whole.is_Integer and abs(whole) <= _HIGHEST_DEGREE else self._refuse(exponent)

    def _size(self, form: SympyExpr) -> SympyExpr:
        """Once the sign of r is known, the trial values share it, and so tell what |r| is."""
        if not self.solver.find(SIGN):
            self._refuse(form)
        return form if form.numer(*self.trial) * form.denom(*self.trial) > 0 else -form

    def _leaf(self, leaf: Expr) -> SympyExpr:
        if not isinstance(leaf, Sym):
            return self._number(leaf.true) if isinstance(leaf, Quantity) else self._refuse(leaf)
        if leaf.name not in self.forms:
            value, rule, _ = self.found[leaf.name]
            formula = rule.formula if isinstance(rule, Route) else None
            self.forms[leaf.name] = self.of(formula) if formula else self._number(value)
        return self.forms[leaf.name]

    def routes_to(self, names: Sequence[str]) -> list[Route]:
        routes: dict[Route, None] = {}
        for name in names:
            if isinstance(rule := self.found[name].rule, Route):
                routes |= dict.fromkeys([*self.routes_to(rule.needs), rule])
        return list(routes)

    def _denominators(self, route: Route) -> list[SympyExpr]:
        """What a route divides by. One that is 0/0 somewhere is refused: what follows from it need not hold there."""
        divisions = [node for node in walk(route.formula) if isinstance(node, Div)] if route.formula else []
        pairs = [(self.of(node.top).numer, self.of(node.bottom).numer) for node in divisions]
        if not all(top.gcd(bottom).is_ground for top, bottom in pairs):
            self._refuse(route)
        return [bottom for _, bottom in pairs]

    def equation(self, condition: Identity) -> SympyExpr | None:
        """A polynomial that is zero when the condition holds, less any factor that would mean dividing by zero."""
        left, right = condition.equation.sides
        try:
            top = self.of(left - right).numer
            bottoms = [bottom for route in self.routes_to(condition.names) for bottom in self.denominators(route)]
        except _NotRationalError:
            return None
        for bottom in bottoms if top else ():
            while not (common := top.gcd(bottom)).is_ground:
                top = top.quo(common)
        poly = top.as_expr().as_poly(*self.symbols)
        return poly if 0 < poly.total_degree() <= _HIGHEST_DEGREE else None


def reduced(
    solver: Solver, unknowns: Sequence[str], found: Mapping[str, Found], conditions: Sequence[Identity]
) -> Polynomial | None:
    """A polynomial that the first unknown must satisfy, if the conditions imply one."""
    forms = _InUnknowns(solver, unknowns, found)
    behind = {each: [*(route.identity for route in forms.routes_to(each.names)), each] for each in conditions}
    is_approximate = {each: _is_approximate(identities, solver) for each, identities in behind.items()}
    # Two approximate forms of one equation would differ in their last digits, and pass for two equations.
    usable = [each for each in conditions if not (unknowns[1:] and is_approximate[each])]
    usable.sort(key=lambda each: (is_approximate[each], len(behind[each])))

    basis = None
    used: list[Identity] = []
    for condition in usable[: _MOST_CONDITIONS * len(unknowns)]:
        if (poly := forms.equation(condition)) is None or (basis and basis.contains(poly)):
            continue
        # One linear equation is kept as it stands, since 2p = 34 shows more than p = 17.
        is_plain = not basis and poly.total_degree() == 1
        basis = sympy.groebner([*(basis.exprs if basis else ()), poly], *forms.symbols, order="lex", domain=sympy.QQ)
        used += behind[condition]
        if basis.exprs[-1].free_symbols == {forms.symbols[-1]}:
            poly = poly.as_expr().as_poly() if is_plain else basis.exprs[-1].as_poly().sqf_part().monic()
            return _polynomial(solver, unknowns[0], poly if poly.LC() > 0 else -poly, list(dict.fromkeys(used)))
    return None


def _is_approximate(identities: Sequence[Identity], solver: Solver) -> bool:
    return any(isinstance(solver.find(name), Real) for identity in identities for name in identity.names)


def _polynomial(solver: Solver, name: str, poly: SympyExpr, identities: list[Identity]) -> Polynomial:
    if _is_approximate(identities, solver):
        numbers = [approximately(as_decimal(c)) for c in _coefficients(poly.monic())]
        return Polynomial(solver, name, numbers, _approximate_roots(poly), identities)
    whole = poly.clear_denoms()[1]
    is_short = max(map(abs, whole.all_coeffs())) < 10**6
    roots = sorted(root for factor, _ in poly.factor_list()[1] for root in _roots(factor))
    return Polynomial(solver, name, [*_coefficients(whole if is_short else poly.monic())], roots, identities)


def _coefficients(poly: SympyExpr) -> list[Fraction]:
    return [Fraction(c.p, c.q) for c in poly.all_coeffs()]


def _roots(irreducible: SympyExpr) -> list[Number]:
    match _coefficients(irreducible.monic()):
        case [_, constant]:
            return [-constant]
        case [_, b, c]:
            return [-b / 2 + side * sqrt(b * b / 4 - c) for side in (-1, 1) if b * b > 4 * c]
    return _approximate_roots(irreducible)


def _approximate_roots(poly: SympyExpr) -> list[Number]:
    intervals = poly.intervals(eps=sympy.Rational(1, 10 ** (2 * context().prec)), fast=True)
    return [approximately(as_decimal(Fraction(low.p, low.q))) for (low, _), _ in intervals]
