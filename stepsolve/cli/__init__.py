"""The `stepsolve` command."""

import gc
import io
import os
import sys

from stepsolve.errors import StepsolveError


def main() -> None:
    gc.disable()  # a run is short and makes few cycles, while collecting slows SymPy's import by a fifth
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        from stepsolve.cli.commands import app

        app(prog_name="stepsolve")
    except StepsolveError as error:
        from stepsolve.writers.text import tame

        print("\n".join(map(tame, f"stepsolve: {error}".split("\n"))), file=sys.stderr)
        sys.exit(error.exit_status)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    finally:
        gc.freeze()  # spares the last collection, at exit
