"""Trains a model on Hanoi tasks with TRL's GRPO: `python train_with_trl.py MODEL`.

Needs `pip install trl`.
"""

import sys
from typing import Any

import hanoi


def training_rows() -> list[dict[str, Any]]:
    """Short solutions first. TRL hands every column but "prompt" to the reward."""
    rows = hanoi.tasks([4, 5, 6], count=100, seed=1, distance=[8, 12, 15])
    return [{**row, "prompt": [{"role": "user", "content": row["prompt"]}]} for row in rows]


if __name__ == "__main__":
    from datasets import Dataset
    from trl import GRPOConfig, GRPOTrainer

    GRPOTrainer(
        model=sys.argv[1],
        reward_funcs=hanoi.reward,
        train_dataset=Dataset.from_list(training_rows()),
        args=GRPOConfig(output_dir="hanoi-grpo", max_completion_length=1024),
    ).train()
