"""Totals corrected for pairs that were copied wrongly."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from stepsolve.document import Text, series, text
from stepsolve.engine.facts.rules import Page, Source, value_of, with_value
from stepsolve.engine.facts.solver import Solver
from stepsolve.engine.notation import Notation
from stepsolve.engine.quantity import Quantity
from stepsolve.maths.tree import Expr, Neg, Sym, add, call, multiply, num
from stepsolve.names import XY
from stepsolve.problem import Problem
from stepsolve.topics.line.totals import raw_totals


class AsRecorded(Notation):
    """The notation for values from before the correction."""

    def symbol(self, name: str) -> Expr:
        symbol = super().symbol(name)
        return call("subscript", call("group", symbol), Sym("old")) if name.startswith("sum_") else symbol

    def meaning(self, name: str) -> Text:
        return text("{} as recorded", super().meaning(name))


def statement(problem: Problem) -> Text:
    wrong, right = (series([call("tuple", *pair) for pair in pairs]) for pairs in (problem.wrong, problem.right))
    if not wrong or not right:
        return text("To be {}: {}.", "taken out" if wrong else "added", wrong or right)
    return text("What was recorded as {} should have been {}.", wrong, right)


def corrected_totals(recorded: Solver) -> Iterator[Source]:
    problem = recorded.working.problem
    for name, letters in ({"n": ""} | raw_totals(XY)).items():
        if (old := recorded.find(name)) is not None:
            changes = [Neg(_term(letters, p)) for p in problem.wrong] + [_term(letters, p) for p in problem.right]
            if name == "n":
                extra = len(problem.right) - len(problem.wrong)
                changes = [num(extra) if extra > 0 else Neg(num(-extra))] if extra else []
            value = old + value_of(add(changes), {})
            yield with_value(name, value, 0.1, partial(_show, recorded, name, changes))


def _term(letters: str, pair: tuple[Fraction, Fraction]) -> Expr:
    factors = [num(pair["xy".index(letter)]) for letter in letters]
    return factors[0] ** 2 if letters in ("xx", "yy") else multiply(factors)


def _show(recorded: Solver, name: str, changes: list[Expr], page: Page) -> Quantity:
    named = dict(page.working.named)
    old = recorded.quantity(name)
    if not changes:
        return old
    page.working.named = named  # only corrected values keep their names
    reason = text("Corrected {}", page.notation.meaning(name))
    return page.working.calculate(name, page.notation.symbol(name), add([old, *changes]), reason, numbers_only=True)
