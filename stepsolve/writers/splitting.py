"""Fitting a table to a width: words wrap, and columns that still do not fit go on in another table."""

from typing import NamedTuple

from stepsolve.document import Text
from stepsolve.writers.outline import Grid, Row, narrowed
from stepsolve.writers.widths import ems

GAP = 1.2
"""Between two columns, in ems."""

_NARROWEST_PROSE = 9


class Part(NamedTuple):
    """Some of a table's columns, with the width of each in ems."""

    grid: Grid
    widths: list[float]


def split(grid: Grid, room: float) -> list[Part]:
    """Tables of at most `room` ems, each of which starts with the leading columns."""
    columns = grid.columns
    natural = [max(ems(*cell) for cell in column) + GAP for column in columns]
    if sum(natural) <= room:
        return [Part(grid, natural)]
    least = [min(size, max(map(_narrowest, column)) + GAP) for size, column in zip(natural, columns, strict=True)]
    return [
        Part(_only(grid, group), _shared([least[p] for p in group], [natural[p] for p in group], room))
        for group in narrowed(grid, least, room)
    ]


def _narrowest(cell: Text) -> float:
    return max((_NARROWEST_PROSE if isinstance(part, str) else ems(part) for part in cell), default=0)


def _only(grid: Grid, places: list[int]) -> Grid:
    def cut(row: Row) -> Row:
        return tuple(row[place] for place in places) if row else ()

    is_words = [grid.is_words[place] for place in places]
    return Grid(cut(grid.header), list(map(cut, grid.rows)), cut(grid.totals), is_words, grid.lead)


def _shared(least: list[float], natural: list[float], room: float) -> list[float]:
    """What is spare goes to the columns that would otherwise wrap."""
    if sum(natural) <= room:
        return natural
    if sum(least) >= room:
        return [size * room / sum(least) for size in least]
    share = (room - sum(least)) / (sum(natural) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, natural, strict=True)]
