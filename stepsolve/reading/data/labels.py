"""A response of two labels, such as yes and no, as 0 and 1."""

import re
from collections import Counter

from stepsolve.errors import InputError
from stepsolve.reading.data.cells import Cells
from stepsolve.reading.data.spelling import is_missing, shown

_EVENTS = "yes y true t pass passed p success present positive pos + win won hit on case accepted admitted approved"
_NON_EVENTS = (
    r"n|f|false|fail(ed|ure)?|absent|neg(ative)?|los[est]+|miss|off|control|rejected|denied|no[nt]?\b.*|(non|un).+"
)


def _rank(label: str) -> tuple[int, str]:
    """The event comes last. Labels that say nothing of it go in alphabetical order, as in R."""
    return (label in _EVENTS.split()) - bool(re.fullmatch(_NON_EVENTS, label)), label


def as_zeros_and_ones(cells: Cells) -> tuple[Cells, tuple[str, ...]]:
    """The cells with digits for labels, and the labels for 0 and for 1."""
    typed = Counter(cells)
    labels = {cell: cell.strip().casefold() for cell in typed if not is_missing(cell)}
    counts: Counter[str] = Counter()
    for cell, label in labels.items():
        counts[label] += typed[cell]
    usual = sorted((label for label, _ in counts.most_common(2)), key=_rank)
    spelt = {label: shown(cell) for cell, label in reversed(labels.items())}
    if len(counts) > 2:
        row, cell = next((row, cell) for row, cell in enumerate(cells) if labels.get(cell, usual[0]) not in usual)
        both = " nor ".join(repr(spelt[label]) for label in usual)
        raise InputError(
            f"In {cells.where(row)}, {cells.name} is {shown(cell)!r}, which is neither {both}. "
            "The response of a logistic model has just two outcomes."
        )
    if len(counts) < 2:
        raise InputError(f"{cells.name} is always {spelt[usual[0]]!r}. A logistic model needs both outcomes.")
    digits = {cell: str(usual.index(labels[cell])) if cell in labels else "" for cell in typed}
    blocks = ["\n".join(map(digits.__getitem__, block.split("\n"))) for block in cells.blocks]
    return Cells(cells.name, blocks, cells.count, cells.unit, cells.first), tuple(spelt[label] for label in usual)
