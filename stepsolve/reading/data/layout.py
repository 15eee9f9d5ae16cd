"""A grid of cells into a table: its header, its rows of data, and which way up it is."""

from collections.abc import Iterator
from dataclasses import replace

from stepsolve.errors import InputError
from stepsolve.reading.data.cells import GAP, SAMPLE, Cells, Grid, cells_of
from stepsolve.reading.data.foot import observations
from stepsolve.reading.data.head import Head, read_head
from stepsolve.reading.data.spelling import is_number, is_value, is_word, shown
from stepsolve.reading.data.table import Table

_BLOCK_LETTERS = 100_000
_ASSUMED_MARKS = {",": ("point", "comma"), ";": ()}


def table_in(grid: Grid, unit: str = "row") -> Table:
    head = read_head(grid)
    body = "\n" + "".join(grid.text.split("\n", head.start)[head.start :])
    if unit == "row" and (across := _variables_in_rows(grid, head, body)):
        return table_in(across, "column")
    body, notes = observations(body, head, unit, grid.separator == " ")
    if not body or body.isspace():
        raise InputError(f"{grid.name} has no rows of data.")
    headers = _fitted_headers(grid, head)
    columns: list[list[str]] = [[] for _ in headers]
    count = 0
    for block in _blocks(body):
        rows = block.count("\n")
        grid.check_area(count + rows, head.width)
        parts = _columns_of(block, rows, head.width)
        parts = parts or _columns_of(_evened(block, head.start + count + 1, grid, head), rows, head.width)
        for column, part in zip(columns, parts, strict=True):
            column.append(part)
        count += rows

    table = Table(notes=grid.notes + head.notes + notes, from_file=True)
    assumed = _ASSUMED_MARKS.get(grid.separator, ("point",))
    for header, blocks in zip(headers, columns, strict=True):
        if header or any(map(str.strip, blocks)):
            name = shown(header) or f"{'column' if unit == 'row' else 'row'} {len(table.headers) + 1}"
            table.add(shown(header, len(header)), Cells(name, blocks, count, unit, head.start + 1, assumed))
    return table


def _blocks(body: str) -> Iterator[str]:
    start = 0
    while start < len(body):
        end = body.find("\n", start + _BLOCK_LETTERS)
        yield body[start : (start := len(body) if end < 0 else end)]


def _columns_of(block: str, rows: int, width: int) -> list[str]:
    """Each column as lines of text; or nothing, unless every row has just this many cells."""
    cells = block.replace("\n", GAP + "\n").split(GAP)
    first = "".join(cells[1::width])
    if len(cells) != rows * width + 1 or first.count("\n") != rows:
        return []
    return [first[1:], *("\n".join(cells[1 + place :: width]) for place in range(1, width))]


def _evened(block: str, first: int, grid: Grid, head: Head) -> str:
    """Rows made one length, where that cannot put a number in the wrong column."""
    lines, width = block.split("\n")[1:], head.width
    for row, line in enumerate(lines):
        if (count := line.count(GAP) + 1) == width:
            continue
        cells = cells_of(line)
        has_spilt = count > width and any(map(is_value, cells[head.valued[-1] + 1 :]))
        is_unplaced = grid.separator == " " or (not head.headers and count <= head.valued[-1])
        has_other_separator = count == 1 and is_value(line) and any(mark in line.strip() for mark in ",; \t")
        if any(cells) and (has_spilt or is_unplaced or has_other_separator):
            raise _uneven(grid, first + row, cells, width)
        lines[row] = GAP.join(cells[:width]) + GAP * (width - count)
    return "\n" + "\n".join(lines)


def _uneven(grid: Grid, number: int, cells: list[str], width: int) -> InputError:
    remedy = "Separate its cells as in the other rows, and write NA for a missing value."
    if len(cells) > width:
        remedy = "Put quotes around a cell that holds the separator, or add the missing header."
    typed = shown((grid.separator or " ").join(cells), 60)
    count = f"{len(cells)} cell{'s' * (len(cells) > 1)}"
    return InputError(f"Row {number} of {grid.name}, {typed!r}, has {count} where {width} are expected. {remedy}")


def _fitted_headers(grid: Grid, head: Head) -> list[str]:
    """One for each column. R writes none over its row names."""
    headers, names = head.headers, [row[0] for row in head.rows if len(row) == head.width]
    if headers and len(headers) <= head.valued[-1]:
        are_serial = names[:3] in (["1", "2", "3"][: len(names)], ["0", "1", "2"][: len(names)])
        are_names = are_serial or (grid.separator != "," and all(map(str.isdigit, names))) or 0 not in head.valued
        if len(headers) == head.width - 1 and are_names and len(set(names)) == len(names):
            return ["", *headers]
        if grid.separator != " ":
            row = next(place for place, cells in enumerate(head.rows) if len(cells) == head.width)
            raise _uneven(grid, head.start + row + 1, head.rows[row], len(headers))
    if grid.separator == " " and len(headers) != head.width:
        headers = head.headers = []  # a title, or names whose own spaces hide where each ends
    head.width = max(head.width, len(headers))
    return headers + [""] * (head.width - len(headers))


def _variables_in_rows(grid: Grid, head: Head, body: str) -> Grid | None:
    """The grid turned on its side, if it has a row for each variable, as a textbook prints it."""
    rows = [row for row in head.rows if sum(map(is_number, row[:SAMPLE])) > 1]
    if len(head.rows) >= SAMPLE or len(rows) < 2 or body.strip().count("\n") > SAMPLE:
        return None
    start = min(next(place for place, cell in enumerate(row) if cell) for row in rows)
    names = [row[start] for row in rows]
    are_named, values = all(map(is_word, names)), len(head.valued)
    if are_named:
        is_across = {"x", "y"} <= {name.lower() for name in names} or (
            values > len(rows) and len(set(names)) == len(names) and (len(rows) == 2 or not any(head.headers[1:]))
        )
    else:
        is_across = len(rows) == len(head.rows) == 2 < values and not head.headers
    if not is_across:
        return None
    rows = [row for row in head.rows if sum(map(bool, row)) > 1 and any(map(is_value, row[:SAMPLE]))]
    if len(set(map(len, rows))) > 1:
        counts = " and ".join(dict.fromkeys(str(len(row) - start - are_named) for row in rows))
        raise InputError(f"The rows of {grid.name} need the same number of values, but they have {counts}.")
    if len(head.headers) == len(rows[0]):
        rows.insert(0, head.headers)
    text = "\n".join(map(GAP.join, zip(*rows, strict=True)))
    separator = "" if grid.separator == " " else grid.separator
    return replace(grid, text=text, separator=separator, notes=[*grid.notes, "Each row of the file is one variable."])
