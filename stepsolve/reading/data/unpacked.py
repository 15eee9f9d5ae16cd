"""How large a zipped workbook would become, judged before it is opened. Opening builds every cell of its extent."""

import io
import re
import zipfile

from stepsolve import limits
from stepsolve.errors import InputError

_COLUMN = re.compile(rb"""\sr=["']([A-Za-z]+)""")
_ROW = re.compile(rb"""\sr=["'][A-Za-z]*([0-9]+)""")
_SHARED_STRING = re.compile(rb"""\st=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>([0-9]{1,9})<""")
_ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["']([0-9]{1,18})""")
_SPACES = re.compile(rb"""text:c=["']([0-9]{1,18})""")


def check_unpacked_size(content: bytes, name: str) -> None:
    too_large = InputError(f"{name} unpacks to more than the limit of {limits.FILE_BYTES // 10**6} MB.")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > limits.FILE_BYTES:
            raise too_large
        if any(member.filename.endswith("workbook.bin") for member in members):
            raise InputError(f"{name} is a binary workbook. Save it as .xlsx.")

        def unpacked(member: zipfile.ZipInfo) -> bytes:
            with archive.open(member) as file:
                return file.read(member.file_size + 1)  # one that is longer than it claims fails its checksum

        shared = b"".join(unpacked(member) for member in members if "sharedstrings" in member.filename.lower())
        lengths = [len(string) for string in re.split(rb"<(?:\w+:)?si[\s/>]", shared)[1:]]
        for member in members:
            xml = unpacked(member)
            cells, letters = _xlsx_extent(xml, lengths) if b"sheetData" in xml else _ods_extent(xml)
            if letters > limits.FILE_BYTES:
                raise too_large
            if cells > limits.CELLS:
                raise InputError(
                    f"A sheet of {name} spans more than the limit of {limits.CELLS:,} cells. "
                    "Delete anything far from the data, or save the data as CSV."
                )


def _xlsx_extent(xml: bytes, lengths: list[int]) -> tuple[int, int]:
    """The cells from A1 to the farthest one, and the letters in them."""
    last = max({found[1].upper() for found in _COLUMN.finditer(xml)}, key=lambda c: (len(c), c), default=b"A")
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last[:8])))
    height = max((int(found[1][:18]) for found in _ROW.finditer(xml)), default=1)
    used = (int(found[1]) for found in _SHARED_STRING.finditer(xml))
    return width * height, sum(lengths[place] for place in used if place < len(lengths))


def _ods_extent(xml: bytes) -> tuple[int, int]:
    """The same for all the sheets, in which one cell or row can stand for many."""
    cells = letters = row = column = width = height = copies = start = 0
    rows = 1
    for part in _ODS_PART.finditer(xml):
        if copies:
            content = xml[start : part.start()]
            letters += copies * (len(re.sub(rb"<[^<>]*>", b"", content)) + sum(map(int, _SPACES.findall(content))))
        repeats = int(found[1]) if (found := _REPEATS.search(part[2])) else 1
        copies, start = 0, part.end()
        if part[1] == b"table":
            cells, row, width, height = cells + width * height, 0, 0, 0
        elif part[1] == b"table-row":
            row, rows, column = row + repeats, repeats, 0
        else:
            column += repeats
            if b"value" in part[2]:
                width, height, copies = max(width, column), row, rows * repeats
    return cells + width * height, letters
