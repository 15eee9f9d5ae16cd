"""The cells of one sheet of an .xlsx, .xls or .ods file."""

import io
import re

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from stepsolve.errors import InputError, listed, suggestion
from stepsolve.reading.data.cells import GAP, SAMPLE, Grid, cells_of
from stepsolve.reading.data.spelling import SURE_POINT, is_number
from stepsolve.reading.data.unpacked import check_unpacked_size

_BREAKS = re.compile(f"[\r\n{GAP}{SURE_POINT}]+")


def read_sheet(content: bytes, name: str, sheet: str | None) -> Grid:
    """With no `sheet`, the first visible one that holds a table of numbers."""
    try:
        if content.startswith(b"PK"):
            check_unpacked_size(content, name)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            return _chosen_sheet(book, name, sheet)
    except (InputError, KeyboardInterrupt, MemoryError):
        raise
    except PasswordError:
        raise InputError(f"{name} is protected by a password. Save a copy without one.") from None
    except BaseException as error:  # damage shows as any error of zipfile, zlib or calamine, or as a Rust panic
        raise InputError(f"{name} is damaged, or is not a workbook ({error!s:.80}). Save it again as .xlsx.") from None


def _chosen_sheet(book: CalamineWorkbook, name: str, sheet: str | None) -> Grid:
    def text_of(title: str) -> str:
        return _text(book.get_sheet_by_name(title, load_merged_cells=False))

    if sheet is not None:
        titles = book.sheet_names
        ways = {str(place): title for place, title in enumerate(titles, start=1)}
        ways |= {title.strip().casefold(): title for title in titles}
        if sheet.casefold() not in ways:
            raise InputError(f"{name} has no sheet {sheet!r}.{suggestion(sheet, titles)} It has {listed(titles)}.")
        return Grid(name, text_of(ways[sheet.casefold()]))
    titles = [
        about.name
        for about in book.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    ]
    for title in titles:
        text = text_of(title)
        rows = [cells_of(line) for line in text.lstrip("\n").split("\n", SAMPLE)[:SAMPLE]]
        if sum(sum(map(bool, row)) > 1 and any(map(is_number, row)) for row in rows) > 1:
            return Grid(name, text, notes=[f"The data are from the sheet {title}."] if titles[1:] else [])
    return Grid(name, next(filter(str.strip, map(text_of, titles)), ""))


def _text(sheet: CalamineSheet) -> str:
    lines = (GAP.join(map(_cell, row)) for row in sheet.to_python(preserve_errors=True))
    return "\n" * (sheet.start or (0, 0))[0] + "\n".join(lines)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}".replace(".", SURE_POINT)  # the digits that a spreadsheet shows
    return _BREAKS.sub(" ", value.value if isinstance(value, CellError) else str(value))
