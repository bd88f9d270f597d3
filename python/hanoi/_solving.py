"""Shortest solutions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from . import _core
from ._options import Options, PositionLike, Sized, Spec, Unpack, spec, whole
from ._values import Move, Position, named_move, safe_repr


class Solution(Iterator[Move]):
    """The moves of a shortest solution, made as they are asked for. Get one from `solve`.

    `length` is the number of moves in the whole solution; `proven` says whether that is proven the least.
    """

    length: int
    proven: bool

    def __init__(self, puzzle: Spec, skip: int, end: int | None) -> None:
        self._cursor, self.length, self.proven = _core.solve(puzzle, skip)
        self._puzzle, self._step, self._end = puzzle, skip, end
        self._ready: list[tuple[int, int, int]] = []

    def __next__(self) -> Move:
        if not self._ready:
            self._ready = self._cursor.take(256)[::-1]
        if not self._ready or self._step == self._end:
            raise StopIteration
        self._step += 1
        return named_move(self._ready.pop(), self._puzzle.peg_names)

    def __repr__(self) -> str:
        return (
            f"<hanoi.Solution of {safe_repr(self.length)} moves{'' if self.proven else ', presumed optimal'}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._puzzle, self._step, self._end)


def _fields_repr(self: object) -> str:
    fields = ", ".join(f"{name}={safe_repr(value)}" for name, value in vars(self).items())
    return f"{type(self).__name__}({fields})"


@dataclass(frozen=True)
class Hint:
    """The best move (None at the goal) and the moves that remain with it.

    `on_path_at` says after how many moves the optimal solution from a tower on A passes the position. It is
    None off that path, and unless the goal is a tower on three classic pegs. `because` says why the move is
    best, unless only a search knows.
    """

    move: Move | None
    remaining: int
    proven: bool
    on_path_at: int | None
    because: str | None = None

    __repr__ = _fields_repr


@dataclass(frozen=True)
class Step:
    """One move of a solution (None at step 0), and the position after it."""

    step: int
    move: Move | None
    position: Position

    __repr__ = _fields_repr


@dataclass(frozen=True)
class Survey:
    """The number of positions at each distance, the greatest distance, the largest layer and the total."""

    layers: list[int]
    eccentricity: int
    width: int
    states: int
    farthest: list[Position] | None = None


def solve(
    disks: Sized = None, *, skip: int = 0, limit: int | None = None, **options: Unpack[Options]
) -> Solution:
    """A lazy iterator over a shortest solution. `skip` jumps over moves, and `limit` stops after so many.

    >>> [tuple(move) for move in solve(2)]
    [(1, 'A', 'B'), (2, 'A', 'C'), (1, 'B', 'C')]
    """
    skip = whole("skip", skip)
    return Solution(spec(disks, options), skip, None if limit is None else skip + whole("limit", limit))


def distance(disks: Sized = None, **options: Unpack[Options]) -> int:
    """The least number of moves; for a tall tower on five or more pegs presumed so, as `solve` tells.

    >>> distance(100) == 2**100 - 1, distance(start="ABB", goal="BAA")
    (True, 5)
    """
    return _core.distance(spec(disks, options), False)[0]


def next_move(
    position: PositionLike | None = None, disks: int | None = None, **options: Unpack[Options]
) -> Hint:
    """The best move from any position.

    >>> print(next_move([[4, 1], [], [3, 2]]).move)
    Move disk 1 from A to B
    """
    if position is not None and options.setdefault("start", position) is not position:
        raise TypeError("give the position or start, not both")
    puzzle = spec(disks, options)
    move, remaining, proven, on_path_at, because = _core.next_move(puzzle)
    return Hint(move and named_move(move, puzzle.peg_names), remaining, proven, on_path_at, because)


def at(disks: int | None = None, step: int | None = None, **options: Unpack[Options]) -> Step:
    """Move number `step` of the solution, counted from 1, and the position after it. It jumps there.

    >>> at(64, step=2**63).move
    Move(disk=64, source='A', target='C')
    """
    if step is None:
        raise TypeError("at() needs a step")
    puzzle, step = spec(disks, options), whole("step", step)
    move, position = _core.at(puzzle, step)
    return Step(step, move and named_move(move, puzzle.peg_names), Position(position))


def survey(disks: int | None = None, *, farthest: bool = False, **options: Unpack[Options]) -> Survey:
    """How many positions lie at each distance from the start.

    >>> survey(8, pegs=4).eccentricity, survey(1, farthest=True).farthest
    (33, [Position([[], [1], []]), Position([[], [], [1]])])
    """
    layers, positions = _core.survey(spec(disks, options, refuse=["goal"]), bool(farthest))
    listed = [Position(position) for position in positions] if farthest else None
    return Survey(layers, len(layers) - 1, max(layers), sum(layers), listed)
