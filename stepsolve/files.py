"""Writing a file whole or not at all, and never over an input."""

import errno
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from stepsolve.errors import InputError


def write_whole(path: Path, content: str | bytes, inputs: Iterable[Path] = ()) -> None:
    """An input named `-` is standard input, which may itself be a file."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        existing = _status(path)
        if existing and not stat.S_ISREG(existing.st_mode):
            path.write_bytes(data)  # a pipe or a device, which must not be replaced by a file
            return
        sources = (_status(0 if source.name == "-" else source) for source in inputs)
        if existing and any(source and os.path.samestat(existing, source) for source in sources):
            raise InputError(f"{path} is one of the inputs. Choose another name for the output.")
        if existing and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        _replace(Path(os.path.realpath(path)), data, existing)
    except BrokenPipeError:
        raise
    except FileNotFoundError:
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}. Create it first.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from None


def _status(file: Path | int) -> os.stat_result | None:
    try:
        return os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    except (OSError, ValueError):
        return None


def _replace(path: Path, data: bytes, existing: os.stat_result | None) -> None:
    draft = path.with_name(f".stepsolve-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if existing:
                draft.chmod(stat.S_IMODE(existing.st_mode))
            file.write(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
