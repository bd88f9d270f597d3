"""Grading answers, and making puzzles to ask."""

from __future__ import annotations

import copy
import json
import math
import secrets
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from . import _core
from ._options import Options, as_text, spec, whole
from ._values import Position, integer

if TYPE_CHECKING:
    from typing_extensions import Unpack

Answer: TypeAlias = str | bytes | Iterable[Any]

_OPTIONAL_KEYS = ("id", "extra", "violations", "own_moves", "auto_moves", "hints", "undos", "restarts")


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
    rules: str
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
    id: Any
    extra: dict[str, Any] | None

    def __init__(self, fields: dict[str, Any], text: str | None = None) -> None:
        self._fields, self._text = fields, text
        vars(self).update(dict.fromkeys(_OPTIONAL_KEYS), **_with_python_values(fields))

    def to_dict(self) -> dict[str, Any]:
        """The report exactly as the command line gives it in JSON."""
        return copy.deepcopy(self._fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self._fields == other._fields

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
    rules: str
    start: Position
    goal: Position
    optimal_moves: int
    proven: bool


def _with_python_values(fields: dict[str, Any]) -> Any:
    converters: dict[str, Any] = {
        "start": Position,
        "goal": Position,
        "position": Position,
        "optimal_moves": integer,
        "remaining": integer,
    }
    return {
        key: converters[key](value) if key in converters and value is not None else value
        for key, value in fields.items()
    }


def _encoded(value: object) -> bytes:
    return value if isinstance(value, bytes) else as_text(value).encode(errors="replace")


def check(
    answer: Answer,
    disks: int | None = None,
    *,
    strict: bool = False,
    keep_going: bool = False,
    budget: int | None = None,
    **options: Unpack[Options],
) -> Report:
    """Grades text in any form that `hanoi check` reads, or a list of moves.

    A wrong answer is a verdict, not an exception. `budget` bounds each search for a distance, in positions.

    >>> check("Move disk1 from Peg 1 to Peg 3", disks=1).verdict
    'solved'
    >>> check([(1, "A", "C"), (2, "A", "C")], disks=2).error["reason"]
    'larger-on-smaller'
    """
    if not isinstance(answer, Iterable) or isinstance(answer, Mapping):
        raise TypeError(f"an answer is text or a list of moves, not {type(answer).__name__}")
    # ASCII is lent as it is. Other text may hold half a character, which UTF-8 cannot.
    lent = answer if isinstance(answer, str) and answer.isascii() else _encoded(answer)
    fields, text = _core.check(spec(disks, options, budget, refuse=["memory"]), lent, strict, keep_going)
    return Report(json.loads(fields), text)


def check_many(
    rows: Iterable[Mapping[str, Any] | Answer],
    disks: int | None = None,
    *,
    strict: bool = False,
    keep_going: bool = False,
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
    lines = b"\n".join(_encoded(_row(row)) for row in rows)
    results = _core.check_batch(spec(disks, options, budget, refuse=["memory"]), lines, strict, keep_going)
    return [Report(json.loads(line)) for line in results.splitlines()]


def _row(row: object) -> dict[str, Any]:
    """JSON has no NaN, which is how pandas says that a value is missing."""
    members = row if isinstance(row, Mapping) else {"answer": row}
    return {
        key: None if isinstance(value, float) and not math.isfinite(value) else value
        for key, value in members.items()
    }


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
    seed = secrets.randbits(64) if seed is None else whole("seed", seed)
    if seed >= 2**64:
        raise ValueError("seed has to be below 2**64")
    puzzle = spec(disks, options, refuse=["start", "goal"] if random_goal else ["start"])
    rows = _core.generate(
        puzzle,
        whole("count", count),
        seed,
        None if distance is None else whole("distance", distance),
        random_goal,
    )
    return [_with_python_values(json.loads(row)) for row in rows]
