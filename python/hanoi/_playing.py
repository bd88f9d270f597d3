"""The rules, one move at a time."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from . import _core
from ._options import Options, PositionLike, Spec, Unpack, small, spec
from ._values import Move, Position, named_move

_NOT_FOR_ONE_MOVE = ["start", "goal", "memory", "threads"]


def legal_moves(position: PositionLike, disks: int | None = None, **options: Unpack[Options]) -> list[Move]:
    """The moves that the rules allow, by source peg and then by target peg.

    >>> [tuple(move) for move in legal_moves("2-1-x")]
    [(2, 'A', 'C'), (1, 'B', 'A'), (1, 'B', 'C')]
    """
    puzzle = _starting_at(position, disks, options)
    return [named_move(move, puzzle.peg_names) for move in _core.legal_moves(puzzle)]


def play(
    position: PositionLike, move: Sequence[str | int], disks: int | None = None, **options: Unpack[Options]
) -> Position:
    """The position after a `Move`, or after a pair of source and target. An illegal one is a `ValueError`.

    >>> play("12-x-x", ("A", "C"))
    Position([[2], [], [1]])
    """
    if isinstance(move, str | bytes) or not isinstance(move, Sequence) or len(move) not in (2, 3):
        raise TypeError("a move is (disk, source, target) or (source, target)")
    disk = small("the disk", move[0]) if len(move) == 3 else None  # type: ignore[arg-type]
    after = _core.play(_starting_at(position, disks, options), disk, str(move[-2]), str(move[-1]))
    return Position._trusted(json.loads(after))


def positions(disks: int, pegs: int | None = None) -> Iterator[Position]:
    """Every position, made as it is asked for. The smallest disk changes its peg most often.

    >>> [str(position) for position in positions(1)], sum(1 for _ in positions(3, pegs=4))
    (['1-x-x', 'x-1-x', 'x-x-1'], 64)
    """
    remaining = _core.Positions(spec(disks, {"pegs": pegs}))
    return (Position._trusted(json.loads(stacks)) for stacks in iter(remaining.take, None))


def _starting_at(position: PositionLike, disks: int | None, options: Options) -> Spec:
    spec(disks, options, refuse=_NOT_FOR_ONE_MOVE)
    return spec(disks, {**options, "start": position})
