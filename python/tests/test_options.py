import pickle

import hanoi
import pytest

NAMES = ["source", "spare", "target"]


@pytest.mark.parametrize("names", [NAMES, tuple(NAMES), "source, spare, target"])
def test_moves_carry_own_names(names):
    solution = hanoi.solve(1, start="Spare", peg_names=names)
    assert list(pickle.loads(pickle.dumps(solution))) == [(1, "spare", "target")]
    assert hanoi.at(2, 1, peg_names=names).move == (1, "source", "spare")
    assert next(hanoi.explore(1, peg_names=names)) == [(1, "source", "target")]


@pytest.mark.parametrize(
    ("names", "error", "cause"),
    [
        (["a,b", "c", "d"], ValueError, "comma"),
        (["0"], ValueError, "not 1"),
        (["a", "b", "A"], ValueError, "two pegs"),
        (list("abcd"), ValueError, "4 peg names"),
        ([0, 1, 2], TypeError, "list of strings"),
        (set(NAMES), TypeError, "order of the pegs"),
    ],
)
def test_bad_names_are_refused(names, error, cause):
    with pytest.raises(error, match=cause):
        hanoi.solve(2, pegs=3, peg_names=names)


def test_any_goal_is_the_nearest_tower():
    assert hanoi.distance(start="110", goal="any") == 1
    assert len(next(hanoi.explore(1, goal="any", rules="adjacent"))) == 1
    for row in hanoi.generate(5, count=20, seed=1, goal="any"):
        assert row["optimal_moves"] == hanoi.distance(start=row["start"], goal="any")


def test_the_options_for_reading_reach_the_grader():
    assert hanoi.check("[[0,0,1],[0,1,2]]", 1, disks_from=0).verdict == "solved"
    assert hanoi.check("[[1,0,2]]\nC->A", 1, read_as="list").verdict == "solved"
    assert hanoi.check("nach C von A", 1, template="nach {to} von {from}").verdict == "solved"
    rows = [{"answer": "[[0,0,1],[0,1,2]]", "disks_from": 0, "template": "mine"}, "[[0,0,1],[0,1,2]]"]
    first, second = hanoi.check_many(rows, 1, attempts=True)
    assert (first.verdict, second.verdict, first.extra) == ("solved", "illegal", {"template": "mine"})
    assert first.attempts[0]["is_answer"] and hanoi.check("A->C", 1).attempts is None


@pytest.mark.parametrize("option", [{"read_as": "poem"}, {"template": "{from}"}, {"disks_from": 2}])
def test_a_bad_option_for_reading_is_refused(option):
    with pytest.raises(ValueError):
        hanoi.check("A->C", 1, **option)
