"""Markdown with maths between dollar signs."""

import re

from stepsolve.document import Block, Document, Equation, Paragraph, Table, Text
from stepsolve.writers import Layout
from stepsolve.writers.tex_maths import tex


def write(document: Document, layout: Layout) -> str:
    parts = [f"# {_prose((document.title,))}"] if document.title else []
    for problem in document.problems:
        parts += [f"## {_prose((problem.title,))}"] if problem.title else []
        for section in problem.sections:
            parts += [f"### {_prose((section.title,))}", *map(_block, section.blocks)]
    return "\n\n".join(parts) + "\n"


def _prose(words: Text) -> str:
    return "".join(
        re.sub(r"([\\`*_$|<>&#\[\]])", r"\\\1", p) if isinstance(p, str) else f"${tex(p).strip()}$" for p in words
    )


def _block(block: Block) -> str:
    if isinstance(block, Paragraph):
        return _prose(block.text)
    if isinstance(block, Table):
        rows = [
            row or (("⋮",),) * len(block.header) for row in (block.header, *block.rows, *filter(None, [block.totals]))
        ]
        lines = ["| " + " | ".join(map(_prose, row)) + " |" for row in rows]
        lines.insert(1, "|" + "--:|" * len(block.header))
        return "\n\n".join(filter(None, [_prose(block.caption), "\n".join(lines), _prose(block.note)]))
    number = rf" \qquad ({block.number})" if isinstance(block, Equation) and block.number else ""
    return f"{_prose(block.reason)}\n\n$$\n{tex(block.maths)}{number}\n$$".lstrip()
