"""Whether a column's decimal mark is the point or the comma, and what its signs of per cent or money mean."""

import re
from collections.abc import Callable, Iterable

from stepsolve.errors import InputError
from stepsolve.reading.data.cells import Cells
from stepsolve.reading.data.figures import Figures
from stepsolve.reading.data.spelling import MARKS, Spelling, shown, spelling_of

_ENGLISH_MONEY = ("$", "£", "₹")


def _zero_before(mark: str) -> re.Pattern[str]:
    """No number with thousands starts with 0, so 0,125 shows its decimal mark."""
    return re.compile(rf"(?<![\d.,])0\d?\d?{re.escape(MARKS[mark])}\d")


def _only_marks(spellings: Iterable[Spelling | None]) -> set[str]:
    return {mark for spelling in spellings if spelling and len(spelling.scales) == 1 for mark in spelling.scales}


def marks_shown(columns: Iterable[Cells], figures: Iterable[Figures]) -> set[str]:
    """The decimal marks that a table plainly uses: at the top of any column, or anywhere in those that were read."""
    cells = [cell for column in columns if column.is_numeric for cell in column.sample]
    marks = _only_marks([*map(spelling_of, cells), *(spelling for read in figures for spelling in read.spellings)])
    return marks | {mark for mark in MARKS if any(map(_zero_before(mark).search, filter(spelling_of, cells)))}


def decimal_mark(figures: Figures, chosen: str | None, in_table: Callable[[], set[str]]) -> str:
    """The option decides; then the column's own cells; then the rest of the table; then its separator."""
    proofs = {
        mark: kind for kind, spelling in reversed(list(figures.kinds())) for mark in _only_marks([spelling])
    }  # for each mark, the first spelling that needs it
    either = {spelling.mark: kind for kind, spelling in figures.kinds() if spelling.mark}
    mark = chosen or next(iter(proofs), None) or (_presumed(figures, set(either), in_table()) if either else "point")
    if len(proofs) < 2 and set(proofs) <= {mark} and set(either) <= {mark} and mark:
        return mark

    rows = {needed: figures.first_row(kind) for needed, kind in proofs.items()}
    for held in either.keys() - rows.keys():
        search = _zero_before(held).search
        if any(map(search, figures.cells.blocks)):
            rows[held] = next(row for row, cell in enumerate(figures.cells) if search(cell))
    if chosen and (others := rows.keys() - {chosen}):
        raise InputError(f"{figures.quoted(rows[others.pop()])}, which is not a number with a decimal {chosen}.")
    if len(rows) > 1:
        first, second = sorted(rows.values())
        other = f"{figures.cells.where(first)} has {shown(figures.cells[first])!r}"
        raise InputError(f"{figures.quoted(second)}, but {other}. Use one decimal mark throughout the column.")
    if settled := next(iter(rows), mark):
        return settled
    held, kind = next(iter(either.items()))
    raise InputError(
        f"{figures.quoted(figures.first_row(kind))}, in which the {held} could mark decimals or thousands. "
        "Say which is the decimal mark, with --decimal point or --decimal comma."
    )


def _presumed(figures: Figures, held: set[str], in_table: set[str]) -> str | None:
    if in_table:
        return in_table.pop() if len(in_table) == 1 else None
    is_english = any(spelling.unit in _ENGLISH_MONEY for spelling in figures.spellings)
    return "point" if is_english or held <= set(figures.cells.assumed) else None


def notes_on(figures: Figures, mark: str) -> list[str]:
    """How anything other than a plain number was read. Numbers in different units are refused."""

    def example(kind: int) -> str:
        return shown(figures.cells[figures.first_row(kind)])

    name, notes = figures.cells.name, []
    units = {spelling.unit: kind for kind, spelling in reversed(list(figures.kinds()))}
    if len(units.keys() - {""}) > 1 or ("%" in units and "" in units):
        first, second = sorted(units[unit] for unit in sorted(units)[-2:])
        start = figures.quoted(figures.first_row(second))
        raise InputError(f"{start}, unlike {example(first)!r}. Write the whole column in one unit.")
    for kind, spelling in figures.kinds():
        if spelling.mark and spelling.mark != mark:
            notes.append(f"In {name}, the {spelling.mark} of {example(kind)} separates thousands.")
            break
    for kind, spelling in figures.kinds() if mark == "comma" else ():
        if spelling.mark == mark or "point" not in spelling.scales:
            notes.append(f"In {name}, the decimal mark is the comma, as in {example(kind)}.")
            break
    if "%" in units:
        typed = example(units["%"])
        notes.append(f"The values of {name} are in per cent: {typed} is taken as {typed.replace('%', '').strip()}.")
    for kind, spelling in figures.kinds():
        if spelling.scales[mark] < 0:
            notes.append(f"In {name}, brackets mark a negative number, as in {example(kind)}.")
            break
    return notes
