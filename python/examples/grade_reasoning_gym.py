"""Grades a reasoning-gym data set with hanoi, and explains where that package's scorer disagrees.

Needs `pip install reasoning-gym`. The answers stand in for a model's: the data set's own, changed in the
ways that models really differ from it.
"""

from collections.abc import Callable
from typing import Any

import hanoi
import reasoning_gym


def as_row(entry: dict[str, Any], answer: str) -> dict[str, Any]:
    """A reasoning-gym entry as a row for `hanoi.check_many`."""
    puzzle = entry["metadata"]
    return {
        "answer": answer,
        "disks": puzzle["num_disks"],
        "pegs": puzzle["num_pegs"],
        "start": puzzle["start_peg"],
        "goal": puzzle["target_peg"],
        "peg_names": 1,
    }


def with_a_move_in_place(answer: str) -> str:
    first_peg = answer.split(" to ")[0].split()[-1]
    return f"Move disk 1 from Peg {first_peg} to Peg {first_peg}\n{answer}"


STYLES: dict[str, Callable[[str], str]] = {
    "as given": lambda answer: answer,
    "spelled disk1": lambda answer: answer.replace("disk ", "disk"),
    "numbered": lambda answer: "\n".join(f"{n}. {line}" for n, line in enumerate(answer.splitlines(), 1)),
    "last move missing": lambda answer: answer.rsplit("\n", 1)[0],
    "from a peg to itself": with_a_move_in_place,
}


def compare(size: int = 50) -> dict[str, list[tuple[hanoi.Report, float]]]:
    """For each style of answer: our report and reasoning-gym's score, entry by entry."""
    data = reasoning_gym.create_dataset("tower_of_hanoi", size=size, seed=1)
    results = {}
    for name, restyle in STYLES.items():
        answered = [(entry, restyle(entry["answer"])) for entry in data]
        reports = hanoi.check_many(as_row(entry, answer) for entry, answer in answered)
        results[name] = list(
            zip(reports, (data.score_answer(answer, entry) for entry, answer in answered), strict=True)
        )
    return results


if __name__ == "__main__":
    print(f"{'answers':<22}{'solved':>8}{'optimal':>9}{'scored 1':>10}  first disagreement")
    for style, results in compare().items():
        solved = sum(report.verdict == "solved" for report, _ in results)
        optimal = sum(bool(report.optimal) for report, _ in results)
        scored = sum(score == 1 for _, score in results)
        odd = next(
            (
                f"scored {score:g}: {report!r}"
                for report, score in results
                if bool(report.optimal) != (score == 1)
            ),
            "",
        )
        print(f"{style:<22}{solved:>8}{optimal:>9}{scored:>10}  {odd}")
