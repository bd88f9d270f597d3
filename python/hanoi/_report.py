"""The verdict on a move list."""

from __future__ import annotations

import json
from typing import Any, TypedDict

from ._names import Diagnosis, Form, Numbering, Reason, Verdict
from ._options import Rules
from ._values import Move, Position, with_python_values


class Fault(TypedDict):
    """Why a list is illegal or unreadable, or a row invalid. Moves and lines count from 1."""

    move: int | None
    line: int | None
    message: str
    reason: Reason
    text: str | None


class Mention(TypedDict):
    """Something that looks like a move, and was not played."""

    line: int
    text: str
    why: str


class Skipped(TypedDict):
    """How many mentions were not played, and up to 16 of them."""

    count: int
    first: list[Mention]


class ReadAs(TypedDict):
    """What was read, and how."""

    form: Form | None
    peg_names: str | None
    peg_names_from: Numbering | None
    lines: list[int] | None
    move_lines: list[list[int]]
    lists_found: int
    truncated: bool
    cut_off: bool
    in_answer_element: bool
    leading_steps: bool
    skipped: Skipped


class Attempt(TypedDict):
    """One list of moves that the writer meant as a solution."""

    lines: list[int]
    offset: int
    in_thinking: bool
    is_answer: bool
    verdict: Verdict
    moves: int
    legal_moves: int


_OPTIONAL_KEYS = ("id", "extra", "violations", "own_moves", "auto_moves", "hints", "undos", "restarts")


class Report:
    """The verdict on a move list. Its attributes are the keys of `hanoi check --json`.

    For the verdict "invalid" of a bad row, all but `error`, `feedback`, `id` and `extra` are None or False.
    """

    verdict: Verdict
    optimal: bool | None
    proven: bool
    moves: int
    legal_moves: int
    optimal_moves: int | None
    remaining: int | None
    first_mistake: int | None
    analysis_complete: bool
    error: Fault | None
    rules: Rules
    start: Position
    goal: Position
    position: Position
    read_as: ReadAs
    violations: int | None
    own_moves: int | None
    auto_moves: int | None
    hints: int | None
    undos: int | None
    restarts: int | None
    id: Any
    extra: dict[str, Any] | None

    def __init__(self, as_json: str, text: str | None = None, carried: dict[str, Any] | None = None) -> None:
        self._json, self._text, self._carried = as_json, text, carried or {}
        vars(self).update(dict.fromkeys(_OPTIONAL_KEYS), **with_python_values(self.to_dict()))

    @property
    def attempts(self) -> list[Attempt] | None:
        """Every attempt of the reply, if they were asked for."""
        return vars(self).get("attempts")

    @property
    def better_move(self) -> Move | None:
        """The move that should have been made at `first_mistake`."""
        move = vars(self).get("better_move")
        return Move(move["disk"], move["from"], move["to"]) if move else None

    @property
    def diagnosis(self) -> Diagnosis | None:
        """The bug that explains the list, if a known one does."""
        return vars(self).get("diagnosis")

    @property
    def feedback(self) -> str:
        """One or two sentences for the list's author."""
        return str(vars(self).get("feedback", ""))

    @property
    def like(self) -> str | None:
        """The recursion that prints the same, in pseudo-code with its wrong lines marked."""
        return vars(self).get("like")

    @property
    def false_position(self) -> Fault | None:
        """The first position that is stated between the moves and is false."""
        return vars(self).get("false_position")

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
