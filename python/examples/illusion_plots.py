"""The three plots of "The Illusion of Thinking" (Shojaee and others, 2025), from a file of replies.

    python illusion_plots.py replies.jsonl plots.png

Each line is a row as `hanoi check --batch` takes it, with the thinking in <think> tags, and optionally a
"model". Needs `pip install pandas matplotlib`.
"""

import json
import sys
from pathlib import Path
from typing import Any

import hanoi
import pandas
from matplotlib.figure import Figure

# Less is a remark on a move, and no attempt at the puzzle.
FEWEST_MOVES = 3


def graded(rows: list[dict[str, Any]]) -> pandas.DataFrame:
    """Offsets count characters, so an attempt's place is measured against those of the thinking."""
    rows = [{**row, "thinking": thinking_length(row.get("answer"))} for row in rows]
    frame = hanoi.to_frame(hanoi.check_many(rows, attempts=True))
    invalid = frame[frame["verdict"] == "invalid"]
    if len(invalid):
        raise ValueError(f"{len(invalid)} rows are invalid; the first: {invalid['message'].iloc[0]}")
    return frame


def thinking_length(answer: object) -> int:
    return len(answer.rpartition("</think>")[0] or answer) if isinstance(answer, str) else 0


def attempts_in_thinking(frame: pandas.DataFrame) -> pandas.DataFrame:
    found = [
        (row.disks, attempt["offset"] / row.thinking, attempt["verdict"] == "solved")
        for row in frame.itertuples()
        for attempt in row.attempts
        if attempt["in_thinking"]
        and row.thinking
        and (attempt["moves"] >= FEWEST_MOVES or attempt["verdict"] == "solved")
    ]
    return pandas.DataFrame(found, columns=["disks", "place", "is_right"])


def plot(rows: list[dict[str, Any]]) -> Figure:
    rows = [{**row, "model": str(row.get("model") or "model")} for row in rows]
    frame = graded(rows)
    figure = Figure(figsize=(14, 4.2), layout="constrained")
    accuracy, illegal, thinking = figure.subplots(1, 3)
    for model, replies in frame.groupby("model"):
        sizes = pandas.DataFrame(hanoi.summarize(row for row in rows if row["model"] == model))
        first = replies[replies["verdict"] == "illegal"].groupby("disks")["error_move"].median()
        # A dollar sign would begin a formula.
        label = str(model).replace("$", r"\$")
        (line,) = accuracy.plot(sizes["disks"], 100 * sizes["rate"], marker="o", label=label)
        low, high = 100 * sizes["low"], 100 * sizes["high"]
        accuracy.vlines(sizes["disks"], low, high, color=line.get_color(), alpha=0.4, linewidth=5)
        illegal.plot(first.index, first, marker="o", color=line.get_color())
    attempts = attempts_in_thinking(frame)
    for is_right, label, marker, colour in [
        (False, "wrong", "x", "#d55e00"),
        (True, "right", "o", "#009e73"),
    ]:
        chosen = attempts[attempts["is_right"] == is_right]
        aside = 0.1 if is_right else -0.1
        thinking.scatter(chosen["disks"] + aside, chosen["place"], marker=marker, color=colour, label=label)
    accuracy.set(title="Accuracy by size, with 95% intervals", ylabel="Solved (%)", ylim=(-3, 103))
    illegal.set(title="The first illegal move", ylabel="Move (median)")
    thinking.set(
        title="Attempts in the thinking", ylabel="Share of the thinking before it", ylim=(-0.03, 1.03)
    )
    for axes in (accuracy, illegal, thinking):
        axes.set(xlabel="Disks", xticks=sorted(frame["disks"].unique()))
    accuracy.legend()
    thinking.legend()
    return figure


if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_text(encoding="utf-8-sig").split("\n")
    plot([json.loads(line) for line in lines if line.strip()]).savefig(sys.argv[2])
