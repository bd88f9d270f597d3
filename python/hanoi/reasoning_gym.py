"""A reasoning-gym data set and its curriculum. Importing this registers them as "hanoi"."""

from __future__ import annotations

import math
import os
import warnings
from dataclasses import dataclass
from typing import Any

from reasoning_gym.coaching import BaseCurriculum, RangeAttributeDefinition
from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

import hanoi

from ._models import Excluded, Style


@dataclass
class HanoiConfig:
    min_disks: int = 4
    max_disks: int = 7
    pegs: int | None = None
    rules: str | None = None
    style: Style = "sentences"
    seed: int | None = None
    size: int = 500
    next_moves: int | None = None
    exclude: Excluded = ()

    def validate(self) -> None:
        if not 1 <= self.min_disks <= self.max_disks:
            raise ValueError("min_disks has to be from 1 to max_disks")


class HanoiDataset(ProceduralDataset):  # type: ignore[misc]
    """The sizes take turns, for as long as each has new tasks. Only when all have run out do tasks repeat."""

    def __init__(self, config: HanoiConfig) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        options: dict[str, Any] = {"pegs": config.pegs, "rules": config.rules, "style": config.style}
        excluded = config.exclude if isinstance(config.exclude, os.PathLike | str) else list(config.exclude)
        options |= {"next_moves": config.next_moves, "exclude": excluded}
        turns: list[tuple[int, hanoi.Task]] = []
        for disks in range(config.min_disks, config.max_disks + 1):
            # What a small size lacks, the larger ones make up.
            share = math.ceil((config.size - len(turns)) / (config.max_disks + 1 - disks))
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "only .* exists?( beside.*)?$")
                turns += enumerate(hanoi.tasks(disks, share, seed=self.seed, **options))
        self._rows = [row for _, row in sorted(turns, key=lambda turn: turn[0])]

    def __getitem__(self, idx: int) -> dict[str, Any]:
        row = self._rows[idx % len(self._rows)]
        puzzle = {key: value for key, value in row.items() if key not in ("prompt", "solution")}
        difficulty = {"min_disks": self.config.min_disks, "max_disks": self.config.max_disks}
        metadata = {"source_dataset": "hanoi", "source_index": idx, "difficulty": difficulty, **puzzle}
        return {"question": row["prompt"], "answer": row["solution"], "metadata": metadata}

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        columns: dict[str, Any] = {key: [value] for key, value in entry["metadata"].items()}
        return hanoi.reward([answer or ""], **columns)[0] or 0.0


class HanoiCurriculum(BaseCurriculum):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(HanoiCurriculum.__name__, HanoiConfig)
        self._define_attributes(
            RangeAttributeDefinition(
                name="num_disks",
                levels=[3, 4, 5, 6, 7, 8, 10],
                lower_field_name="min_disks",
                upper_field_name="max_disks",
                description="The number of disks",
            )
        )


register_dataset("hanoi", HanoiDataset, HanoiConfig, HanoiCurriculum)
