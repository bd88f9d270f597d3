"""Trains a small model to find the next move, with TRL's GRPO: `python train_with_trl.py --steps 20`.

Needs `pip install trl`. It runs on a processor too, slowly.
"""

import argparse
from typing import Any

import hanoi

WORKED_EXAMPLES = 5


def question(row: hanoi.Task) -> dict[str, str]:
    ends = [line for line in row["prompt"].splitlines() if line.startswith(("Start:", "Goal:"))]
    return {"role": "user", "content": "\n".join([*ends, "Next move?"])}


def training_rows() -> list[dict[str, Any]]:
    """A model learns only where it is sometimes right. So it is asked for one move, in the shortest form,
    which a few worked examples show. A larger model can take the rows' own prompts.

    TRL hands every column but "prompt" to the reward.
    """
    rows = hanoi.tasks([2, 3], count=50, seed=1, next_moves=1)
    chat = [{"role": "system", "content": "Play the Tower of Hanoi. Answer with one move."}]
    for row in rows[:WORKED_EXAMPLES]:
        (best,) = hanoi.solve(row, limit=1)
        chat += [question(row), {"role": "assistant", "content": f"{best.source} -> {best.target}"}]
    return [{**row, "prompt": [*chat, question(row)]} for row in rows[WORKED_EXAMPLES:]]


def train(model: str, steps: int) -> None:
    from datasets import Dataset
    from transformers.utils import is_torch_bf16_gpu_available
    from trl import GRPOConfig, GRPOTrainer

    config = GRPOConfig(
        output_dir="hanoi-grpo",
        max_steps=steps,
        max_completion_length=8,
        learning_rate=1e-5,
        logging_steps=1,
        bf16=is_torch_bf16_gpu_available(),
        gradient_checkpointing=False,
    )
    rows = Dataset.from_list(training_rows())
    GRPOTrainer(model=model, reward_funcs=hanoi.reward, train_dataset=rows, args=config).train()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--steps", type=int, default=200)
    train(**vars(parser.parse_args()))
