"""The nodes of pandoc's document tree that a solution needs, and pandoc's run from that tree to a Word file."""

import json
import re
import subprocess
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

from stepsolve.errors import StepsolveError
from stepsolve.writers.extras import from_extra

Node: TypeAlias = dict[str, Any]
Cells: TypeAlias = Sequence[Node]

NO_ATTRIBUTES: list[Any] = ["", [], []]
_API_VERSION = [1, 23]


def node(kind: str, *content: object) -> Node:
    return {"t": kind, "c": content[0] if len(content) == 1 else content} if content else {"t": kind}


def _in_style(style: str) -> list[Any]:
    return ["", [], [["custom-style", style]]]


def paragraph(style: str, inlines: list[Node]) -> Node:
    """`style` is one of those in styles.xml."""
    return node("Div", _in_style(style), [node("Para", inlines)])


def table(
    style: str, columns: Sequence[tuple[str, float]], head: list[Cells], body: list[Cells], foot: list[Cells]
) -> Node:
    """A column is its alignment (`Left`, `Center` or `Right`) and its share of the line."""

    def rows(part: list[Cells]) -> list[Any]:
        return [[NO_ATTRIBUTES, [[NO_ATTRIBUTES, node("AlignDefault"), 1, 1, [c]] for c in row]] for row in part if row]

    specs = [[node(f"Align{side}"), node("ColWidth", share)] for side, share in columns]
    parts = [NO_ATTRIBUTES, rows(head)], [[NO_ATTRIBUTES, 0, [], rows(body)]], [NO_ATTRIBUTES, rows(foot)]
    return node("Table", _in_style(style), [None, []], specs, *parts)


def word_file(blocks: list[Node], title: list[Node]) -> bytes:
    meta = {"title": node("MetaInlines", title)} if title else {}
    tree = json.dumps({"pandoc-api-version": _API_VERSION, "meta": meta, "blocks": blocks})
    command = [from_extra("pypandoc", "docx").get_pandoc_path(), "--from=json", "--to=docx", "--output=-"]
    done = subprocess.run(command, input=tree.encode(), capture_output=True, check=False)
    if done.returncode:
        raise StepsolveError(f"Pandoc could not write the Word file: {done.stderr.decode(errors='replace').strip()}")
    return _restyled(done.stdout)


def _restyled(written: bytes) -> bytes:
    """The same file with our styles in place of pandoc's."""
    styles, result = Path(__file__).with_name("styles.xml").read_bytes(), BytesIO()
    with ZipFile(BytesIO(written)) as plain, ZipFile(result, "w", ZIP_DEFLATED) as styled:
        for part in plain.infolist():
            content = styles if part.filename == "word/styles.xml" else plain.read(part)
            styled.writestr(part, _with_tables_mended(content) if part.filename == "word/document.xml" else content)
    return result.getvalue()


def _with_tables_mended(body: bytes) -> bytes:
    """LibreOffice takes neither a table's centring from its style, nor the rule over its totals from `lastRow`."""
    body = body.replace(b"<w:tblLayout ", b'<w:jc w:val="center" /><w:tblLayout ')
    return re.sub(rb'(w:lastRow="1"[^>]* w:val=)"0020"', rb'\1"0060"', body)
