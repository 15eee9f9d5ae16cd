"""A table of cells, and the numbers in the columns that a question uses."""

import csv
import re
import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from stepsolve.errors import InputError, listed, suggestion
from stepsolve.maths.column import Column
from stepsolve.maths.grammar import literal


@dataclass(frozen=True)
class Extracted:
    """See `Data` for these fields."""

    columns: dict[str, Column]
    unknowns: dict[tuple[str, int], str] = field(default_factory=dict)
    levels: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass
class Table:
    """A header is empty where the source has none."""

    headers: list[str]
    cells: list[list[str]]

    def position(self, selector: str) -> int:
        """The column with this header, or at this position from 1."""
        lowered = [header.lower() for header in self.headers]
        if selector.lower() in lowered:
            return lowered.index(selector.lower())
        if selector.isdigit() and 1 <= int(selector) <= len(self.headers):
            return int(selector) - 1
        hint = suggestion(selector, self.headers)
        raise InputError(f"There is no column {selector!r}.{hint} The columns are {listed(self.headers)}.")

    def usual_pair(self, x: int | None, y: int | None, taken: Collection[int]) -> tuple[int, int]:
        """The columns for x and y, of which one may be chosen already. Those `taken` have other roles."""
        lowered = [header.lower() for header in self.headers]
        x = lowered.index("x") if x is None and "x" in lowered and lowered.index("x") != y else x
        y = lowered.index("y") if y is None and "y" in lowered and lowered.index("y") != x else y
        free = [place for place in range(len(self.headers)) if place not in (*taken, x, y)]
        wanted = (x is None) + (y is None)
        if len(free) == wanted + 1 and self.cells[free[0]] == [str(row + 1) for row in range(len(self.cells[0]))]:
            free = free[1:]
        if wanted and len(free) != wanted:
            raise InputError(f"Choose two columns with --x and --y. The columns are {listed(self.headers)}.")
        return free.pop(0) if x is None else x, free.pop(0) if y is None else y

    def extract(self, wanted: Mapping[str, int], two_labels: str | None = None) -> Extracted:
        """The numbers in these columns, by variable. The variable `two_labels` may hold two labels for 0 and 1."""
        columns, unknowns = {}, {}
        for name, place in wanted.items():
            values = []
            for row, cell in enumerate(self.cells[place]):
                if re.fullmatch("[a-zA-Z]", cell):
                    unknowns[name, row], cell = cell, "0"
                if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?(/[1-9]\d*)?", cell):
                    raise InputError(f"Entry {row + 1} of {self.headers[place]} is {cell!r}, which is not a number.")
                top, _, bottom = cell.partition("/")
                values.append(literal(top).value / int(bottom or 1))
            columns[name] = Column.of(values)
        return Extracted(columns, unknowns)


def cells_in(text: str) -> list[str] | None:
    """The entries of an inline column such as `1,2,3`, `1 2 3` or `[1, 2, 3]`; None if this is not a list."""
    is_list = re.fullmatch(r"\s*\[.*\]\s*|[^()]*,[^()]*|\s*-?[\d./]+(\s+-?[\d./]+)+\s*", text)
    return re.split(r"\s*,\s*|\s+", text.strip("[] ,")) if is_list else None


def open_table(
    source: object | None, columns: Mapping[str, Any], sheet: str | None = None, decimal: str | None = None
) -> Table:
    """`source` is a `Path`, "-" for standard input, a data frame or None. `columns` are inline text or sequences."""
    table = Table([], [])
    if source is not None:
        rows = _rows(source)
        table = Table(rows[0], [list(column) for column in zip(*rows[1:], strict=True)])
    for name, column in columns.items():
        table.headers.append(name)
        table.cells.append(cells_in(column) or [column] if isinstance(column, str) else [str(cell) for cell in column])
    if len(set(map(len, table.cells))) > 1:
        counts = listed(f"{name} has {len(cells)}" for name, cells in zip(table.headers, table.cells, strict=True))
        raise InputError(f"The columns need the same number of values, but {counts}.")
    return table


def _rows(source: object) -> Sequence[list[str]]:
    try:
        text = source.read_text("utf-8-sig") if isinstance(source, Path) else sys.stdin.read()
    except OSError as error:
        raise InputError(f"Cannot open {source}: {error.strerror}.") from None
    return list(csv.reader(text.splitlines()))


def open_grouped(source: object, sheet: str | None = None, decimal: str | None = None) -> Extracted:
    """A two-way frequency table, x classes across and y classes down, as the columns `x`, `y` and `f`."""

    def mark(label: str) -> Fraction:
        ends = [literal(end).value for end in label.split("-")]
        return sum(ends, Fraction(0)) / len(ends)

    header, *rows = _rows(source)
    cells = [
        (mark(x), mark(row[0]), int(f)) for row in rows for x, f in zip(header[1:], row[1:], strict=True) if int(f)
    ]
    return Extracted({name: Column.of(column) for name, column in zip("xyf", zip(*cells, strict=True), strict=True)})
