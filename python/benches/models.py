"""Times tasks, rewards and the Gymnasium environment, and prints each beside its target, if it has one."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import hanoi
import hanoi.gym
import numpy as np

STEPS = 300_000
TASKS = 100_000


def median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def tasks_a_second(excluded: list[Any]) -> float:
    def draw() -> None:
        assert len({row["id"] for row in hanoi.tasks(8, TASKS, seed=2, exclude=excluded)}) == TASKS

    return TASKS / median_seconds(draw)


def rewards_a_second(style: Any, is_cut_short: bool) -> float:
    rows: list[Any] = hanoi.tasks(8, 20_000, seed=1, style=style)
    columns: dict[str, Any] = {key: [row[key] for row in rows] for key in rows[0]}
    replies = [text[: len(text) * 3 // 4] if is_cut_short else text for text in columns["solution"]]

    def score() -> None:
        assert is_cut_short != (set(hanoi.reward(replies, **columns)) == {1})

    return len(rows) / median_seconds(score)


def steps_a_second(reward: str) -> float:
    env = gymnasium.make("hanoi/Hanoi-v0", disks=8, reward=reward)
    actions = np.random.default_rng(1).integers(6, size=STEPS).tolist()

    def play() -> None:
        env.reset(seed=1)
        for action in actions:
            env.step(action)

    return STEPS / median_seconds(play)


if __name__ == "__main__":
    for excluded in ([], hanoi.tasks(8, TASKS, seed=1)):
        rate = tasks_a_second(excluded)
        print(f"Tasks of 8 disks, {len(excluded):,} rows excluded: {rate:,.0f} a second (at least 10,000)")
    for style, is_cut_short in [
        ("sentences", False),
        ("sentences", True),
        ("triples", False),
        ("steps", False),
    ]:
        rate, kind = rewards_a_second(style, is_cut_short), "cut short" if is_cut_short else "right"
        print(f"Rewards for 8 disks, {style}, {kind}: {rate:,.0f} a second")
    for reward in ("sparse", "distance"):
        print(f"Steps with the {reward} reward: {steps_a_second(reward):,.0f} a second (at least 200,000)")
