"""Tables for LaTeX. Long words wrap, a wide table is cut into narrower ones, and a long one repeats its header."""

from itertools import pairwise

from stepsolve.document import Table, Text
from stepsolve.maths.tree import Num
from stepsolve.writers.latex.prose import flowing, prose
from stepsolve.writers.outline import Grid, grid_of, lead_in, narrowed
from stepsolve.writers.widths import ems

_GAP = 1.1  # ems between columns
_NARROWEST_WRAPPED = 8
_MAY_SHRINK_BY = 1.2
_LONGEST_UNBROKEN = 16  # rows
_ROWS_TO_A_PIECE = 12


def table(block: Table, room: float) -> str:
    grid = grid_of(block)
    columns = grid.columns
    sizes = [list(map(_size, column)) for column in columns]
    limits = _limits(grid, [max(column) for column in sizes], room)
    cells = [
        [_cell(cell, limit if size > limit else None, is_words) for cell, size in zip(column, of_cells, strict=True)]
        for column, of_cells, limit, is_words in zip(columns, sizes, limits, grid.is_words, strict=True)
    ]
    widest = [column[of_cells.index(max(of_cells))] for column, of_cells in zip(cells, sizes, strict=True)]
    tables = [
        _tabular(
            "".join("l" if grid.is_words[place] else "r" for place in group),
            [" & ".join(row) + r" \\" for row in zip(*(cells[place] for place in group), strict=True)],
            " & ".join(widest[place] for place in group),
            bool(grid.totals),
        )
        for group in narrowed(grid, [limit + _GAP for limit in limits], room * _MAY_SHRINK_BY)
    ]
    note = rf"\nobreak{{\centering\footnotesize {flowing(block.note)}\par}}" if block.note else ""
    return "\n".join(filter(None, [flowing(lead_in(block.caption)), "\\penalty0\n".join(tables), note]))


def _size(cell: Text) -> float:
    """Most cells are one plain number, which needs no printing to be measured."""
    first = cell[0] if len(cell) == 1 else None
    return ems(first.text) if isinstance(first, Num) and "e" not in first.text else ems(*cell)


def _limits(grid: Grid, sizes: list[float], room: float) -> list[float]:
    """Each column's width. Those that hold long words share the room that the others leave."""
    if sum(sizes) + _GAP * len(sizes) <= room:
        return sizes
    rigid = [max((_size(cell) for cell in column if not _has_words(cell)), default=0) for column in grid.columns]
    least = [min(size, max(fixed, _NARROWEST_WRAPPED)) for size, fixed in zip(sizes, rigid, strict=True)]
    spare = max(room - sum(least) - _GAP * len(sizes), 0)
    wanted = sum(sizes) - sum(least)
    return [low + (size - low) * spare / wanted if wanted else size for size, low in zip(sizes, least, strict=True)]


def _has_words(cell: Text) -> bool:
    return any(isinstance(part, str) for part in cell)


def _cell(cell: Text, width: float | None, is_words: bool) -> str:
    if width is None:
        return prose(cell)
    side = "right" if is_words else "left"
    return rf"\parbox[t]{{{width:.1f}em}}{{\ragged{side}\strut {flowing(cell)}\strut}}"


def _tabular(columns: str, lines: list[str], widest: str, has_totals: bool) -> str:
    header, *rows = lines
    if has_totals:
        rows[-2:] = ["\n\\midrule\n".join(rows[-2:])]
    if len(rows) <= _LONGEST_UNBROKEN:
        body = "\n".join([r"\toprule", header, r"\midrule", *rows, r"\bottomrule"])
        return f"\\stepsolvetable{{\\begin{{tabular}}{{{columns}}}\n{body}\n\\end{{tabular}}}}"
    pieces = -(-len(rows) // _ROWS_TO_A_PIECE)
    cuts = [len(rows) * piece // pieces for piece in range(pieces + 1)]
    body = "".join("\\stepsolverows{%\n" + "\n".join(rows[start:end]) + "}%\n" for start, end in pairwise(cuts))
    return f"\\stepsolvelongtable{{{columns}}}{{{header}}}{{{widest}}}{{%\n{body}}}"
