"""The libraries that only some formats need."""

from importlib import import_module
from typing import Any

from stepsolve.errors import InputError


def from_extra(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError:
        raise InputError(
            f'Writing a .{extra} file needs the extra "{extra}". In a clone of stepsolve, run: pip install ".[{extra}]"'
        ) from None
