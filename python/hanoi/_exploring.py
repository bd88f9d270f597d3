"""All solutions, by brute force."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, overload

from . import _core
from ._options import Options, Spec, Unpack, WalkSpec, seed_or_fresh, small, spec
from ._values import Move, named_move

Walk = Literal["strict", "free"]


@dataclass(frozen=True)
class Summary:
    """The totals of a walk."""

    solution_count: int
    states_evaluated: int
    by_length: dict[int, int]


class Exploration(Iterator[list[Move]]):
    """The solutions of a walk, found as they are asked for. Get one from `explore`.

    `seed` repeats a random branch order.
    """

    seed: int | None

    def __init__(self, puzzle: Spec, walk: WalkSpec, given: int = 0) -> None:
        self._puzzle, self._settings, self._walk = puzzle, walk, _core.Walk(puzzle, walk)
        self._given, self.seed = 0, walk.seed
        self._ready: list[list[tuple[int, int, int]]] = []
        for _ in islice(self, given):
            pass

    def __next__(self) -> list[Move]:
        if not self._ready:
            # Reads further ahead the more has been asked for.
            self._ready = self._walk.take(min(1 + self._given // 8, 64))[::-1]
        if not self._ready:
            raise StopIteration
        self._given += 1
        return [named_move(move, self._puzzle.peg_names) for move in self._ready.pop()]

    def __repr__(self) -> str:
        return f"<hanoi.Exploration: {self._given} given so far>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Exploration, (self._puzzle, self._settings, self._given)

    def summary(self) -> Summary:
        """Does the whole walk for its totals alone, which is far faster than iterating."""
        return Summary(*_core.tally(self._puzzle, self._settings))


def explore(
    disks: int | None = None,
    *,
    seek: Literal["lazy", "exhaustive"] = "lazy",
    limit: int | None = None,
    max_steps: int | None = None,
    branch: Literal["standard", "reverse", "random"] = "standard",
    seed: int | None = None,
    walk: Walk | None = None,
    prune: bool = True,
    **options: Unpack[Options],
) -> Exploration:
    """Walks the game tree: to the first solution, to `limit` of them, or with `seek="exhaustive"` to all.

    >>> [len(moves) for moves in explore(3, limit=4)]
    [9, 11, 13, 15]
    >>> explore(4, seek="exhaustive").summary().solution_count
    1872
    """
    settings = WalkSpec(
        walk=walk and str(walk),
        branch=str(branch),
        seed=seed_or_fresh(seed) if seed is not None or branch == "random" else None,
        limit=small("limit", limit),
        max_steps=small("max_steps", max_steps),
        prune=bool(prune),
        seek=str(seek),
    )
    return Exploration(spec(disks, options), settings)


@overload
def count(
    disks: int | None = None,
    *,
    by_length: Literal[False] = False,
    optimal: bool = False,
    walk: Walk | None = None,
    max_states: int | None = None,
    **options: Unpack[Options],
) -> int: ...
@overload
def count(
    disks: int | None = None,
    *,
    by_length: Literal[True],
    walk: Walk | None = None,
    max_states: int | None = None,
    **options: Unpack[Options],
) -> dict[int, int]: ...
def count(
    disks: int | None = None,
    *,
    by_length: bool = False,
    optimal: bool = False,
    walk: Walk | None = None,
    max_states: int | None = None,
    **options: Unpack[Options],
) -> int | dict[int, int]:
    """The number of solutions that repeat no position, in all or `by_length`; or of the `optimal` ones.

    >>> count(5), count(2, by_length=True), count(7, pegs=4, optimal=True)
    (6563711232, {3: 1, 5: 1}, 2468)
    """
    puzzle = spec(disks, options, budget=small("max_states", max_states))
    if not optimal:
        return (_core.count_by_length if by_length else _core.count)(puzzle, WalkSpec(walk and str(walk)))
    if by_length or walk or max_states is not None:
        raise ValueError("optimal goes with none of by_length, walk and max_states")
    return _core.count_optimal(puzzle)
