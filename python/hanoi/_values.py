"""Moves and positions."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from . import _core
from ._options import Spec, as_text


class Move(NamedTuple):
    """One move. Disk 1 is the smallest. Pegs are letters, or numbers or own names with `peg_names`."""

    disk: int
    source: str | int
    target: str | int

    def __str__(self) -> str:
        return f"Move disk {self.disk} from {self.source} to {self.target}"


@lru_cache(maxsize=4096)
def named_move(raw: tuple[int, int, int], peg_names: str | None) -> Move:
    disk, source, target = raw
    labels = _core.peg_labels(peg_names)
    return Move(disk, labels[source], labels[target])


class Position(list[list[int]]):
    """The disks on each peg, bottom first. It is a list of lists that draws itself in a notebook.

    >>> position = Position("14-x-23")
    >>> position == [[4, 1], [], [3, 2]], str(position)
    (True, 'xx14-xxxx-xx23')
    """

    def __init__(self, stacks: str | Sequence[Sequence[int]]) -> None:
        super().__init__(json.loads(_core.position(as_text(stacks))[0]))

    @classmethod
    def _trusted(cls, stacks: list[list[int]]) -> Position:
        """For stacks from the core, which need no second reading."""
        position = cls.__new__(cls)
        position.extend(stacks)
        return position

    def __str__(self) -> str:
        return _core.position(as_text(self))[1]

    def __repr__(self) -> str:
        return f"Position({list(self)})"

    def _repr_svg_(self) -> str | None:
        try:
            return _core.still(Spec(start=as_text(self)))
        except ValueError:
            # Too tall to draw, so the notebook shows the text.
            return None


def integer(value: int | str) -> int:
    """JSON holds integers above 2^53 as strings."""
    return _core.parse_int(value) if isinstance(value, str) else value


def with_python_values(fields: dict[str, Any]) -> Any:
    for keys, convert in (
        (("start", "goal", "position"), Position._trusted),
        (("optimal_moves", "remaining"), integer),
    ):
        fields.update({key: convert(fields[key]) for key in keys if fields.get(key) is not None})
    return fields


def safe_repr(value: object) -> str:
    """Python refuses to write very long integers."""
    return f"about 2**{value.bit_length()}" if isinstance(value, int) and value >= 10**30 else repr(value)
