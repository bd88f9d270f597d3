"""Tasks and rewards, for evaluating and training models."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

from . import _core
from ._answers import Answer, answer_text, as_rows, puzzle_of
from ._options import (
    PUZZLE_KEYS,
    Options,
    ReadSpec,
    Rules,
    TaskSpec,
    Unpack,
    as_text,
    is_missing,
    seed_or_fresh,
    spec,
    whole,
    with_known_keys,
)
from ._values import Position, with_python_values

Style = Literal["sentences", "triples", "steps"]


class Task(TypedDict):
    """A puzzle with its prompt, and an optimal solution in the form that the prompt asks for."""

    id: str
    disks: int
    pegs: int
    rules: Rules
    start: Position
    goal: Position
    optimal_moves: int
    proven: bool
    peg_names: str
    prompt: str
    solution: str


def tasks(
    disks: int | Iterable[int] | None = None,
    count: int = 1,
    *,
    seed: int | None = None,
    distance: int | Iterable[int] | None = None,
    exclude: Iterable[Mapping[str, Any] | str] = (),
    style: Style = "sentences",
    **options: Unpack[Options],
) -> list[Task]:
    """`count` distinct, unsolved puzzles for each size in `disks`, and for each `distance`.

    The start and the goal are random unless they are given. `exclude` takes rows or their ids.
    Where fewer exist than were asked for, it gives those, and warns.

    >>> train = tasks(range(3, 6), 10, seed=1)
    >>> test = tasks(range(3, 6), 10, seed=1, exclude=train)
    >>> len({row["id"] for row in train + test})
    60
    """
    if whole("count", count) >= 2**32:
        raise ValueError("count has to be below 2**32")
    sizes = [min(size, 2**32) for size in _ladder("disks", disks)]
    wanted = TaskSpec(
        sizes, _ladder("distance", distance), count, seed_or_fresh(seed), style, _lines(exclude)
    )
    rows, shortfalls = _core.tasks(spec(None, options), wanted)
    for shortfall in shortfalls:
        warnings.warn(shortfall, stacklevel=2)
    return [with_python_values(json.loads(row)) for row in rows]


def _ladder(name: str, given: int | Iterable[int] | None) -> list[int]:
    if given is None:
        return []
    rungs = [whole(name, rung) for rung in (given if isinstance(given, Iterable) else [given])]
    if not rungs:
        raise ValueError(f"{name} is empty")
    return rungs


def _lines(excluded: Iterable[Mapping[str, Any] | str]) -> str:
    if isinstance(excluded, str | Mapping):
        raise TypeError("exclude takes a list of rows, or of their ids")
    rows = as_rows(excluded, bare="id")
    return "\n".join(puzzle_of(row, also=["id"]) for row in rows)


def reward(
    completions: Iterable[Answer],
    *,
    budget: int | None = None,
    threads: int | None = None,
    if_unknown: float | None = None,
    **columns: Any,
) -> list[float]:
    """A float from 0 to 1 for each text or chat: 1 if optimal, over 0.5 for any solution, at most 0.4 else.

    A column states the puzzle of each completion, and a single value that of all. Unknown columns are
    ignored. A distance beyond `budget` raises `LimitError`, unless `if_unknown` gives a reward for that.

    >>> reward(["A->C", "A->B, B->C", "I cannot"], disks=[1, 1, 1], prompts=["", "", ""])
    [1.0, 0.75, 0.0]
    """
    if isinstance(completions, str | bytes | Mapping):
        raise TypeError("reward takes a list of completions")
    texts = [_text(completion) for completion in completions]
    columns = with_known_keys(columns)
    puzzle = {key: _column(key, value, len(texts)) for key, value in columns.items() if key in PUZZLE_KEYS}
    if not puzzle.keys() & {"disks", "start", "from", "goal", "to"}:
        raise TypeError('reward needs the puzzles: pass the columns of the tasks, such as "start" and "goal"')
    rows = [puzzle_of(dict(zip(puzzle, row, strict=True))) for row in zip(*puzzle.values(), strict=True)]
    limits = spec(None, {"threads": threads}, budget)
    rewards = _core.rewards(limits, list(zip(rows, texts, strict=True)), ReadSpec(), if_unknown is not None)
    return [if_unknown if value is None else value for value in rewards]  # type: ignore[misc]


def _text(completion: Any) -> str | bytes:
    """An API gives None for a reply that has no text."""
    if is_missing(completion):
        return "?"
    return answer_text(completion) or as_text(completion)


def _column(name: str, value: Any, length: int) -> list[Any]:
    if isinstance(value, str | Position) or not isinstance(value, Iterable):
        return [value] * length
    column = list(value)
    if len(column) != length:
        raise ValueError(
            f"the column {name!r} has {len(column)} values for {length} completions; "
            "a list is always a column, so write one value for all as text or as a Position"
        )
    return column
