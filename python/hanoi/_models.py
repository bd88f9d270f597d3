"""Tasks and rewards, for evaluating and training models."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

from . import _core
from ._answers import Answer, answer_text, as_rows, puzzle_of, required_text
from ._options import (
    Options,
    ReadSpec,
    Rules,
    TaskSpec,
    Unpack,
    as_text,
    is_missing,
    known_key,
    seed_or_fresh,
    small,
    spec,
    states_puzzle,
    whole,
    with_known_keys,
)
from ._report import Report
from ._values import Position, with_python_values

_KEYS_OF_A_SIZE = ("disks", "start", "from", "goal", "to")

Style = Literal["sentences", "triples", "steps"]


Excluded: TypeAlias = Iterable[Mapping[str, Any] | str] | os.PathLike[str]


class _NextMoves(TypedDict, total=False):
    next_moves: int


class Task(_NextMoves):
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
    next_moves: int | None = None,
    exclude: Excluded = (),
    style: Style = "sentences",
    **options: Unpack[Options],
) -> list[Task]:
    """`count` distinct, unsolved puzzles for each size in `disks`, and for each `distance`.

    The start and the goal are random unless they are given, and then the largest disk moves.
    `next_moves` asks only for so many first moves. `exclude` takes rows, their ids or a file's `Path`,
    and also leaves out their copies: backwards, with other peg names, or with more disks at rest.
    Where fewer exist than were asked for, it gives those, and warns.

    >>> train = tasks(range(3, 6), 10, seed=1)
    >>> test = tasks(range(3, 6), 10, seed=1, exclude=train)
    >>> len({row["id"] for row in train + test})
    60
    """
    if whole("count", count) >= 2**32:
        raise ValueError("count has to be below 2**32")
    sizes = [min(size, 2**32) for size in _ladder("disks", disks)]
    distances, first = _ladder("distance", distance), small("next_moves", next_moves)
    wanted = TaskSpec(sizes, distances, count, seed_or_fresh(seed), style, first, _as_file(exclude))
    rows, shortfalls = _core.tasks(spec(None, options), wanted)
    for shortfall in shortfalls:
        warnings.warn(shortfall, stacklevel=2)
    return [with_python_values(json.loads(row)) for row in rows]


def _ladder(name: str, given: int | Iterable[int] | None) -> list[int]:
    if given is None:
        return []
    steps = [whole(name, step) for step in (given if isinstance(given, Iterable) else [given])]
    if not steps:
        raise ValueError(f"{name} is empty")
    return steps


def _as_file(excluded: Excluded) -> bytes | None:
    if isinstance(excluded, os.PathLike):
        return Path(excluded).read_bytes()
    if isinstance(excluded, str | Mapping):
        raise TypeError("exclude takes a list of rows or of their ids, or a pathlib.Path")
    return "\n".join(puzzle_of(row, also=["id"]) for row in as_rows(excluded, bare="id")).encode() or None


def reward(
    completions: Iterable[Answer],
    *,
    budget: int | None = None,
    threads: int | None = None,
    if_unknown: float | None = None,
    require_tags: bool = True,
    **columns: Any,
) -> list[float | None]:
    """A float from 0 to 1 for each text or chat: 1 if optimal, over 0.5 for any solution, at most 0.4 else.

    A column states the puzzle of each completion, and a single value that of all. Other columns are
    ignored, and a row with no puzzle gets None. With `require_tags`, prose earns nothing unless its answer is
    in an <answer> element. A distance beyond `budget` raises `LimitError`, unless `if_unknown` is given.
    An object that is no text, no list of moves, no chat and no response raises `TypeError`.

    >>> reward(["A->C", "A->B, B->C", "I cannot", "42"], disks=[1, 1, 1, None], prompts=["", "", "", ""])
    [1.0, 0.75, 0.0, None]
    """
    if isinstance(completions, str | bytes | Mapping):
        raise TypeError("reward takes a list of completions")
    texts = [_text(index, completion) for index, completion in enumerate(completions)]
    stated = with_known_keys({key: value for key, value in columns.items() if states_puzzle(key)})
    if not stated.keys() & _KEYS_OF_A_SIZE:
        raise TypeError('reward needs the puzzles: pass the columns of the tasks, such as "start" and "goal"')
    puzzle = {key: _column(key, value, len(texts)) for key, value in stated.items()}
    rows = [dict(zip(puzzle, row, strict=True)) for row in zip(*puzzle.values(), strict=True)]
    lent = [
        None if all(is_missing(row.get(key)) for key in _KEYS_OF_A_SIZE) else (puzzle_of(row), text)
        for row, text in zip(rows, texts, strict=True)
    ]
    limits = spec(None, {"threads": _setting(threads, None)}, _setting(budget, None))
    reading = ReadSpec(require_tags=bool(_setting(require_tags, True)))
    return _core.rewards(limits, lent, reading, _setting(if_unknown, None))


def _setting(value: Any, default: Any) -> Any:
    """TRL passes every column of a data set, so a list is a column that happens to have this name."""
    return default if isinstance(value, Iterable) and not isinstance(value, str) else value


def summarize(
    rows: Iterable[Mapping[str, Any]], by: str | Iterable[str] = "disks", *, budget: int | None = None
) -> list[dict[str, Any]]:
    """Grades rows that have an "answer", and gives each group's counts, and its rate solved.

    `low` and `high` are that rate's 95% Wilson interval, which is wider where puzzles repeat.

    >>> (group,) = summarize([{"disks": 1, "answer": "A->C"}, {"disks": 1, "answer": "A->B"}])
    >>> group["rate"], group["low"], group["high"]
    (0.5, 0.094531, 0.905469)
    """
    columns = [known_key(name) or name for name in ([by] if isinstance(by, str) else by)]
    wanted, rows = [*columns, "answer"], as_rows(rows)
    if any(isinstance(row.get("answer"), Report) for row in rows):
        raise TypeError('summarize takes rows with an "answer", not reports; for a game, pass its log')
    for name in columns:
        if rows and not states_puzzle(name) and not any(name in row for row in rows):
            raise ValueError(f"no row has the column {name!r}")
    lines = (puzzle_of({**row, "answer": answer_text(row.get("answer"))}, wanted) for row in rows)
    figures: list[dict[str, Any]] = json.loads(
        _core.summarize(spec(None, {}, budget), "\n".join(lines), ReadSpec(), columns)
    )
    return figures


def _text(index: int, completion: Any) -> str | bytes:
    """A model may write any text, but an object that holds no reply is the caller's mistake."""
    if is_missing(completion):
        return "?"  # An API gives None for a reply that has no text.
    if isinstance(completion, str | bytes):
        return required_text(completion)
    try:
        text = required_text(as_text(completion) if isinstance(completion, Mapping) else completion)
        _core.require_known_json(text)
    except (TypeError, ValueError) as error:
        raise TypeError(f"completion {index}: {error}") from None
    return text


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
