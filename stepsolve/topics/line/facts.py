"""The facts that a question states, as rules for the solver."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial

from stepsolve.engine.facts.cases import ClashError
from stepsolve.engine.facts.consistency import SIGNED, as_typed, holds, stated
from stepsolve.engine.facts.rules import Page, Rule, Source, given, known_sign, routes, value_of
from stepsolve.engine.facts.solver import Solver
from stepsolve.engine.identities import SIGN, Identity
from stepsolve.engine.notation import Notation
from stepsolve.engine.quantity import Quantity
from stepsolve.errors import listed
from stepsolve.maths.linear import CONSTANT, linear_parts, tidied
from stepsolve.maths.numbers import Number, as_fraction, sign
from stepsolve.maths.tree import ZERO, Div, Expr, Neg, Num, Relation, Sym, compare, equals, names_in, transform, walk
from stepsolve.problem import Problem

_byx, _bxy = Sym("byx"), Sym("bxy")
_SHORTER: dict[Expr, Expr] = {_byx * _bxy: Sym("r2"), _bxy * _byx: Sym("r2"), Sym("r") ** 2: Sym("r2")}
for _kind in ("var", "sd"):
    _SHORTER[Sym(f"{_kind}_y") / Sym(f"{_kind}_x")] = Sym(f"{_kind}_ratio")
    _SHORTER[Sym(f"{_kind}_x") / Sym(f"{_kind}_y")] = 1 / Sym(f"{_kind}_ratio")


def shortened(expr: Expr) -> Expr:
    """The expression with any part that has a name of its own, such as byx·bxy, replaced by that name."""
    return transform(expr, _SHORTER.get)


def as_number(expr: Expr) -> Num | None:
    """A number as it was typed, if that is all that this is. A fraction stays one."""
    number = tidied(expr)
    body = expr.body if isinstance(expr, Neg) else expr
    if isinstance(number, Num) and isinstance(body, Div) and all(isinstance(part, Num) for part in body.parts):
        return Num(number.value, str(number.value))
    return number if isinstance(number, Num) and isinstance(body, Num) else None


class Facts:
    """`numbers` are the facts of the form name = number."""

    def __init__(self, relations: Iterable[Relation], notation: Notation) -> None:
        self.numbers: dict[str, Num] = {}
        self.inequalities: list[Relation] = []
        self.rules: list[Rule] = []
        for relation in relations:
            for left, mark, right in zip(relation.sides, relation.signs, relation.sides[1:], strict=False):
                if not names_in(left):
                    left, mark, right = right, mark.translate(str.maketrans("<>≤≥", "><≥≤")), left
                if mark == "=":
                    self.add_equation(shortened(left), shortened(right))
                else:
                    self.add_inequality(compare(shortened(left), mark, shortened(right)), notation)

    def add_equation(self, left: Expr, right: Expr, note: str = "from the given relation") -> None:
        for kind in ("sd", "var"):
            parts = linear_parts(left - right, (f"{kind}_x", f"{kind}_y")) or {}
            of_x, of_y, rest = (parts.get(key) for key in (f"{kind}_x", f"{kind}_y", CONSTANT))
            if isinstance(of_x, Num) and isinstance(of_y, Num) and of_x.value and of_y.value and rest == ZERO:
                ratio = -of_x.value / of_y.value
                left, right = Sym(f"{kind}_ratio"), Num(ratio, str(ratio))
        if isinstance(left, Sym) and left.name not in self.numbers and (number := as_number(right)):
            self.numbers[left.name] = number
            self.rules.append(given(left.name, number))
        elif names_in(left, right):
            self.rules += routes([Identity(equals(left, right), note=note, cost=0.2)])

    def add_inequality(self, relation: Relation, notation: Notation) -> None:
        self.inequalities.append(relation)
        (left, right), (mark,) = relation.sides, relation.signs
        if isinstance(left, Sym) and left.name in SIGNED and not names_in(right):
            side = 1 if mark in ">≥" else -1
            bound = sign(value_of(right, {}))
            if bound == side or (not bound and mark in "<>"):
                self.rules.append(known_sign(side, notation.in_symbols(relation)))

    def opposed_signs(self) -> str | None:
        signs = {rule.value({}) for rule in self.rules if rule.target == SIGN}
        facts = listed(map(as_typed, self.inequalities))
        return f"{facts} disagree, but both slopes, the covariance and r share one sign" if len(signs) > 1 else None


def sign_rules(problem: Problem) -> Iterator[Source]:
    """The sign of r, from any name that shares it."""
    flips = problem.coding_reverses_r
    coded = [problem.coded.fill(t) for t in ("b{y}{x}", "b{x}{y}", "cov{coded}", "S{xy}")] if problem.codings else []
    for name in (*SIGNED, *coded):
        factor = -1 if flips and name in coded else 1
        yield Source(SIGN, (name,), 0.01, partial(_sign_of, name, factor), partial(_show_sign, name, factor))


def _sign_of(name: str, factor: int, values: Mapping[str, Number]) -> Number:
    return Fraction(factor * sign(values[name]))


def _show_sign(name: str, factor: int, page: Page) -> Quantity:
    own = sign(page.quantity(name).true)
    value = Fraction(own * factor)
    return Quantity("", compare(page.notation.symbol(name), "=><"[own], ZERO), value, value)


def beyond_the_data(relations: Iterable[Relation], solver: Solver) -> Iterator[Relation]:
    """The facts that complete data do not settle. The others must agree with the data, to the digits typed."""
    for relation in relations:
        found = {name: solver.find(name) for name in names_in(relation)}
        values = {name: value for name, value in found.items() if value is not None}
        if len(values) < len(found):
            yield relation
        elif not _agrees(relation, values):
            facts = listed(stated(name, value) for name, value in values.items())
            raise ClashError.of(f"{as_typed(relation)} is given, but the data give {facts}")


def _agrees(relation: Relation, values: Mapping[str, Number]) -> bool:
    if set(relation.signs) != {"="}:
        return holds(relation, values)
    slack = sum(node.slack for node in walk(relation) if isinstance(node, Num))
    sides = [value_of(side, values) for side in relation.sides]
    return all(abs(as_fraction(side - sides[0])) <= slack for side in sides)
