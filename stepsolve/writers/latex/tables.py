"""Tables for LaTeX. Long words wrap, a wide table is cut into narrower ones, and a long one repeats its header."""

from itertools import pairwise

from stepsolve.document import Table, Text
from stepsolve.writers.latex.prose import flowing, prose
from stepsolve.writers.outline import grid_of, lead_in
from stepsolve.writers.splitting import GAP, Part, split
from stepsolve.writers.widths import ems

_MAY_SHRINK_BY = 1.25
_LONGEST_UNBROKEN = 16  # rows
_ROWS_TO_A_PIECE = 12


def table(block: Table, room: float) -> str:
    grid = grid_of(block)
    parts = split(grid, room)
    if parts[1:]:
        parts = min(parts, split(grid, room * _MAY_SHRINK_BY), key=len)
    note = rf"\nobreak{{\centering\footnotesize {flowing(block.note)}\par}}" if block.note else ""
    return "\n".join(filter(None, [flowing(lead_in(block.caption)), "\\penalty0\n".join(map(_tabular, parts)), note]))


def _tabular(part: Part) -> str:
    grid = part.grid

    def line(row: tuple[Text, ...]) -> str:
        return " & ".join(map(_cell, row, part.widths, grid.is_words))

    columns = "".join("l" if is_words else "r" for is_words in grid.is_words)
    header, *rows = (line(row) + r" \\" for row in (grid.header, *grid.rows))
    if grid.totals:
        rows[-1:] = ["\n".join([*rows[-1:], r"\midrule", line(grid.totals) + r" \\"])]
    if len(rows) <= _LONGEST_UNBROKEN:
        body = "\n".join([r"\toprule", header, r"\midrule", *rows, r"\bottomrule"])
        return f"\\stepsolvetable{{\\begin{{tabular}}{{{columns}}}\n{body}\n\\end{{tabular}}}}"
    widest = line(tuple(max(column, key=lambda cell: ems(*cell)) for column in grid.columns))
    pieces = -(-len(rows) // _ROWS_TO_A_PIECE)
    cuts = [len(rows) * piece // pieces for piece in range(pieces + 1)]
    body = "".join("\\stepsolverows{%\n" + "\n".join(rows[start:end]) + "}%\n" for start, end in pairwise(cuts))
    return f"\\stepsolvelongtable{{{columns}}}{{{header}}}{{{widest}}}{{%\n{body}}}"


def _cell(cell: Text, width: float, is_words: bool) -> str:
    may_wrap = len(cell) > 1 or (cell and isinstance(cell[0], str))
    if not may_wrap or ems(*cell) + GAP <= width:
        return prose(cell)
    side = "right" if is_words else "left"
    return rf"\parbox[t]{{{width - GAP:.1f}em}}{{\ragged{side}\strut {flowing(cell)}\strut}}"
