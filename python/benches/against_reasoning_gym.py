"""Times `hanoi.check` beside reasoning-gym's scorer, on one 18-disk answer."""

import statistics
import timeit

import hanoi
import reasoning_gym

DISKS, TARGET = 18, 40


def main() -> None:
    data = reasoning_gym.create_dataset(
        "tower_of_hanoi", size=1, seed=1, min_disks=3, max_disks=3, min_pegs=3, max_pegs=3
    )
    puzzle = {
        "num_disks": DISKS,
        "num_pegs": 3,
        "start_peg": 1,
        "target_peg": 3,
        "solution_length": 2**DISKS - 1,
    }
    moves = hanoi.solve(DISKS, peg_names=1)
    answer = "\n".join(
        f"Move disk {disk} from Peg {source} to Peg {target}" for disk, source, target in moves
    )

    def theirs() -> None:
        assert data.score_answer(answer, {"metadata": puzzle}) == 1

    def ours() -> None:
        assert hanoi.check(answer, disks=DISKS).optimal

    # In turns, so that a busy moment slows both alike.
    rounds = [[timeit.timeit(grade, number=1) for grade in (theirs, ours)] for _ in range(15)]
    slow, fast = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"reasoning-gym {slow:.3f} s, hanoi {fast:.4f} s")
    outcome = "met" if slow / fast >= TARGET else "MISSED"
    print(f"{slow / fast:.1f} times as fast; the target is at least {TARGET}: {outcome}")


if __name__ == "__main__":
    main()
