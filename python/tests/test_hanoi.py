import doctest
import json
import logging
import multiprocessing
import os
import pickle
import runpy
import signal
import threading
import time
import typing
from itertools import islice
from pathlib import Path

import hanoi
import pytest

ROOT = Path(__file__).parents[2]
HARD = {"pegs": 4, "start": "CBDDCCCBBABCDACDBDAC", "goal": "ACBABABDAAADCACABADB"}


def test_the_examples_in_the_docstrings_and_the_manual_hold():
    runner, finder = doctest.DocTestRunner(), doctest.DocTestFinder()
    for test in finder.find(hanoi):
        runner.run(test)
    assert runner.failures == 0 and runner.tries > 10
    for page in ("README.md", "docs/python.md"):
        failed, tried = doctest.testfile(str(ROOT / page), module_relative=False)
        assert failed == 0 and tried > 0


def test_a_solution_is_lazy_and_unpacks():
    disk, source, target = next(hanoi.solve(100_000))
    assert (disk, source, target) == (1, "A", "B")
    assert list(hanoi.solve(64, skip=2**63 - 1, limit=1, peg_names=0)) == [(64, 0, 2)]
    assert len(list(hanoi.solve(10))) == 1023


def test_integers_of_any_size_go_in_and_out():
    assert hanoi.distance(20_000) == 2**20_000 - 1
    assert hanoi.at(20_000, step=2**19_999).move == (20_000, "A", "C")
    report = hanoi.check("A->B", disks=20_000)
    assert report.remaining == 2**20_000 - 2 and isinstance(report.to_dict()["remaining"], str)


@pytest.mark.parametrize(
    "answer",
    [
        "A->B, A->C, B->C",
        b"1 2\n1 3\n2 3",
        ["A->B", "A->C", "B->C"],
        [(0, 1), (0, 2), (1, 2)],
        hanoi.solve(2),
        [hanoi.at(2, step).position for step in range(4)],
        "A B\nA C\nB C\n\ud83d",
    ],
    ids=range(7),
)
def test_an_answer_is_text_or_a_list(answer):
    report = hanoi.check(answer, start=[[2, 1], [], []])
    assert (report.verdict, report.optimal, report.position) == ("solved", True, [[], [], [2, 1]])


def test_every_json_key_is_a_declared_attribute():
    log = (ROOT / "crates/core/tests/data/game-v1.csv").read_text()
    (report,) = hanoi.check_many([{"answer": log, "disks": 2}], attempts=True)
    fields = json.loads(json.dumps(report.to_dict()))
    properties = {name for name, value in vars(hanoi.Report).items() if isinstance(value, property)}
    assert fields.keys() == {*hanoi.Report.__annotations__, *properties}
    assert fields.pop("better_move") == (
        report.better_move and dict(zip(("disk", "from", "to"), report.better_move, strict=True))
    )
    assert all(getattr(report, key) == value for key, value in fields.items())


def test_a_rows_other_keys_come_back_as_they_went_in():
    extra = {"log_probabilities": [0.1, float("-inf")], ("any", "key"): object()}
    good, bad = hanoi.check_many(
        [
            {"id": (1, 2), "answer": "A->C", "disks": 1.0, "pegs": float("nan"), **extra},
            {"id": 7, "answer": 3, "disks": 1},
        ]
    )
    assert (good.verdict, good.id, good.extra) == ("solved", (1, 2), extra)
    assert (bad.verdict, bad.id, bad.error["line"]) == ("invalid", 7, 2)


def test_a_random_order_is_fresh_and_can_be_repeated():
    first, second = (hanoi.explore(4, branch="random", limit=3) for _ in range(2))
    assert first.seed != second.seed
    assert list(hanoi.explore(4, branch="random", limit=3, seed=first.seed)) == list(first)


def test_the_package_can_be_inspected():
    assert repr(hanoi.solve(30, pegs=5)) == "<hanoi.Solution of 271 moves, presumed optimal>"
    assert "2**20000" in repr(hanoi.solve(20_000))
    if hasattr(typing, "Unpack"):
        assert typing.get_type_hints(hanoi.solve)["options"] == typing.Unpack[hanoi.Options]


