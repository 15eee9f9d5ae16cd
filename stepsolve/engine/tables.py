"""The rows and digits of a table."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from stepsolve import limits
from stepsolve.document import Table, Text
from stepsolve.engine.digits import to_places
from stepsolve.engine.working import Cell, DraftTable, TableColumn, Working, short_places
from stepsolve.maths.numbers import Real, as_fraction
from stepsolve.maths.rounding import is_short_fraction, magnitude, units
from stepsolve.maths.tree import Num, num

_FIRST_ROWS, _LAST_ROWS = 10, 5
_USUAL_DECIMALS = 3
_FIGURES_OF_LARGEST = 3
_LONGEST_CELL = 12  # significant figures


def finish_table(draft: DraftTable, working: Working, with_digits: Callable[[Text], Text]) -> Table:
    is_long = draft.rows > limits.TABLE_ROWS and not working.problem.all_rows
    shown = [*range(_FIRST_ROWS), *range(draft.rows - _LAST_ROWS, draft.rows)] if is_long else range(draft.rows)
    style = working.problem.style
    decimals = next(d for d in (style.table_decimals, style.decimals, _USUAL_DECIMALS) if d is not None)
    decimals = max(decimals, style.decimals or 0)

    columns, is_rounded = [], False
    for column in draft.columns:
        cell_at = column.cells if callable(column.cells) else column.cells.__getitem__
        cells = [column.header, *map(cell_at, shown), column.total]
        printed = _with_digits(cells, column, decimals)
        is_rounded |= any(
            isinstance(cell, Fraction | Real) and isinstance(digits[0], Num) and digits[0].value != as_fraction(cell)
            for cell, digits in zip(cells, printed, strict=True)
        )
        columns.append([with_digits(cell) for cell in printed])

    header, *body, totals = zip(*columns, strict=True)
    rows = (*body[:_FIRST_ROWS], None, *body[_FIRST_ROWS:]) if is_long else tuple(body)
    notes = [f"The first {_FIRST_ROWS} and last {_LAST_ROWS} of {draft.rows:,} rows are shown."] * is_long
    if is_rounded:
        notes.append("Cells are rounded" + ("; the totals come from the unrounded values." if any(totals) else "."))
    note = (" ".join(notes),) if notes else ()
    return Table(with_digits(draft.caption), header, rows, totals if any(totals) else (), note)


def _with_digits(cells: Sequence[Cell], column: TableColumn, decimals: int) -> list[Text]:
    numbers = [as_fraction(cell) for cell in cells if isinstance(cell, Fraction | Real)]
    largest = magnitude(max(map(abs, numbers), default=Fraction(1)))
    places = min(max(decimals, _FIGURES_OF_LARGEST - 1 - largest), _LONGEST_CELL - 1 - largest)
    needed = [short_places(number) for number in numbers]
    if None not in needed:
        most = max((count or 0 for count in needed), default=0)
        places = most if column.in_full or most <= places else places
    elif column.in_full and all(map(is_short_fraction, numbers)):
        return [(num(cell),) if isinstance(cell, Fraction) else _as_text(cell) for cell in cells]
    return [(_aligned(as_fraction(c), places),) if isinstance(c, Fraction | Real) else _as_text(c) for c in cells]


def _aligned(value: Fraction, places: int) -> Num:
    """The value to the column's decimals, or to its first figure if these would hide it."""
    if value and not units(value, places):
        return to_places(value, -magnitude(value))
    digits = to_places(value, places)
    if "e" in digits.text or places <= 0:
        return digits
    whole, _, decimals = digits.text.partition(".")
    return Num(digits.value, f"{whole}.{decimals.ljust(places, '0')}")


def _as_text(cell: Cell) -> Text:
    assert not isinstance(cell, Fraction | Real)
    return cell if isinstance(cell, tuple) else () if cell == "" else (cell,)
