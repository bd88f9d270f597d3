"""Loads a student's program in silence, and prints what a call of theirs prints or returns."""

# ruff: noqa: E402
import sys

# The student's folder comes first here, and may have a file such as types.py.
del sys.path[0]

import os
import types
from collections.abc import Iterable
from typing import Any

program, call = sys.argv[1], sys.argv[3].replace("{n}", sys.argv[2])
sys.path.insert(0, os.path.dirname(program))
sys.argv = [program]
module = sys.modules["submission"] = types.ModuleType("submission")
module.__file__ = program


def load() -> BaseException | None:
    """Its own last lines may fail or exit, after they have defined the function."""
    output = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        with open(program, "rb") as source:
            exec(compile(source.read(), program, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        return error
    finally:
        sys.stdout.flush()
        os.dup2(output, 1)
    return None


class Watched:
    """Standard output, which notes whether it has been used."""

    def __init__(self) -> None:
        self.stream, self.has_text = sys.stdout, False

    def write(self, text: str) -> int:
        self.has_text |= bool(text.strip())
        return self.stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


sys.stdout = watched = Watched()
failure, watched.has_text = load(), False
try:
    result = eval(call, vars(module))
except NameError as error:
    if isinstance(failure, Exception):
        raise failure from None
    if getattr(error, "name", None) in compile(call.strip(), "<call>", "eval").co_names:
        sys.exit(f"NameError: {error.name} is called, but the program does not define it")
    sys.exit(f"NameError: {error}; the part under if __name__ == '__main__' is not run here")
moves = [result] if isinstance(result, str) else list(result) if isinstance(result, Iterable) else []
if moves and not watched.has_text:
    print(moves if isinstance(moves[0], (list, tuple)) else "\n".join(map(str, moves)))
