"""Inspect tasks and their scorers: `inspect eval hanoi/tower --model …`, or `hanoi/play` with tools."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Metric, Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver
from inspect_ai.tool import Tool, ToolDef

import hanoi

from ._models import Style

_SCORES = ("solved", "optimal", "reward", "cut_off")
_REMINDER = "The puzzle is not solved yet. Make each move with the tool `move`."
_MOST_REMINDERS_IN_A_ROW = 3


@task
def tower(
    disks: int | Iterable[int] = (3, 4, 5, 6),
    count: int = 10,
    seed: int = 0,
    style: Style = "sentences",
    pegs: int | None = None,
    rules: str | list[str] | None = None,
    distance: int | Iterable[int] | None = None,
    start: str | list[str] | None = None,
    goal: str | list[str] | None = None,
    next_moves: int | None = None,
    exclude: str | list[Any] | None = None,
) -> Task:
    """One reply for each puzzle. The arguments are those of `hanoi.tasks`, and `exclude` may name a file."""
    options = {"pegs": pegs, "rules": rules, "start": start, "goal": goal}
    rows = _rows(disks, count, distance, exclude, seed=seed, style=style, next_moves=next_moves, **options)
    samples = MemoryDataset([as_sample(row) for row in rows], name="hanoi")
    return Task(samples, solver=generate(), scorer=graded(), metrics=_by_size())


@task
def play(
    disks: int | Iterable[int] = (3, 4, 5, 6),
    count: int = 10,
    seed: int = 0,
    pegs: int | None = None,
    rules: str | list[str] | None = None,
    distance: int | Iterable[int] | None = None,
    start: str | list[str] | None = None,
    goal: str | list[str] | None = None,
    max_calls: int | None = None,
    exclude: str | list[Any] | None = None,
) -> Task:
    """The same puzzles, played move by move with `hanoi.Tools`."""
    rows = _rows(disks, count, distance, exclude, seed=seed, pegs=pegs, rules=rules, start=start, goal=goal)
    samples = [as_sample({**row, "prompt": hanoi.Tools(row, max_calls=max_calls).prompt}) for row in rows]
    return Task(
        MemoryDataset(samples, name="hanoi"),
        solver=with_tools(max_calls),
        scorer=played(),
        metrics=_by_size(),
    )


def _rows(disks: Any, count: int, distance: Any, exclude: Any, **options: Any) -> list[hanoi.Task]:
    """Inspect's command splits `-T disks=3,4` at the commas, and leaves the parts as text."""
    disks, distance = (
        [int(part) for part in one] if isinstance(one, list) else one for one in (disks, distance)
    )
    options = {key: ",".join(map(str, one)) if isinstance(one, list) else one for key, one in options.items()}
    has_one_puzzle = options["start"] is not None and options["goal"] is not None
    excluded = Path(exclude) if isinstance(exclude, str) else exclude or ()
    return hanoi.tasks(disks, 1 if has_one_puzzle else count, distance=distance, exclude=excluded, **options)


def _by_size() -> dict[str, list[Metric]]:
    each_size = grouped(mean(), "disks", all=False, name_template="{group_name} disks")
    return {name: [mean(), stderr(), each_size] for name in _SCORES}


def as_sample(row: hanoi.Task) -> Sample:
    puzzle = {key: value for key, value in row.items() if key not in ("id", "prompt", "solution")}
    # Inspect's log has no room for a larger number.
    if row.get("optimal_moves", 0) > 2**53:
        puzzle["optimal_moves"] = None
    return Sample(row["prompt"], target=row["solution"], id=row["id"], metadata=puzzle)


@solver
def with_tools(max_calls: int | None = None) -> Solver:
    """Lets the model play, until the episode is over. A turn with no call gets a reminder."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        tools = hanoi.Tools(state.metadata, max_calls=max_calls)
        state.tools = _as_inspect_tools(tools)
        reminders = 0
        try:
            # A call with wrong arguments never reaches the game, so the turns are counted too.
            for _ in range(tools.max_calls):
                state = await generate(state, tool_calls="single")
                reminders = 0 if state.output.message.tool_calls else reminders + 1
                if tools.is_over or state.completed or reminders > _MOST_REMINDERS_IN_A_ROW:
                    break
                if reminders:
                    state.messages.append(ChatMessageUser(content=_REMINDER))
        finally:
            # Inspect's own limits end a solver with an exception, and then score it.
            state.store.set("hanoi", {"log": tools.log, "reward": tools.reward()})
        return state

    return solve


def _as_inspect_tools(tools: hanoi.Tools) -> list[Tool]:
    async def look() -> str:
        return tools.look()

    async def move(source: str, target: str) -> str:
        return tools.move(source, target)

    async def undo() -> str:
        return tools.undo()

    for function in (look, move, undo):
        function.__doc__ = getattr(tools, function.__name__).__doc__
    return [ToolDef(function, parallel=False).as_tool() for function in (look, move, undo)]


@scorer(metrics={name: [mean(), stderr()] for name in _SCORES})
def graded() -> Scorer:
    """Grades the reply against the puzzle in the sample's metadata."""

    async def score(state: TaskState, target: Target) -> Score:
        reply = state.output.completion
        (report,) = hanoi.check_many(
            [{**state.metadata, "answer": reply, "stop_reason": _stop_reason(state)}]
        )
        columns: dict[str, Any] = {key: [value] for key, value in state.metadata.items()}
        reward = hanoi.reward([reply], **columns)[0] or 0.0
        is_cut_off = bool(report.read_as and report.read_as["cut_off"])
        return _score(report, reward, bool(report.optimal), is_cut_off)

    return score


@scorer(metrics={name: [mean(), stderr()] for name in _SCORES})
def played() -> Scorer:
    """Grades the game of `with_tools`. A move that was refused or taken back counts against it."""

    async def score(state: TaskState, target: Target) -> Score:
        game = state.store.get("hanoi")
        # The core alone knows which reasons mean a cut-off.
        (last_turn,) = hanoi.check_many([{"disks": 1, "answer": "", "stop_reason": _stop_reason(state)}])
        report = hanoi.check(game["log"])
        is_cut_off = report.verdict != "solved" and last_turn.read_as["cut_off"]
        return _score(report, game["reward"], game["reward"] == 1, is_cut_off)

    return score


def _stop_reason(state: TaskState) -> str | None:
    return state.output.stop_reason if state.output.choices else None


def _score(report: hanoi.Report, reward: float, is_optimal: bool, is_cut_off: bool) -> Score:
    values = (report.verdict == "solved", is_optimal, reward, is_cut_off)
    value = {name: float(one) for name, one in zip(_SCORES, values, strict=True)}
    details = {key: getattr(report, key) for key in ("verdict", "first_mistake", "violations")}
    return Score(value=value, explanation=report.feedback, metadata=details)
