"""All solutions: walking, counting, jumping to, ranking and sampling them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, overload

from . import _core
from ._answers import Answer, required_text
from ._options import Options, ReadSpec, Spec, Unpack, WalkSpec, seed_or_fresh, small, spec, whole
from ._values import Move, named_move

Walk = Literal["strict", "free"]
Branch = Literal["standard", "reverse", "random"]


@dataclass(frozen=True)
class Summary:
    """The totals of a walk."""

    solution_count: int
    states_evaluated: int
    by_length: dict[int, int]


class Exploration(Iterator[list[Move]]):
    """The solutions of a walk, found as they are asked for. Get one from `explore`.

    `number` is that of the solution last given, in the walk's order. `seed` repeats a sample or a random
    branch order.
    """

    number: int | None
    seed: int | None

    def __init__(self, puzzle: Spec, walk: WalkSpec, given: int = 0) -> None:
        self._puzzle, self._settings, self._walk = puzzle, walk, _core.Walk(puzzle, walk)
        self._given, self.number, self.seed = 0, None, walk.seed
        self._ready: list[tuple[int | None, list[tuple[int, int, int]]]] = []
        for _ in islice(self, given):
            pass

    def __next__(self) -> list[Move]:
        if not self._ready:
            # Reads further ahead the more has been asked for.
            self._ready = self._walk.take(min(1 + self._given // 8, 64))[::-1]
        if not self._ready:
            raise StopIteration
        self._given += 1
        self.number, moves = self._ready.pop()
        return [named_move(move, self._puzzle.peg_names) for move in moves]

    def __repr__(self) -> str:
        return f"<hanoi.Exploration: {self._given} given so far>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Exploration, (self._puzzle, self._settings, self._given)

    def summary(self) -> Summary:
        """Does the whole walk for its totals alone, which is far faster than iterating."""
        states, counts = _core.tally(self._puzzle, self._settings)
        return Summary(sum(count for _, count in counts), states, dict(counts))


def explore(
    disks: int | None = None,
    *,
    seek: Literal["lazy", "exhaustive"] = "lazy",
    limit: int | None = None,
    max_steps: int | None = None,
    branch: Branch = "standard",
    seed: int | None = None,
    walk: Walk | None = None,
    prune: bool = True,
    skip: int | None = None,
    sample: int | None = None,
    length: int | None = None,
    longest: bool = False,
    optimal: bool = False,
    max_states: int | None = None,
    **options: Unpack[Options],
) -> Exploration:
    """Walks the game tree: to the first solution, to `limit` of them, or with `seek="exhaustive"` to all.

    `skip` jumps over so many solutions, and `sample` draws so many uniformly. `length`, `longest` or
    `optimal` keeps to those of one length. `max_states` bounds a walk past the others, where one is needed.

    >>> [len(moves) for moves in explore(6, longest=True)]
    [485]
    >>> [len(moves) for moves in explore(3, limit=4)]
    [9, 11, 13, 15]
    >>> explore(4, seek="exhaustive").summary().solution_count
    1872
    """
    settings = WalkSpec(
        walk=walk and str(walk),
        branch=str(branch),
        seed=seed_or_fresh(seed) if seed is not None or branch == "random" or sample is not None else None,
        limit=small("limit", limit),
        max_steps=small("max_steps", max_steps),
        prune=bool(prune),
        seek=str(seek),
        skip=None if skip is None else whole("skip", skip),
        sample=small("sample", sample),
        length=small("length", length),
        longest=bool(longest),
        optimal=bool(optimal),
    )
    if max_states is not None and (optimal or (not longest and skip is sample is length is None)):
        raise ValueError("max_states goes only with skip, sample, length and longest")
    return Exploration(spec(disks, options, budget=small("max_states", max_states)), settings)


def rank(
    answer: Answer,
    disks: int | None = None,
    *,
    max_steps: int | None = None,
    branch: Branch = "standard",
    seed: int | None = None,
    walk: Walk | None = None,
    optimal: bool = False,
    max_states: int | None = None,
    **options: Unpack[Options],
) -> int:
    """The number that `explore` gives this solution, from 1. It may be in any form that `check` reads.

    A list that is no solution of the walk is a `ValueError` that says where it leaves the walk.

    >>> rank(next(explore(6, skip=10**20)), 6)
    100000000000000000001
    """
    lent = required_text(answer)
    if branch == "random" and seed is None:
        raise ValueError("a rank in a random order needs that order's seed")
    settings = WalkSpec(
        walk=walk and str(walk),
        branch=str(branch),
        seed=None if seed is None else seed_or_fresh(seed),
        max_steps=small("max_steps", max_steps),
        optimal=bool(optimal),
    )
    return _core.rank(
        spec(disks, options, budget=small("max_states", max_states)), settings, lent, ReadSpec()
    )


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
    """The number of solutions of the `walk`, in all or `by_length`; or of the `optimal` ones.

    Under the classic rules the default walk is "strict": no disk moves twice in a row, and a winning move is
    taken at once. `walk="free"` counts every solution that repeats no position.

    >>> count(5), count(2, by_length=True), count(7, pegs=4, optimal=True)
    (6563711232, {3: 1, 5: 1}, 2468)
    """
    puzzle = spec(disks, options, budget=small("max_states", max_states))
    if not optimal:
        return (_core.count_by_length if by_length else _core.count)(puzzle, WalkSpec(walk and str(walk)))
    if by_length or walk or max_states is not None:
        raise ValueError("optimal goes with none of by_length, walk and max_states")
    return _core.count_optimal(puzzle)
