"""A chain of symbolic lines, each of which SymPy checks against the lines that it cites as it is made."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import sympy

from stepsolve.document import Block, Equation, Paragraph, Text, text
from stepsolve.maths.printing import plain
from stepsolve.maths.symbolic import SympyExpr, from_sympy, is_zero, symbol, to_sympy
from stepsolve.maths.tree import ONE, Call, Expr, Relation, Sym, call, equals, substitute, transform

ROW = "_i"
"""The ending of a name that differs from row to row, and so stays inside a sum."""


class UnprovedError(AssertionError):
    """A line does not follow from the lines that it cites. This is a fault in stepsolve, never in the input."""


@dataclass(frozen=True, eq=False)
class Line:
    """`ref` is the "(3)" by which to cite it. A line used as a definition makes its first side mean its second."""

    relation: Relation
    ref: str = ""

    @property
    def left(self) -> Expr:
        return self.relation.sides[0]

    @property
    def right(self) -> Expr:
        return self.relation.sides[-1]


def indexed(expr: Expr, variables: Iterable[str]) -> Expr:
    """The expression for row i."""
    return substitute(expr, {name: Sym(name + ROW) for name in variables})


def meaning(name: Expr, definition: Expr) -> Line:
    """A definition that has no line of its own."""
    return Line(equals(name, definition))


class Proof:
    """`order` lists names in the order in which factors are written. `count` is the symbol for Σ1."""

    def __init__(self, first_number: int = 1, count: str = "n", order: Sequence[str] = ()) -> None:
        self.blocks: list[Block] = []
        self.next_number = first_number
        self.count = Sym(count)
        self.order = list(order)
        self.always: list[Line] = []
        self._opaque: dict[Expr, SympyExpr] = {}
        self._sums: dict[SympyExpr, SympyExpr] = {}
        self._converted: dict[Expr, SympyExpr] = {}

    def say(self, template: str, *parts: str | Expr | Text) -> None:
        self.blocks.append(Paragraph(text(template, *parts)))

    def assume(self, reason: Text, *sides: Expr, using: Sequence[Line] = ()) -> Line:
        """A premise. In a chain a = b = c, only the last link is assumed."""
        self._check(sides[:-1], (), using)
        return self._record(reason, equals(*sides))

    def define(self, reason: Text, *sides: Expr, using: Sequence[Line] = ()) -> Line:
        """A new name for the second side. Any later link is checked."""
        self._check(sides[1:], (), using)
        return self._record(reason, equals(*sides))

    def deduce(
        self, reason: Text, *sides: Expr, by: Sequence[tuple[Expr, Line]] = (), using: Sequence[Line] = ()
    ) -> Line:
        """A chain whose last link is the sum of the multiples `by`, and whose other links are identities.

        A line stands for its last link, as left − right. Only the definitions in `using` may be opened.
        """
        self._check(sides, by, using)
        return self._record(reason, equals(*sides))

    def restate(self, reason: Text, left: Expr, right: Expr, line: Line, using: Sequence[Line] = ()) -> Line:
        return self.deduce(reason, left, right, by=[(ONE, line)], using=using)

    def _record(self, reason: Text, relation: Relation) -> Line:
        line = Line(relation, f"({self.next_number})")
        self.blocks.append(Equation(reason, line.relation, self.next_number))
        self.next_number += 1
        return line

    def _check(self, sides: Sequence[Expr], by: Sequence[tuple[Expr, Line]], using: Sequence[Line]) -> None:
        for line in (*using, *(line for _, line in by)):
            if set(line.relation.signs) != {"="}:
                raise UnprovedError(f"{plain(line.relation)} is cited as an equation, but is not one")
        gaps = [left - right for left, right in pairwise(sides)]
        for multiplier, line in by:
            gaps[-1] -= multiplier * (line.relation.sides[-2] - line.right)
        for gap in gaps:
            value = self.value(gap, using)
            if not is_zero(value) and not self._vanishes_row_by_row(value):
                raise UnprovedError(f"{plain(equals(*sides))} does not follow from the lines that it cites")

    def _vanishes_row_by_row(self, value: SympyExpr) -> bool:
        """Σ 1/(1 + x) + Σ x/(1 + x) is n, though its sums differ. Where sums are only added, one row decides."""
        one_row = {name: body for body, name in self._sums.items()}
        sums, top = [*one_row, symbol(self.count.name)], sympy.expand(value.as_numer_denom()[0])
        only_added = all(term.as_independent(*sums)[1] in sums for term in sympy.Add.make_args(top))
        return only_added and is_zero(top.xreplace(one_row | {sums[-1]: 1}))

    # Between trees and SymPy

    def opened(self, expr: Expr, using: Sequence[Line] = ()) -> Expr:
        """The expression with each defined name replaced by its meaning."""
        meanings = {line.left: line.relation.sides[1] for line in (*self.always, *using)}

        def change(node: Expr) -> Expr | None:
            return transform(meanings[node], change) if node in meanings else None

        return transform(expr, change) if meanings else expr

    def value(self, expr: Expr, using: Sequence[Line] = ()) -> SympyExpr:
        """The expression in SymPy, with each sum split into opaque symbols such as Σxy."""
        return to_sympy(self.opened(expr, using), self._leaf)

    def tree(self, value: SympyExpr) -> Expr:
        sums = {name.name: call("sum", from_sympy(body, self.order)) for body, name in self._sums.items()}
        others = {name.name: node for node, name in self._opaque.items()}
        latest = {name.name: self._place(body) for body, name in self._sums.items()}
        order = [self.count.name, *self.order, *others, *sorted(sums, key=latest.__getitem__)]
        return substitute(from_sympy(value, order), sums | others)

    def _place(self, body: SympyExpr) -> int:
        return max(self.order.index(s.name) if s.name in self.order else len(self.order) for s in body.free_symbols)

    def _leaf(self, node: Expr) -> SympyExpr:
        if node not in self._converted:
            self._converted[node] = self._convert(node)
        return self._converted[node]

    def _convert(self, node: Expr) -> SympyExpr:
        match node:
            case Sym():
                return symbol(node.name)
            case Call("sum" | "sum_i", (body,)):
                return self._split(to_sympy(body, self._leaf))
            case Call("partial", (Call("sum" | "sum_i", (body,)), Sym(name))):
                return self._split(to_sympy(body, self._leaf).diff(symbol(name)))
            case Call("partial", (body, Sym(name))) if not isinstance(body, Sym):
                return to_sympy(body, self._leaf).diff(symbol(name))
        return self._opaque.setdefault(node, symbol(f"#{len(self._opaque)}"))

    def _split(self, body: SympyExpr) -> SympyExpr:
        rows = {name for name in body.free_symbols if name.name.endswith(ROW)}
        terms = []
        for term in sympy.Add.make_args(sympy.expand(body, log=False, power_exp=False, power_base=False)):
            outside, inside = sympy.sift(sympy.Mul.make_args(term), lambda f: rows.isdisjoint(f.free_symbols), True)
            total = self._sums.setdefault(sympy.Mul(*inside), symbol(f"Σ{len(self._sums)}")) if inside else None
            terms.append(sympy.Mul(*outside, symbol(self.count.name) if total is None else total))
        return sympy.Add(*terms)
