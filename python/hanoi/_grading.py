"""Grading answers, and making puzzles to ask."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

from . import _core
from ._answers import Answer, answer_text, as_rows, puzzle_of, required_text
from ._names import Form
from ._options import (
    Options,
    ReadSpec,
    Rules,
    Sized,
    Unpack,
    is_missing,
    known_key,
    seed_or_fresh,
    small,
    spec,
    whole,
    with_known_keys,
)
from ._report import Report
from ._values import Position, with_python_values


class Row(TypedDict):
    """A random puzzle. With an "answer" added, `check_many` grades it."""

    id: int
    disks: int
    pegs: int
    rules: Rules
    start: Position
    goal: Position
    optimal_moves: int
    proven: bool


def _reading(
    strict: bool,
    keep_going: bool,
    attempts: bool,
    read_as: str | None,
    template: str | None,
    disks_from: int | None,
    next_moves: int | None,
) -> ReadSpec:
    for name, text in (("read_as", read_as), ("template", template)):
        if not isinstance(text, str | None):
            raise TypeError(f"{name} has to be a string, not {type(text).__name__}")
    if disks_from not in (None, 0, 1):
        raise ValueError("disks_from has to be 0 or 1")
    first_disk = small("disks_from", disks_from)
    wanted = None if is_missing(next_moves) else small("next_moves", next_moves)
    return ReadSpec(bool(strict), bool(keep_going), bool(attempts), read_as, template, first_disk, wanted)


def check(
    answer: Answer,
    disks: Sized = None,
    *,
    strict: bool = False,
    keep_going: bool = False,
    attempts: bool = False,
    read_as: Form | None = None,
    template: str | None = None,
    disks_from: Literal[0, 1] | None = None,
    next_moves: int | None = None,
    budget: int | None = None,
    **options: Unpack[Options],
) -> Report:
    """Grades text in any form that `hanoi check` reads: also from an open file, a chat or an SDK's response.

    Or it grades a list of moves or of `Position`s, or a data frame of moves.

    A wrong answer is a verdict, not an exception. `budget` bounds each search for a distance, in positions.
    With `next_moves`, the answer has to be just so many first moves of a shortest solution.

    >>> check("Move disk1 from Peg 1 to Peg 3", disks=1).verdict
    'solved'
    >>> check([(1, "A", "C"), (2, "A", "C")], disks=2).error["reason"]
    'larger-on-smaller'
    >>> [attempt["verdict"] for attempt in check("<think>A->B</think>A->C", 1, attempts=True).attempts]
    ['wrong-peg', 'solved']
    """
    if next_moves is None and isinstance(disks, Mapping):
        next_moves = with_known_keys(disks).get("next_moves")
    lent = required_text(answer)
    puzzle = spec(disks, options, budget, refuse=["memory"])
    reading = _reading(strict, keep_going, attempts, read_as, template, disks_from, next_moves)
    return Report(*_core.check(puzzle, lent, reading))


def check_many(
    rows: Iterable[Mapping[str, Any] | Answer],
    disks: int | None = None,
    *,
    strict: bool = False,
    keep_going: bool = False,
    attempts: bool = False,
    read_as: Form | None = None,
    template: str | None = None,
    disks_from: Literal[0, 1] | None = None,
    next_moves: int | None = None,
    budget: int | None = None,
    **options: Unpack[Options],
) -> list[Report]:
    """Grades many answers on all cores, in order.

    Each is an answer, or a row as `hanoi check --batch` takes it, for which the options are defaults.
    A data frame gives its rows. A bad row gets the verdict "invalid".

    >>> [report.verdict for report in check_many(["A->C", {"answer": "A->B", "goal": "B"}, {}], disks=1)]
    ['solved', 'solved', 'invalid']
    """
    mappings = as_rows(rows)
    lent = [(puzzle_of(row), answer_text(row.get("answer"))) for row in mappings]
    defaults = spec(disks, options, budget, refuse=["memory"])
    reading = _reading(strict, keep_going, attempts, read_as, template, disks_from, next_moves)
    results = _core.check_rows(defaults, lent, reading)
    return [Report(result, None, _carried(row)) for result, row in zip(results, mappings, strict=True)]


def _carried(row: Mapping[str, Any]) -> dict[str, Any]:
    extra = {key: row[key] for key in row if known_key(key) is None}
    return {"id": row.get("id"), "extra": extra}


def generate(
    disks: int | None = None,
    count: int = 1,
    *,
    seed: int | None = None,
    distance: int | None = None,
    random_goal: bool = False,
    **options: Unpack[Options],
) -> list[Row]:
    """Puzzles with uniformly random starts and their exact distance, as `hanoi generate` draws them.

    They are drawn independently, and it warns if some repeat or are solved already.

    >>> [row["optimal_moves"] for row in generate(30, count=2, seed=1, distance=99)]
    [99, 99]
    """
    if whole("count", count) >= 2**32:
        raise ValueError("count has to be below 2**32")
    puzzle = spec(disks, options, refuse=["start", "goal"] if random_goal else ["start"])
    rows, remark = _core.generate(
        puzzle,
        count,
        seed_or_fresh(seed),
        None if distance is None else whole("distance", distance),
        bool(random_goal),
    )
    if remark:
        warnings.warn(f"{remark}; hanoi.tasks draws distinct, unsolved ones", stacklevel=2)
    return [with_python_values(json.loads(row)) for row in rows]
