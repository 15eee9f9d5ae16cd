"""The top of a table: where its data start, which row is its header, and which columns hold values."""

import re
from collections import Counter
from dataclasses import dataclass, field

from stepsolve.errors import InputError
from stepsolve.reading.data.cells import SAMPLE, Grid, cells_of, left_out
from stepsolve.reading.data.spelling import is_missing, is_number, is_value, is_word, shown, starts_as_a_number

RULE = re.compile(r"(?=[^\w\n]*?(?:---|===|───|:-|```|~~~))[^\w\n]*+|```\w*")
_UNIT = (
    r"[kcmµμnd]?(?:m|g|s|l|pa|n|j|w|v|a|hz|mol)[23²³]?|%|°[cf]?|k|h|hrs?|min|sec|yr|in|ft|lbs?|t|ha|per ?cent|feet"
    r"|(?:second|minute|hour|day|week|month|year|inche|pound|mile|met(?:re|er)|gram|tonne|ton|degree|dollar|euro)s"
)
_UNITS = re.compile(rf"[(\[].*[)\]]|(?:in )?(?:{_UNIT}|[$£€₹]|usd|eur|ppm|mph|units?)(?:/(?:{_UNIT}))?", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d")
_ABOUT_THE_FILE = re.compile(r".*:|author|name|title|source|date|data ?set|project|file|subject|units?", re.IGNORECASE)
_MOST_ROWS_SEARCHED = 50 * SAMPLE


@dataclass
class Head:
    """`start` is the line, from 0, of the first row of data. `valued` are the columns that hold numbers or dates."""

    start: int
    width: int
    valued: list[int]
    rows: list[list[str]]
    headers: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def values_in(self, row: list[str]) -> list[str]:
        return [row[place] for place in self.valued if place < len(row)]


def _first_rows(grid: Grid) -> tuple[dict[int, list[str]], dict[int, int]]:
    """By line, from 0: the cells of each row that is not blank or ruled, and how many of them look like data."""
    rows: dict[int, list[str]] = {}
    counts, with_data = {}, 0
    for number, line in enumerate(re.finditer(r"(?m)^.*", grid.text)):
        if with_data == SAMPLE or len(rows) == _MOST_ROWS_SEARCHED:
            break
        if line[0] and not RULE.fullmatch(line[0]) and any(row := cells_of(line[0])):
            rows[number], counts[number] = row, sum(map(_is_data, row[:SAMPLE]))
            with_data += bool(counts[number])
    return rows, counts


def read_head(grid: Grid) -> Head:
    rows, counts = _first_rows(grid)
    if not rows:
        raise InputError(f"{grid.name} is empty: it holds no data.")
    if not any(counts.values()):
        raise InputError(f"{grid.name} has no rows of numbers. It starts {shown(' '.join(rows[min(rows)]))!r}.")
    least = 2 if 3 * sum(count > 1 for count in counts.values()) > sum(map(bool, counts.values())) else 1
    body = [rows[number] for number, count in counts.items() if count >= least]
    width = Counter(map(len, reversed(body))).most_common(1)[0][0]
    columns = zip(*(row for row in body if len(row) == width), strict=True)
    valued = [p for p, cells in enumerate(columns) if sum(map(_is_data, cells)) >= max(1, sum(map(_is_text, cells)))]
    head = Head(0, width, valued or list(range(width)), body)

    def is_full(row: list[str]) -> bool:
        has_the_shape = grid.separator != " " or len(row) == width
        return has_the_shape and sum(map(is_value, head.values_in(row))) >= min(2, len(head.valued))

    first = next((number for number, row in rows.items() if is_full(row)), None)
    if first is None:  # every row has a slip or a unit in it
        first = next(number for number, row in rows.items() if row is body[0])
    above = [number for number in rows if number < first]
    while above and _belongs_to_the_data(rows[above[-1]], head, grid.separator):
        first = above.pop()
    head.start = first
    _find_header(head, rows, above, grid)
    head.rows = [row for number, row in rows.items() if number >= head.start]
    return head


def _is_data(cell: str) -> bool:
    return is_value(cell) or (starts_as_a_number(cell) and not re.match(r"\d+(st|nd|rd|th)\b|\d+ \w{4}", cell))


def _is_text(cell: str) -> bool:
    return not is_missing(cell) and not _is_data(cell)


def _belongs_to_the_data(row: list[str], head: Head, separator: str) -> bool:
    """A row with a gap or a slip in it is still data, and must not pass for a header or a title."""
    values = [cell for cell in head.values_in(row) if cell]
    if separator == " " and len(row) != head.width:
        words = sum(map(is_word, row))
        return not words or len(row) - words >= max(2, words)
    if sum(map(is_word, values)) > 1 and all(_YEAR.fullmatch(cell) for cell in values if is_value(cell)):
        return all(map(_is_data, values))
    return any(map(is_value, values)) or (bool(values) and all(map(is_missing, values)))


def _find_header(head: Head, rows: dict[int, list[str]], above: list[int], grid: Grid) -> None:
    def filled(number: int) -> int:
        return sum(map(bool, rows[number]))

    def could_be_header(number: int) -> bool:
        return filled(number) > 1 or head.width == 1 or (not rows[number][0] and len(rows[number]) == head.width == 2)

    candidates = [number for number in above if could_be_header(number)][-2:]
    has_header = bool(candidates) and filled(candidates[-1]) >= filled(head.start) - 1
    if not has_header and _names_columns_by_number(row := rows[head.start], head):
        head.headers, head.start = row if any(map(_YEAR.fullmatch, row)) else [""] * len(row), head.start + 1
        return
    if candidates:
        head.start = candidates[-1] + 1
    if len(candidates) == 2 and candidates[0] + 1 == candidates[1]:
        upper, lower = candidates
        are_units = all(_UNITS.fullmatch(cell) or is_missing(cell) for cell in head.values_in(rows[lower]))
        if filled(upper) >= filled(lower) and len(rows[upper]) == len(rows[lower]):
            if are_units or (filled(upper) > filled(lower) and not rows[lower][0] and 0 in head.valued):
                head.notes.append(left_out([candidates.pop() + 1], "it gives the units"))
            elif _is_the_header(rows[upper], rows[lower]) and grid.separator != " ":
                head.start = candidates.pop()
    if candidates:
        head.headers = [" ".join(cell.strip("*`").split()) for cell in rows[candidates[-1]]]
        head.headers = [re.sub(r"^\$(\w)\$$", r"\1", header) for header in head.headers]
        above = [number for number in above if number < candidates[-1]]
    if titles := [number + 1 for number in above if filled(number) >= head.width > 1 and grid.separator != " "]:
        head.notes.append(left_out(titles, "the header comes later"))


def _is_the_header(upper: list[str], lower: list[str]) -> bool:
    """Of two rows of words. If it is, the lower one is faulty data; if not, it names groups or describes the file."""
    names = [cell.lower() for cell in upper if cell]
    if {"x", "y"} <= {cell.lower() for cell in lower} or (len(names) == 2 and _ABOUT_THE_FILE.fullmatch(names[0])):
        return False
    return all(map(is_word, names)) and len(set(names)) == len(names)


def _names_columns_by_number(row: list[str], head: Head) -> bool:
    """`Country,2019,2020`, or the `,0,1` that pandas writes."""
    if len(row) > 2 and row == ["", *map(str, range(len(row) - 1))]:
        return True
    years = [cell for cell in head.values_in(row) if is_number(cell)]
    below = [cell for other in head.rows if other is not row for cell in head.values_in(other)]
    are_years = len(years) > 1 and all(map(_YEAR.fullmatch, years)) and years == sorted(set(years))
    if not are_years or not below or row[0].lower() in ("year", "years", "x"):
        return False
    if is_value(row[0]):
        return not any(re.match(r"\d{4}|\d,\d{3}", cell) for cell in below)
    return len(head.rows) > 2 and 2 * sum(bool(_YEAR.fullmatch(cell)) for cell in below) < len(below)