def test_generated_rows_are_graded_in_order():
    rows = hanoi.generate(5, count=40, seed=2, pegs=4, random_goal=True)
    reports = hanoi.check_many(
        {**row, "answer": hanoi.solve(start=row["start"], goal=row["goal"]), "cost": float("nan")}
        for row in rows
    )
    assert [(report.id, report.optimal, report.moves) for report in reports] == [
        (row["id"], True, row["optimal_moves"]) for row in rows
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hanoi.solve(start="13-x-x"), "^the start: disk 2 is missing$"),
        (lambda: hanoi.distance(10**30), "1,000,000"),
        (lambda: hanoi.distance(-1), "0 or more"),
        (lambda: hanoi.at(3, step=8), "past the end"),
        (lambda: hanoi.distance(3, rules="chess"), "unknown rules"),
        (lambda: hanoi.distance(**HARD, memory=1000), "raise memory="),
        (lambda: hanoi.explore(3, limit=0), "at least 1"),
        (lambda: hanoi.distance(3, threads=0), "at least 1"),
        (lambda: hanoi.count(3, max_states=-1), "max_states"),
        (lambda: hanoi.generate(3, 10**30), "count"),
        (lambda: hanoi.explore(40), "there is room for"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_misspelled_or_idle_option_is_a_type_error():
    for call in (
        lambda: hanoi.solve(3, peg=4),
        lambda: hanoi.survey(3, goal="B"),
        lambda: hanoi.check(None, 3),
        lambda: hanoi.check({"answer": "A->C"}, 1),
    ):
        with pytest.raises(TypeError):
            call()


def test_every_result_can_be_pickled():
    results = [
        hanoi.check("A->B", 2),
        hanoi.next_move("AB"),
        hanoi.at(3, 2),
        hanoi.survey(2),
        hanoi.generate(3),
        hanoi.explore(2).summary(),
    ]
    assert pickle.loads(pickle.dumps(results)) == results
    for lazy in (hanoi.solve(4), hanoi.explore(3, seek="exhaustive")):
        list(islice(lazy, 5))
        assert list(pickle.loads(pickle.dumps(lazy))) == list(lazy)


def grade_a_batch(disks):
    return hanoi.check_many([hanoi.solve(disks)] * 1 + ["A->B"] * 7, disks)[0]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_workers_forked_after_parallel_work_do_not_hang():
    grade_a_batch(3)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert [report.moves for report in pool.map_async(grade_a_batch, [2, 3, 4]).get(60)] == [3, 7, 15]


@pytest.mark.parametrize(
    "work",
    [
        lambda: hanoi.explore(6, seek="exhaustive").summary(),
        lambda: hanoi.distance(**HARD),
        lambda: hanoi.check("A->B", **HARD, budget=10**12),
    ],
)
def test_other_threads_run_during_long_work_and_ctrl_c_stops_it(work):
    def interrupt():
        time.sleep(0.2)
        signal.raise_signal(signal.SIGINT)

    # A background job inherits SIGINT as ignored, and Python then sets no handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        work()


def test_a_long_search_logs_how_long_it_will_take():
    class Interrupting(logging.Handler):
        def emit(self, record):
            notes.append(record.getMessage())
            signal.raise_signal(signal.SIGINT)

    notes, handler = [], Interrupting()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    logging.getLogger("hanoi").addHandler(handler)
    with pytest.raises(KeyboardInterrupt):
        hanoi.distance(22, pegs=4, rules="cyclic")
    logging.getLogger("hanoi").removeHandler(handler)
    assert len(notes) == 1 and notes[0].startswith("this search will take about")


def test_a_position_draws_itself():
    assert hanoi.at(3, 4).position._repr_svg_().startswith("<svg")
    assert hanoi.at(100, 4).position._repr_svg_() is None


def test_the_reasoning_gym_example():
    results = runpy.run_path(str(ROOT / "python/examples/grade_reasoning_gym.py"))["compare"](size=20)
    verdicts = {style: {report.verdict for report, _ in pairs} for style, pairs in results.items()}
    assert verdicts == {
        "as given": {"solved"},
        "spelled disk1": {"solved"},
        "numbered": {"solved"},
        "last move missing": {"unfinished"},
        "from a peg to itself": {"illegal"},
    }
    assert all(score == 1 for _, score in results["as given"])
