"""Simultaneous linear equations, solved by elimination and back-substitution as by hand."""

from collections.abc import Sequence
from typing import NamedTuple

from stepsolve.document import Text, text
from stepsolve.engine.quantity import Combination, Quantity
from stepsolve.engine.working import Working, short_places
from stepsolve.maths.tree import Expr, Neg, add, equals

_MOST_UNKNOWNS_TO_CROSS_MULTIPLY = 3


class Unknown(NamedTuple):
    """`title` opens the line that gives its value."""

    name: str
    symbol: Expr
    title: Text


class _Row(NamedTuple):
    """The coefficients of the unknowns that are left, and then the right side."""

    numbers: Sequence[Quantity]
    ref: str


def eliminate(
    working: Working, unknowns: Sequence[Unknown], equations: Sequence[tuple[Text, Sequence[Quantity]]]
) -> list[Quantity]:
    """Solve equations that have one solution. Each has a reason, then its coefficients and its right side."""
    rows = [_numbered(working, reason, numbers, unknowns) for reason, numbers in equations]
    pivots = []
    for place, unknown in enumerate(unknowns):
        pivot = next(row for row in rows if row.numbers[0].value)
        pivots.append(pivot)
        rows = [_without(working, unknown, row, pivot, unknowns[place + 1 :]) for row in rows if row is not pivot]

    values: list[Quantity] = []
    for unknown, pivot in zip(reversed(unknowns), reversed(pivots), strict=True):
        first, *others, right = pivot.numbers
        known = [Neg(other * value) for other, value in zip(others, values, strict=True) if other.value]
        reason = text("{}, from {}", unknown.title, pivot.ref)
        formula = add([right, *known]) / first
        values.insert(0, working.calculate(unknown.name, unknown.symbol, formula, reason, numbers_only=True))
    return values


def _numbered(working: Working, reason: Text, numbers: Sequence[Quantity], unknowns: Sequence[Unknown]) -> _Row:
    left = Combination([(number, unknown.symbol) for number, unknown in zip(numbers, unknowns, strict=False)])
    return _Row(numbers, working.equation(reason, equals(left, numbers[-1])))


def _without(working: Working, unknown: Unknown, row: _Row, pivot: _Row, rest: Sequence[Unknown]) -> _Row:
    """The row, less the multiple of the pivot's row that removes this unknown."""
    mine, theirs = row.numbers[0], pivot.numbers[0]
    if not mine.value:
        return _Row(row.numbers[1:], row.ref)
    pairs = list(zip(row.numbers[1:], pivot.numbers[1:], strict=True))
    are_short = all(short_places(number.value) is not None for number in (*row.numbers, *pivot.numbers))
    if are_short and len(rest) < _MOST_UNKNOWNS_TO_CROSS_MULTIPLY:
        working.say(
            "To remove {}, take {} times {} from {} times {}.", unknown.symbol, mine, pivot.ref, theirs, row.ref
        )
        formulas = [theirs * number - mine * other for number, other in pairs]
    else:
        reason = text("To remove {}, take this multiple of {} from {}", unknown.symbol, pivot.ref, row.ref)
        multiple = working.calculate("", None, mine / theirs, reason, numbers_only=True)
        formulas = [number - multiple * other for number, other in pairs]
    reasons = [*(text("Coefficient of {}", other.symbol) for other in rest), text("Right side")]
    numbers = [working.calculate("", None, f, r, numbers_only=True) for f, r in zip(formulas, reasons, strict=True)]
    return _numbered(working, text("This leaves"), numbers, rest)
