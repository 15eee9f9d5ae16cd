"""A column of text into exact numbers, a block at a time."""

import math
import re
from array import array
from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from fractions import Fraction
from itertools import chain, compress
from operator import mul
from typing import NoReturn

from stepsolve import limits
from stepsolve.errors import InputError
from stepsolve.maths.column import Column, common_denominator
from stepsolve.maths.grammar import literal
from stepsolve.reading.data.cells import Cells
from stepsolve.reading.data.spelling import MARKS, Spelling, is_date, is_missing, plain, shapes_of, shown, spelling_of

_NOT_DIGITS = bytes(set(range(256)) - set(b"-0123456789\n"))
_TAIL = re.compile(r"(?:[eE]|[x×*] ?10\^)(?P<exponent>[-+]?\d+)|(?: (?P<part>\d+))?/(?P<bottom>\d+)")
_DATE_HEADER = re.compile(r"dates?|datum|fecha", re.IGNORECASE)
_DATE_AS_DIGITS = re.compile(r"(19|20)\d{6}|\d\d?/\d\d?|\d\d\.\d\d\.?")
_NO_NUMBER = Spelling(dict.fromkeys(MARKS, Fraction(1)))
_APART = 0  # the kind of a cell whose shape alone does not tell its scale


class Figures(dict[bytes, int]):
    """The digits of each cell, and its kind: an index into `spellings`. As a mapping, the kind of each shape.

    `missing` are the rows with no value, and `letters` the unknown entries. Both hold 0.
    """

    def __init__(self, cells: Cells) -> None:
        self.cells, self.spellings = cells, [_NO_NUMBER]
        self.missing: list[int] = []
        self.letters: dict[int, str] = {}
        self.blocks: list[tuple[Sequence[int], Sequence[int]]] = []
        self._tails: dict[tuple[bytes, str], int] = {}
        self._has_cells_apart = False
        if _DATE_HEADER.fullmatch(cells.name) and cells.sample and all(map(_DATE_AS_DIGITS.fullmatch, cells.sample)):
            self._refuse_date(next(row for row, cell in enumerate(cells) if not is_missing(cell)))
        start = 0
        for block in cells.blocks:
            start += self._read(plain(block), start)

    def __missing__(self, shape: bytes) -> int:
        spelling = spelling_of(shape.decode())
        if spelling is None or spelling.tail or shape.count(b"0") > limits.DIGITS:
            self[shape], self._has_cells_apart = _APART, True
        else:
            self[shape] = self._kind(spelling)
        return self[shape]

    def _kind(self, spelling: Spelling) -> int:
        self.spellings.append(spelling)
        return len(self.spellings) - 1

    def _read(self, block: str, start: int) -> int:
        text = block.encode(errors="replace")
        shapes = shapes_of(text).split(b"\n")
        kinds, digits = list(map(self.__getitem__, shapes)), text.translate(None, _NOT_DIGITS).split(b"\n")
        if self._has_cells_apart and _APART in kinds:
            cells = block.split("\n")
            for row in [row for row, kind in enumerate(kinds) if kind == _APART]:
                digits[row], kinds[row] = self._read_apart(cells[row].strip(), shapes[row], start + row)
        self.blocks.append((_packed(list(map(int, digits))), bytes(kinds) if len(self.spellings) < 256 else kinds))
        return len(kinds)

    def _read_apart(self, cell: str, shape: bytes, row: int) -> tuple[bytes, int]:
        """A cell with an exponent, a fraction, or no number."""
        spelling, tail = spelling_of(cell), _TAIL.search(cell[: 4 * limits.DIGITS])
        if not (spelling and spelling.tail and tail):
            if is_missing(cell):
                self.missing.append(row)
            elif self.cells.typed and re.fullmatch(r"[^\W\d_]", cell):
                self.letters[row] = cell
            else:
                self._refuse(row)
            return b"0", _APART
        digits = cell[: tail.start()].encode().translate(None, _NOT_DIGITS)
        if tail["bottom"] and (is_date(cell) or not int(tail["bottom"])):
            self._refuse(row)
        if (shape, tail[0]) not in self._tails:
            try:
                literal(digits.decode())
                factor = 1 / literal(tail["bottom"]).value if tail["bottom"] else literal(f"1e{tail['exponent']}").value
            except InputError:
                self._refuse_size(row)
            scales = {mark: scale * factor for mark, scale in spelling.scales.items()}
            self._tails[shape, tail[0]] = self._kind(spelling._replace(scales=scales))
        if tail["part"]:
            top = abs(int(digits)) * int(tail["bottom"]) + int(tail["part"])
            digits = b"%d" % (-top if b"-" in digits else top)
        return digits, self._tails[shape, tail[0]]

    def quoted(self, row: int) -> str:
        """The start of a message about a cell."""
        return f"In {self.cells.where(row)}, {self.cells.name} is {shown(self.cells[row])!r}"

    def _refuse(self, row: int) -> NoReturn:
        cell = plain(self.cells[row])
        if is_date(cell):
            self._refuse_date(row)
        if sum(map(cell.count, "0123456789")) > limits.DIGITS:
            self._refuse_size(row)
        remedy = "Correct it, or leave the cell empty to leave its pair out."
        if len(self.cells.sample) > 1 and not any(map(spelling_of, self.cells.sample)):
            remedy = "Nor are the cells after it. Choose a column of plain numbers, with any unit in its header."
        raise InputError(f"{self.quoted(row)}, which is not a number. {remedy}")

    def _refuse_date(self, row: int) -> NoReturn:
        remedy = "Use a count in its place, such as the days or years since the first one."
        raise InputError(f"{self.quoted(row)}, which is a date or a time, not a number. {remedy}")

    def _refuse_size(self, row: int) -> NoReturn:
        limit = f"{limits.DIGITS} digits, or an exponent of ±{limits.EXPONENT}, in a number"
        raise InputError(f"{self.quoted(row)}, which is past the limit of {limit}.")

    def kinds(self) -> Iterator[tuple[int, Spelling]]:
        """Each spelling of a number, in the order in which they were met."""
        return ((kind, spelling) for kind, spelling in enumerate(self.spellings) if kind != _APART)

    def first_row(self, kind: int) -> int:
        return next(row for row, own in enumerate(chain.from_iterable(k for _, k in self.blocks)) if own == kind)

    def column(self, mark: str, keep: bytes | bytearray | None = None) -> Column:
        """The numbers under this decimal mark, in the rows for which `keep` is not 0."""
        scales = [spelling.scales[mark] for spelling in self.spellings]
        denominator = common_denominator(scales)
        if denominator is None:
            values = (scales[kind] * digit for block in self.blocks for digit, kind in zip(*block, strict=True))
            return Column.of(values if keep is None else compress(values, keep))
        factors = [scale.numerator * (denominator // scale.denominator) for scale in scales]
        is_uniform, start = set(factors[1:]) <= {1}, 0
        parts = []
        for digits, kinds in self.blocks:
            part = digits if is_uniform else _packed(list(map(mul, digits, map(factors.__getitem__, kinds))))
            parts.append(part if keep is None else _packed(list(compress(part, keep[start : start + len(part)]))))
            start += len(part)
        common = denominator
        for part in parts:
            common = math.gcd(common, *part) if common > 1 else 1
        if common > 1:
            parts = [_packed([number // common for number in part]) for part in parts]
        return Column(_joined(parts), denominator // common)


def _packed(numbers: list[int]) -> Sequence[int]:
    """In eight bytes each, if they fit."""
    try:
        return array("q", numbers)
    except OverflowError:
        return numbers


def _joined(parts: Iterable[Sequence[int]]) -> Sequence[int]:
    whole: MutableSequence[int] = array("q") if all(isinstance(part, array) for part in parts) else []
    for part in parts:
        whole.extend(part)
    return whole
