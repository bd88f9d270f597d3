"""An Inspect task and its scorer: `inspect eval hanoi/tower --model …`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate

import hanoi

from ._models import Style


@task
def tower(
    disks: int | Iterable[int] = (3, 4, 5, 6),
    count: int = 10,
    seed: int = 0,
    style: Style = "sentences",
    pegs: int | None = None,
    rules: str | list[str] | None = None,
    distance: int | Iterable[int] | None = None,
) -> Task:
    """The arguments are those of `hanoi.tasks`. For others, build a `Task` from `as_sample` and `graded`."""
    disks, distance = _numbers(disks), _numbers(distance)
    if isinstance(rules, list):
        rules = ",".join(rules)
    rows = hanoi.tasks(disks, count, seed=seed, style=style, pegs=pegs, rules=rules, distance=distance)
    return Task(
        MemoryDataset([as_sample(row) for row in rows], name="hanoi"), solver=generate(), scorer=graded()
    )


def _numbers(given: Any) -> Any:
    """Inspect's command splits `-T disks=3,4` at the commas, and leaves the parts as text."""
    if not isinstance(given, list):
        return given
    return [int(part) if isinstance(part, str) else part for part in given]


def as_sample(row: hanoi.Task) -> Sample:
    puzzle = {key: value for key, value in row.items() if key not in ("id", "prompt", "solution")}
    return Sample(row["prompt"], target=row["solution"], id=row["id"], metadata=puzzle)


@scorer(metrics={name: [mean(), stderr()] for name in ("solved", "optimal", "reward")})
def graded() -> Scorer:
    """Grades the reply against the puzzle in the sample's metadata."""

    async def score(state: TaskState, target: Target) -> Score:
        reply = state.output.completion
        (report,) = hanoi.check_many([{**state.metadata, "answer": reply}])
        columns: dict[str, Any] = {key: [value] for key, value in state.metadata.items()}
        value = {
            "solved": float(report.verdict == "solved"),
            "optimal": float(bool(report.optimal)),
            "reward": hanoi.reward([reply], **columns)[0],
        }
        details = {"verdict": report.verdict, "first_mistake": report.first_mistake}
        return Score(value=value, explanation=report.feedback, metadata=details)

    return score
