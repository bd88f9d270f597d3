import pickle

import hanoi
import pytest


def test_skip_length_and_rank_follow_the_walk():
    puzzle = {"start": "ABC", "goal": "CAB", "walk": "free"}
    every = list(hanoi.explore(seek="exhaustive", **puzzle))
    assert list(hanoi.explore(skip=600, seek="exhaustive", **puzzle)) == every[600:]
    picked = hanoi.explore(length=15, seek="exhaustive", **puzzle)
    numbered = [(picked.number, moves) for moves in picked]
    assert numbered == [(number, moves) for number, moves in enumerate(every, 1) if len(moves) == 15]
    assert picked.summary().by_length == {15: len(numbered)}
    assert [hanoi.rank(moves, **puzzle) for moves in every[::50]] == list(range(1, 625, 50))


def test_a_number_may_have_more_digits_than_python_prints():
    skipped = hanoi.count(11) // 3
    found = hanoi.explore(11, skip=skipped)
    assert hanoi.rank(next(found), 11) == found.number == skipped + 1


def test_a_sample_repeats_by_its_seed_and_survives_pickling():
    drawn = hanoi.explore(5, sample=4)
    first = next(drawn)
    copy = pickle.loads(pickle.dumps(drawn))
    assert [first, *copy] == list(hanoi.explore(5, sample=4, seed=drawn.seed))


def test_the_optimal_ones_are_counted_and_listed_on_four_pegs():
    optimal = hanoi.explore(4, pegs=4, optimal=True, seek="exhaustive")
    assert optimal.summary().solution_count == len({tuple(moves) for moves in optimal}) == 22


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hanoi.explore(3, skip=12), "past the end.*lower skip="),
        (lambda: hanoi.explore(3, length=8), "no solution has 8 moves"),
        (lambda: hanoi.explore(3, length=7, optimal=True), "only one"),
        (lambda: hanoi.explore(3, max_states=5), "goes only with"),
        (lambda: next(hanoi.explore(64, optimal=True)), "too long"),
        (lambda: hanoi.rank("A->B, B->C", 2), "at move 2"),
        (lambda: hanoi.rank("A->C", 1, branch="random"), "seed"),
    ],
)
def test_what_cannot_be_had_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()
