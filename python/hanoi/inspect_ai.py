"""Inspect tasks and their scorers: `inspect eval hanoi/tower --model …`, or `hanoi/play` with tools."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.scorer import Metric, Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver
from inspect_ai.tool import Tool, ToolDef

import hanoi

from ._models import Style

_SCORES = ("solved", "optimal", "reward")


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
) -> Task:
    """One reply for each puzzle. The arguments are those of `hanoi.tasks`."""
    rows = _rows(
        disks, count, distance, seed=seed, style=style, pegs=pegs, rules=rules, start=start, goal=goal
    )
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
) -> Task:
    """The same puzzles, played move by move with `hanoi.Tools`."""
    rows = _rows(disks, count, distance, seed=seed, pegs=pegs, rules=rules, start=start, goal=goal)
    samples = [as_sample({**row, "prompt": hanoi.Tools(row, max_calls=max_calls).prompt}) for row in rows]
    return Task(
        MemoryDataset(samples, name="hanoi"),
        solver=with_tools(max_calls),
        scorer=played(),
        metrics=_by_size(),
    )


def _rows(disks: Any, count: int, distance: Any, **options: Any) -> list[hanoi.Task]:
    """Inspect's command splits `-T disks=3,4` at the commas, and leaves the parts as text."""
    disks, distance = (
        [int(part) for part in one] if isinstance(one, list) else one for one in (disks, distance)
    )
    options = {key: ",".join(map(str, one)) if isinstance(one, list) else one for key, one in options.items()}
    has_one_puzzle = options["start"] is not None and options["goal"] is not None
    return hanoi.tasks(disks, 1 if has_one_puzzle else count, distance=distance, **options)


def _by_size() -> dict[str, list[Metric]]:
    each_size = grouped(mean(), "disks", all=False, name_template="{group_name} disks")
    return {name: [mean(), stderr(), each_size] for name in _SCORES}


def as_sample(row: hanoi.Task) -> Sample:
    puzzle = {key: value for key, value in row.items() if key not in ("id", "prompt", "solution")}
    return Sample(row["prompt"], target=row["solution"], id=row["id"], metadata=puzzle)


@solver
def with_tools(max_calls: int | None = None) -> Solver:
    """Lets the model play, until the episode is over or it calls no tool."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        tools = hanoi.Tools(state.metadata, max_calls=max_calls)
        state.tools = _as_inspect_tools(tools)
        try:
            # A call with wrong arguments never reaches the game, so the turns are counted too.
            for _ in range(tools.max_calls):
                state = await generate(state, tool_calls="single")
                if tools.is_over or state.completed or not state.output.message.tool_calls:
                    break
        finally:
            # Inspect's own limits end a solver with an exception, and then score it.
            state.store.set("hanoi", {"log": tools.log, "moves": tools.moves})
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
        return _score(hanoi.check_many([{**state.metadata, "answer": reply}])[0], reply, state.metadata)

    return score


@scorer(metrics={name: [mean(), stderr()] for name in _SCORES})
def played() -> Scorer:
    """Grades the game of `with_tools`. The reward is that of the moves that stand."""

    async def score(state: TaskState, target: Target) -> Score:
        game = state.store.get("hanoi")
        return _score(hanoi.check(game["log"]), "\n".join(game["moves"]), state.metadata)

    return score


def _score(report: hanoi.Report, reply: str, puzzle: dict[str, Any]) -> Score:
    columns: dict[str, Any] = {key: [value] for key, value in puzzle.items()}
    value = {
        "solved": float(report.verdict == "solved"),
        "optimal": float(bool(report.optimal)),
        "reward": hanoi.reward([reply], **columns)[0],
    }
    details = {key: getattr(report, key) for key in ("verdict", "first_mistake", "violations")}
    return Score(value=value, explanation=report.feedback, metadata=details)
