"""Grading answers, and making puzzles to ask."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict

from . import _core
from ._options import Options, ReadSpec, Rules, Unpack, as_text, seed_or_fresh, small, spec, whole
from ._values import Position, integer

Answer: TypeAlias = str | bytes | Iterable[Any]
Form: TypeAlias = Literal[
    "sentences", "short", "list", "table", "positions", "boards", "template", "pddl", "log"
]

_PUZZLE_KEYS = frozenset({"disks", "pegs", "rules", "start", "from", "goal", "to", "peg_names", "disks_from"})
_OPTIONAL_KEYS = (
    "id",
    "extra",
    "violations",
    "own_moves",
    "auto_moves",
    "hints",
    "undos",
    "restarts",
    "attempts",
)


class Report:
    """The verdict on a move list. Its attributes are the keys of `hanoi check --json`.

    For the verdict "invalid" of a bad row, all but `error`, `id` and `extra` are None or False.
    """

    verdict: Literal["solved", "wrong-peg", "unfinished", "illegal", "unreadable", "invalid"]
    optimal: bool | None
    proven: bool
    moves: int
    legal_moves: int
    optimal_moves: int | None
    remaining: int | None
    first_mistake: int | None
    analysis_complete: bool
    error: dict[str, Any] | None
    rules: Rules
    start: Position
    goal: Position
    position: Position
    read_as: dict[str, Any]
    violations: int | None
    own_moves: int | None
    auto_moves: int | None
    hints: int | None
    undos: int | None
    restarts: int | None
    attempts: list[dict[str, Any]] | None
    id: Any
    extra: dict[str, Any] | None

    def __init__(self, as_json: str, text: str | None = None, carried: dict[str, Any] | None = None) -> None:
        self._json, self._text, self._carried = as_json, text, carried or {}
        vars(self).update(dict.fromkeys(_OPTIONAL_KEYS), **_with_python_values(self.to_dict()))

    def to_dict(self) -> dict[str, Any]:
        """The command line's JSON, with a row's `id` and `extra` as they were given."""
        return {**json.loads(self._json), **self._carried}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and (self._json, self._carried) == (other._json, other._carried)

    def __reduce__(self) -> tuple[Any, ...]:
        return Report, (self._json, self._text, self._carried)

    def __repr__(self) -> str:
        reason = f", reason={self.error['reason']!r}" if self.error else ""
        counts = f"moves={self.moves}, legal_moves={self.legal_moves}"
        return f"Report(verdict={self.verdict!r}{reason}, optimal={self.optimal}, {counts})"

    def __str__(self) -> str:
        return self._text.rstrip() if self._text else repr(self)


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


def _with_python_values(fields: dict[str, Any]) -> Any:
    for keys, convert in (
        (("start", "goal", "position"), Position._trusted),
        (("optimal_moves", "remaining"), integer),
    ):
        fields.update({key: convert(fields[key]) for key in keys if fields.get(key) is not None})
    return fields


def _lent(answer: object) -> str | bytes | None:
    """What the core can borrow, or None for something that is no answer."""
    if isinstance(answer, Mapping) or not isinstance(answer, Iterable):
        return None
    if isinstance(answer, bytes):
        return answer
    if isinstance(answer, list | tuple) and answer and isinstance(answer[0], Position):
        answer = "\n".join(map(as_text, answer))
    text = as_text(answer)
    # ASCII is lent as it is. Other text may hold half a character, which UTF-8 cannot.
    return text if text.isascii() else text.encode(errors="replace")


def _reading(
    strict: bool,
    keep_going: bool,
    attempts: bool,
    read_as: str | None,
    template: str | None,
    disks_from: int | None,
) -> ReadSpec:
    for name, text in (("read_as", read_as), ("template", template)):
        if not isinstance(text, str | None):
            raise TypeError(f"{name} has to be a string, not {type(text).__name__}")
    if disks_from not in (None, 0, 1):
        raise ValueError("disks_from has to be 0 or 1")
    first_disk = small("disks_from", disks_from)
    return ReadSpec(bool(strict), bool(keep_going), bool(attempts), read_as, template, first_disk)


def check(
    answer: Answer,
    disks: int | None = None,
    *,
    strict: bool = False,
    keep_going: bool = False,
    attempts: bool = False,
    read_as: Form | None = None,
    template: str | None = None,
    disks_from: Literal[0, 1] | None = None,
    budget: int | None = None,
    **options: Unpack[Options],
) -> Report:
    """Grades text in any form that `hanoi check` reads, or a list of moves or of `Position`s.

    A wrong answer is a verdict, not an exception. `budget` bounds each search for a distance, in positions.

    >>> check("Move disk1 from Peg 1 to Peg 3", disks=1).verdict
    'solved'
    >>> check([(1, "A", "C"), (2, "A", "C")], disks=2).error["reason"]
    'larger-on-smaller'
    >>> [attempt["verdict"] for attempt in check("<think>A->B</think>A->C", 1, attempts=True).attempts]
    ['wrong-peg', 'solved']
    """
    lent = _lent(answer)
    if lent is None:
        raise TypeError(f"an answer is text or a list of moves, not {type(answer).__name__}")
    puzzle = spec(disks, options, budget, refuse=["memory"])
    reading = _reading(strict, keep_going, attempts, read_as, template, disks_from)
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
    budget: int | None = None,
    **options: Unpack[Options],
) -> list[Report]:
    """Grades many answers on all cores, in order.

    Each is an answer, or a row as `hanoi check --batch` takes it, for which the options are defaults.
    A bad row gets the verdict "invalid".

    >>> [report.verdict for report in check_many(["A->C", {"answer": "A->B", "goal": "B"}, {}], disks=1)]
    ['solved', 'solved', 'invalid']
    """
    if isinstance(rows, str | bytes | Mapping):
        raise TypeError("check_many takes several answers or rows; for one, there is check")
    mappings = [row if isinstance(row, Mapping) else {"answer": row} for row in rows]
    lent = [(_puzzle_of(row), _lent(row.get("answer"))) for row in mappings]
    defaults = spec(disks, options, budget, refuse=["memory"])
    reading = _reading(strict, keep_going, attempts, read_as, template, disks_from)
    results = _core.check_rows(defaults, lent, reading)
    return [Report(result, None, _carried(row)) for result, row in zip(results, mappings, strict=True)]


def _puzzle_of(row: Mapping[str, Any]) -> str:
    """As JSON, without NaN, which is how pandas says that a value is missing."""
    stated = {key: row[key] for key in row if key in _PUZZLE_KEYS}
    text = as_text(
        {key: value for key, value in stated.items() if not (isinstance(value, float) and math.isnan(value))}
    )
    return text.encode(errors="replace").decode()


def _carried(row: Mapping[str, Any]) -> dict[str, Any]:
    extra = {key: row[key] for key in row if key not in _PUZZLE_KEYS and key not in ("id", "answer")}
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

    >>> [row["optimal_moves"] for row in generate(30, count=2, seed=1, distance=99)]
    [99, 99]
    """
    if whole("count", count) >= 2**32:
        raise ValueError("count has to be below 2**32")
    puzzle = spec(disks, options, refuse=["start", "goal"] if random_goal else ["start"])
    rows = _core.generate(
        puzzle,
        count,
        seed_or_fresh(seed),
        None if distance is None else whole("distance", distance),
        bool(random_goal),
    )
    return [_with_python_values(json.loads(row)) for row in rows]
