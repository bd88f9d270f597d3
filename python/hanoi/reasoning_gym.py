"""A reasoning-gym data set. Importing this registers it as "hanoi"."""

from __future__ import annotations

import random
import warnings
from dataclasses import dataclass
from typing import Any

from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

import hanoi

from ._models import Style


@dataclass
class HanoiConfig:
    min_disks: int = 4
    max_disks: int = 7
    pegs: int | None = None
    rules: str | None = None
    style: Style = "sentences"
    seed: int | None = None
    size: int = 500

    def validate(self) -> None:
        if not 1 <= self.min_disks <= self.max_disks:
            raise ValueError("min_disks has to be from 1 to max_disks")


class HanoiDataset(ProceduralDataset):  # type: ignore[misc]
    """Distinct tasks, spread evenly over the sizes as far as the small ones have enough."""

    def __init__(self, config: HanoiConfig) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        sizes = range(config.min_disks, config.max_disks + 1)
        options: dict[str, Any] = {"pegs": config.pegs, "rules": config.rules, "style": config.style}
        self._rows: list[hanoi.Task] = []
        for disks in sizes:
            share = (config.size - len(self._rows)) // (config.max_disks + 1 - disks)
            # What a small size lacks, the larger ones make up.
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "only .* exists?$")
                self._rows += hanoi.tasks(disks, share, seed=self.seed, **options)
        if len(self._rows) < config.size:
            raise ValueError(f"only {len(self._rows)} distinct tasks exist; raise max_disks, or lower size")
        random.Random(self.seed).shuffle(self._rows)

    def __getitem__(self, idx: int) -> dict[str, Any]:
        row = self._rows[idx]
        puzzle = {key: value for key, value in row.items() if key not in ("prompt", "solution")}
        metadata = {"source_dataset": "hanoi", "source_index": idx, **puzzle}
        return {"question": row["prompt"], "answer": row["solution"], "metadata": metadata}

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        columns: dict[str, Any] = {key: [value] for key, value in entry["metadata"].items()}
        return hanoi.reward([answer or ""], **columns)[0]


register_dataset("hanoi", HanoiDataset, HanoiConfig)
