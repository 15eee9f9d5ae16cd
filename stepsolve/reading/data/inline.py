"""Columns that are typed out, as in `x=1,2,3`."""

import re
from itertools import pairwise

from stepsolve.errors import InputError
from stepsolve.reading.data.cells import Cells
from stepsolve.reading.data.spelling import is_number, plain, spelling_of

_BRACKETED = re.compile(r"\[([^\[\]]*)\]|c?\(([^()]*,[^()]*)\)|\{([^{}]*,[^{}]*)\}")
_PART_OF_AN_EQUATION = re.compile(r"[=<>^*×·()]|(?<!\S)[-+/](?!\S)|(?<![a-zA-Z])[xXyY](?![a-zA-Z])")


def cells_in(text: str) -> list[str] | None:
    """The entries of an inline column such as `1,2,3`, `1 2 3` or `[1, 2, 3]`; None if this is not a list."""
    text = plain(text).strip()
    if bracketed := _BRACKETED.fullmatch(text):
        text = bracketed[bracketed.lastindex or 0].strip()
    elif "(" in text or ")" in text:
        return None
    if ";" in text:
        return [cell.strip() for cell in text.removesuffix(";").split(";")]
    words = text.split()
    if "," in text:
        return words if len(words) > 1 and all(map(is_number, words)) else _between_commas(text.removesuffix(","))
    numbers = sum(map(is_number, words))
    has_signs = any(word[0] in "+-" for word in words[1:])
    is_list = numbers == len(words) or not ((has_signs and numbers < 3) or _PART_OF_AN_EQUATION.search(text))
    return words if bracketed or (numbers > 1 and is_list) else None


def _between_commas(text: str) -> list[str]:
    """In `950, 1,200, 1,450`, only a comma with a space after it separates."""
    pieces = re.split(r",\s+", text)
    with_commas = [spelling_of(piece) for piece in pieces if "," in piece]
    are_thousands = all(spelling and "point" in spelling.scales for spelling in with_commas)
    are_decimals = all(with_commas) and 2 * len(with_commas) > len(pieces)
    return [cell.strip() for cell in (pieces if pieces[2:] and (are_thousands or are_decimals) else text.split(","))]


def typed_column(name: str, text: str) -> Cells:
    cells = cells_in(text)
    cells = [text] if cells is None else [cell.strip("'\"").replace("\n", " ") for cell in cells]
    for before, cell in pairwise(cells):
        if re.fullmatch(r"0\d\d(\.\d*)?", cell) and re.fullmatch(r"\D?[1-9]\d?", before) and f"{before},{cell}" in text:
            raise InputError(f"In {name}, is {before},{cell} one number or two? Leave out thousands separators.")
    assumed = ("point", "comma") if re.search(r",\s", text) else ("point",)
    return Cells(name, ["\n".join(cells)] if cells else [], len(cells), assumed=assumed, typed=True)
