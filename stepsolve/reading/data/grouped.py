"""A two-way frequency table: x classes across, y classes down."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from stepsolve.errors import InputError
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import as_fraction
from stepsolve.reading.data.cells import Cells, Grid
from stepsolve.reading.data.convention import decimal_mark, marks_shown
from stepsolve.reading.data.extraction import Extracted
from stepsolve.reading.data.figures import Figures
from stepsolve.reading.data.foot import TOTAL
from stepsolve.reading.data.head import RULE
from stepsolve.reading.data.spelling import is_date, is_number, plain, shown

_BETWEEN = re.compile(r"(?<=[\d%.]) ?(?:to|--?(?= )|-|[<≤]=? ?[a-z] ?[<≤]=?|;|, ) ?", re.IGNORECASE)
_MARGIN = re.compile(rf"(?:{TOTAL}|all|[Σ∑]? ?f[_ (]*[xy]?\)?)[ :]*", re.IGNORECASE)


def _bounds(label: str) -> list[str] | None:
    """The ends of a class such as `10-20`, `-10 to -5`, `[10, 20)` or `10 ≤ x < 20`; or a single value."""
    text = " ".join(plain(label)[:200].split())
    if bracketed := re.fullmatch(r"[\[(](.*)[)\]]", text):
        text = bracketed[1].replace(",", ";") if bracketed[1].count(",") == 1 and ";" not in text else bracketed[1]
    ends = [text] if is_number(text) else _BETWEEN.split(text, maxsplit=1)
    return ends if all(map(is_number, ends)) else None


def frequencies_in(grid: Grid, decimal: str | None) -> Extracted:
    """The columns `x`, `y` and `f`, with a row for each cell of the table that is not zero."""
    rows = {n: row for n, row in enumerate(grid.rows(), start=1) if any(row) and not RULE.fullmatch("".join(row)[:300])}
    top = next((n for n, row in rows.items() if sum(bool(_bounds(cell)) or is_date(cell) for cell in row) > 1), None)
    body = {n: row for n, row in rows.items() if top and n > top}
    while body and sum(map(bool, last := body[max(body)])) == 1 and not any(map(_bounds, last)):
        body.popitem()  # a footnote
    if top is None or not body:
        raise InputError(
            f"{grid.name} is not a two-way table, with classes of x across the top and of y down the side."
        )
    places = [p for p in range(len(rows[top])) if rows[top][p] or any(row[p] for row in body.values())]
    header, body = [rows[top][p] for p in places], {n: [row[p] for p in places] for n, row in body.items()}
    if not header[-1] and _bounds(header[0]):
        header = ["", *header[:-1]]  # there is no corner cell
    if grid.separator == " " and (short := [n for n, row in body.items() if not row[-1] and _bounds(row[0])]):
        raise InputError(f"Row {short[0]} of {grid.name} is short of cells. Write 0 for an empty one.")

    has_row_totals = bool(_MARGIN.fullmatch(header[-1])) or not header[-1]
    has_column_totals = bool(_MARGIN.fullmatch(body[max(body)][0])) or not body[max(body)][0]
    width, height = len(header) - 1 - has_row_totals, len(body) - has_column_totals
    counts = {number: [_count(cell, number) for cell in row[1:]] for number, row in body.items()}
    inner = [[count or 0 for count in row[:width]] for row in list(counts.values())[:height]]
    if has_row_totals:
        sums = [*map(sum, inner), sum(map(sum, inner))]
        _check_totals((f"row {n}" for n in counts), [row[-1] for row in counts.values()], sums)
    if has_column_totals:
        sums = [sum(column) for column in zip(*inner, strict=True)]
        _check_totals((f"the class {shown(label)}" for label in header[1:]), counts[max(counts)], sums)

    labels = [header[1 : 1 + width], [row[0] for row in body.values()][:height]]
    xs, ys = _class_marks(labels, decimal, ("point",) if grid.separator != "," else ("point", "comma"))
    cells = [(x, y, f) for y, row in zip(ys, inner, strict=True) for x, f in zip(xs, row, strict=True) if f]
    if not cells:
        raise InputError(f"Every frequency in {grid.name} is zero.")
    notes = list(grid.notes)
    if ranges := [label for label in labels[0] + labels[1] if not is_number(label)]:
        notes.append(f"Each class, such as {shown(ranges[0])}, is represented by its midpoint.")
    if has_row_totals or has_column_totals:
        notes.append("The totals in the margins agree with the frequencies, and are not counted again.")
    columns = {name: Column.of(column) for name, column in zip("xyf", zip(*cells, strict=True), strict=True)}
    return Extracted(columns, notes=tuple(notes))


def _count(cell: str, number: int) -> int | None:
    """None for a blank or a dash."""
    text = plain(shown(cell))
    if not text.strip("-.·"):
        return None
    if not re.fullmatch(r"[0-9]+(\.00?)?|[1-9][0-9]{0,2}([, ][0-9]{3})+", text):
        raise InputError(f"In row {number}, {text!r} is not a frequency. Write a whole number, or 0 for none.")
    return int(re.sub(r"\..*|\D", "", text))


def _check_totals(names: Iterable[str], stated: Sequence[int | None], sums: Sequence[int]) -> None:
    for name, total, true in zip(names, stated, sums, strict=False):
        if total is not None and total != true:
            raise InputError(f"The frequencies for {name} add up to {true}, but its total is {total}. Correct one.")


def _class_marks(labels: list[list[str]], decimal: str | None, assumed: tuple[str, ...]) -> list[list[Fraction]]:
    """The midpoints of the classes of x, and of y."""
    figures = []
    for name, classes in zip("xy", labels, strict=True):
        ends = []
        for label in classes:
            if not (bounds := _bounds(label)):
                remedy = "Give both its ends, as in 10-20, or its midpoint."
                if is_date(label):
                    remedy = "A spreadsheet may have turned it into a date: write it as 10 to 20."
                raise InputError(f"{shown(label)!r} is not a class of {name}. {remedy}")
            ends += [bounds[0], bounds[-1]]
        figures.append(
            Figures(Cells(name, ["\n".join(ends)] if ends else [], len(ends), "class bound", assumed=assumed))
        )
    marks = []
    for read in figures:
        values = list(read.column(decimal_mark(read, decimal, lambda: marks_shown([], figures))))
        marks.append([as_fraction((low + high) / 2) for low, high in zip(values[::2], values[1::2], strict=True)])
    return marks
