"""One line on standard error that shows how far long work has got. It appears only on a terminal."""

import sys
from collections.abc import Iterable, Iterator, Sized
from time import monotonic
from typing import TypeVar

_QUIET_SECONDS = 0.5  # work that ends sooner shows nothing
_SECONDS_BETWEEN = 0.1
_BAR_COLUMNS = 24

_Item = TypeVar("_Item")


def tracked(items: Iterable[_Item], label: str) -> Iterator[_Item]:
    """The items, while a bar shows, or just a count if they have no length. The line is wiped at the end."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield from items
        return
    total = len(items) if isinstance(items, Sized) else 0
    due, line = monotonic() + _QUIET_SECONDS, ""
    try:
        for count, item in enumerate(items, 1):
            if monotonic() >= due:
                due, line = monotonic() + _SECONDS_BETWEEN, f"{label}: {_bar(count, total) if total else f'{count:,}'}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield item
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


def _bar(count: int, total: int) -> str:
    return f"{('█' * (_BAR_COLUMNS * count // total)).ljust(_BAR_COLUMNS, '░')} {count:,} of {total:,}"
