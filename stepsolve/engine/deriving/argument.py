"""A proof that also checks inequalities, roots and cases, and that never divides by what might be zero."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import product

import sympy

from stepsolve.document import Text
from stepsolve.engine.deriving.proof import Line, Proof, UnprovedError
from stepsolve.maths.numbers import sign
from stepsolve.maths.printing import plain
from stepsolve.maths.symbolic import SympyExpr
from stepsolve.maths.tree import (
    ONE,
    ZERO,
    Add,
    Call,
    Div,
    Expr,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    call,
    compare,
    equals,
    transform,
    walk,
)

Signs = frozenset[int]
"""The signs, among −1, 0 and 1, that a value may have."""

_ANY = frozenset({-1, 0, 1})
_ALLOWED = {
    mark: frozenset(signs)
    for mark, signs in {"=": [0], "≠": [-1, 1], "<": [-1], "≤": [-1, 0], ">": [1], "≥": [0, 1]}.items()
}


def _of_a_sum(first: Signs, second: Signs) -> Signs:
    pairs = list(product(first, second))
    return _ANY if any(a * b < 0 for a, b in pairs) else frozenset(a or b for a, b in pairs)


def _of_a_product(first: Signs, second: Signs) -> Signs:
    return frozenset(a * b for a, b in product(first, second))


def _abs_as_root(node: Expr) -> Expr | None:
    """SymPy squares a root away, but not the size of a quotient that it does not know to be finite."""
    if isinstance(node, Call) and node.name == "abs":
        return call("sqrt", transform(node.parts[0], _abs_as_root) ** 2)
    return None


class Argument(Proof):
    """Signs are read off an expression's form, with the help of every condition and inequality in force."""

    def __init__(self, first_number: int = 1) -> None:
        super().__init__(first_number)
        self._facts: list[tuple[SympyExpr, Signs]] = [(self.value(self.count), _ALLOWED[">"])]
        self._lines: list[Line] = []
        self._lapsed: set[Line] = set()

    def suppose(self, condition: Relation) -> Line:
        """Put a condition in force. The caller states it in words."""
        left, right, signs = condition.sides[0], condition.sides[-1], _ALLOWED[condition.signs[-1]]
        for expr, known in ((left - right, signs), (left, _of_a_sum(signs, self.signs(right)))):
            value = self.value(expr).expand()
            self._facts += [(value, known), (-value, _of_a_product(known, _ALLOWED["<"]))]
        self._lines.append(Line(condition))
        return self._lines[-1]

    @contextmanager
    def case(self, condition: Relation) -> Iterator[Line]:
        """The condition, and all that is deduced under it, may be used only within this block."""
        facts, lines = len(self._facts), len(self._lines)
        yield self.suppose(condition)
        self._lapsed.update(self._lines[lines:])
        del self._facts[facts:], self._lines[lines:]

    def holds(self, claim: Relation, using: Sequence[Line] = ()) -> Relation:
        """A claim for a sentence, which is an identity or is plain from the signs of its parts."""
        gap, mark = claim.sides[0] - claim.sides[1], claim.signs[0]
        self._check((gap, ZERO) if mark == "=" else (gap, gap), (), using)
        if mark != "=":
            self._require(gap, mark, using, claim)
        return claim

    def bound(self, reason: Text, claim: Relation, gap: Expr, by: Sequence[tuple[Expr, Line]] = ()) -> Line:
        """An inequality whose left − right is `gap`, which shows its sign, plus the multiples `by`."""
        left, right = claim.sides
        self._check((left - right, gap), by, ())
        self._require(gap, claim.signs[0], (), claim)
        return self._record(reason, claim)

    def unprinted(self, left: Expr, right: Expr, by: Sequence[tuple[Expr, Line]]) -> Line:
        """A step too small for a line of its own."""
        self._check((left, right), by, ())
        self._lines.append(Line(equals(left, right)))
        return self._lines[-1]

    def ends(self, chain: Line) -> Line:
        """From a = b = c, the line a = c."""
        self._check((), (), [chain])
        self._lines.append(Line(equals(chain.left, chain.right), chain.ref))
        return self._lines[-1]

    def take_roots(self, reason: Text, claim: Relation, line: Line | None = None, using: Sequence[Line] = ()) -> Line:
        """Two sides that are not negative compare as their squares do: by `line`, or else identically."""
        left, right = claim.sides
        self._check((left, left), (), using)
        for side in claim.sides:
            self._require(side, "≥", using, compare(side, "≥", 0))
        squares = line.relation if line else equals(ZERO, ZERO)
        if line in self._lapsed or not _ALLOWED[squares.signs[-1]] <= _ALLOWED[claim.signs[0]]:
            raise UnprovedError(f"{plain(claim)} does not follow from {plain(squares)}")
        self._check((left**2, right**2), [(ONE, Line(equals(*squares.sides)))], using)
        return self._record(reason, claim)

    def _record(self, reason: Text, relation: Relation) -> Line:
        if relation.signs[-1] != "=":
            self.suppose(relation)
        self._lines.append(super()._record(reason, relation))
        return self._lines[-1]

    def _check(self, sides: Sequence[Expr], by: Sequence[tuple[Expr, Line]], using: Sequence[Line]) -> None:
        if not self._lapsed.isdisjoint([*using, *(line for _, line in by)]):
            raise UnprovedError(f"{plain(equals(*sides))} cites a line from a case that has ended")
        for node in (node for expr in (*sides, *(multiplier for multiplier, _ in by)) for node in walk(expr)):
            match node:
                case Div(_, bottom):
                    self._require(bottom, "≠", using, compare(bottom, "≠", 0))
                case Call("sqrt", (body,)):
                    self._require(body, "≥", using, compare(body, "≥", 0))
                case Pow(_, exponent) if not (isinstance(exponent, Num) and exponent.text.isdigit()):
                    raise UnprovedError(f"write {plain(node)} as a root or a quotient, so that it can be checked")
        super()._check(sides, by, using)

    def _require(self, expr: Expr, mark: str, using: Sequence[Line], claim: Relation) -> None:
        if not self.signs(expr) & self.signs(self.opened(expr, using)) <= _ALLOWED[mark]:
            raise UnprovedError(f"{plain(claim)} does not follow from the conditions in force")

    def value(self, expr: Expr, using: Sequence[Line] = ()) -> SympyExpr:
        return super().value(transform(self.opened(expr, using), _abs_as_root))

    def signs(self, expr: Expr) -> Signs:
        value = sympy.expand(self.value(expr))
        return self._from_form(expr).intersection(*(signs for known, signs in self._facts if known == value))

    def _from_form(self, expr: Expr) -> Signs:
        match expr:
            case Num():
                return frozenset({sign(expr.value)})
            case Neg():
                return _of_a_product(self.signs(expr.body), _ALLOWED["<"])
            case Add():
                return reduce(_of_a_sum, map(self.signs, expr.terms))
            case Mul() | Div():
                return reduce(_of_a_product, map(self.signs, expr.parts))
            case Pow(base, Num(power)) if power.denominator == 1 and power > 0:
                return frozenset(each**power.numerator for each in self.signs(base))
            case Call("abs" | "sqrt", (body,)):
                return frozenset(map(abs, self.signs(body)))
            case Call("group", (body,)):
                return self.signs(body)
            case Call("sum", (body,)):
                return _of_a_sum(self.signs(body), self.signs(body))
        return _ANY
