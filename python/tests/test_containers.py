"""Answers and rows, as people hold them."""

import io
import pickle
import typing
from types import SimpleNamespace

import hanoi
import numpy as np
import pandas as pd
import pytest

RIGHT = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C\n"
CHAT = [
    {"role": "user", "content": "Like this:\nMove disk 1 from A to C"},
    {"role": "assistant", "content": RIGHT},
]
MOVES = pd.DataFrame(hanoi.solve(2))


@pytest.mark.parametrize(
    "make",
    [
        lambda: io.StringIO(RIGHT),
        lambda: io.BytesIO(RIGHT.encode("utf-16")),
        lambda: bytearray(RIGHT.encode()),
        lambda: memoryview(RIGHT.encode()),
        lambda: RIGHT.splitlines(keepends=True),
        lambda: RIGHT.encode().splitlines(),
        lambda: CHAT,
        lambda: [SimpleNamespace(**message) for message in CHAT],
        lambda: MOVES,
        lambda: MOVES.rename(columns={"source": "From", "target": "To"}),
        lambda: pd.DataFrame([[1, 0, 1], [2, 0, 2], [1, 1, 2]]),
        lambda: np.array([[1.0, 0, 1], [2, 0, 2], [1, 1, 2]]),
        lambda: pd.Series(["A->B", "A->C", "B->C"]),
    ],
)
def test_an_answer_is_read_from_any_container(make):
    assert hanoi.check(make(), 2).optimal
    assert hanoi.check_many([make(), {"answer": make()}], 2)[1].optimal


FRAME = pd.DataFrame({"id": [7, 8], "answer": [RIGHT, "A->B"], "disks": pd.array([pd.NA, 1], dtype="Int64")})


@pytest.mark.parametrize(
    "rows",
    [
        FRAME,
        FRAME.iterrows(),
        FRAME.itertuples(),
        [row for _, row in FRAME.iterrows()],
        FRAME.to_dict("records"),
    ],
)
def test_the_rows_of_a_data_frame_are_graded_however_they_are_taken(rows):
    reports = hanoi.check_many(rows, 2)
    assert [(report.id, report.verdict) for report in reports] == [(7, "solved"), (8, "wrong-peg")]


def test_a_missing_value_is_no_value():
    assert hanoi.check(RIGHT, 2, goal=pd.NA, start=np.nan).optimal
    assert hanoi.check_many([pd.NA, {"answer": RIGHT, "goal": pd.NA}], 2)[0].verdict == "invalid"


@pytest.mark.parametrize(
    "call",
    [
        lambda: hanoi.check_many(io.StringIO(RIGHT), 2),
        lambda: hanoi.check_many(pd.DataFrame([[RIGHT]]), 2),
        lambda: hanoi.check_many(enumerate([RIGHT]), 2),
        lambda: hanoi.check_many(FRAME.iloc[0], 2),
        lambda: hanoi.check(FRAME.iloc[0], 2),
        lambda: hanoi.check({"A->B", "A->C"}, 2),
    ],
)
def test_what_is_unclear_is_a_type_error(call):
    with pytest.raises(TypeError):
        call()


def test_huge_numbers_have_a_repr():
    assert "remaining=about 2**20000" in repr(hanoi.next_move("A", 20_000))
    assert "step=about 2**20000" in repr(hanoi.at(20_000, step=2**19_999))


def test_a_limit_is_a_value_error_of_its_own_and_advice_names_keywords():
    with pytest.raises(hanoi.LimitError, match="memory=") as raised:
        hanoi.explore(19, memory=10**6)
    assert isinstance(pickle.loads(pickle.dumps(raised.value)), ValueError)
    with pytest.raises(ValueError, match="use pegs=4") as raised:
        hanoi.solve(start="AD")
    assert not isinstance(raised.value, hanoi.LimitError)
    assert "peg_names=0 or peg_names=1" in hanoi.check("1 -> 2", 2).error["message"]


def test_the_typed_dicts_have_the_keys_of_the_report():
    report = hanoi.check("B->C", 1, attempts=True)
    for value, kind in [
        (report.error, hanoi.Fault),
        (report.read_as, hanoi.ReadAs),
        (report.attempts[0], hanoi.Attempt),
    ]:
        assert list(value) == list(typing.get_type_hints(kind))


def test_a_game_can_be_played_move_by_move():
    position, options = "A", {"disks": 3, "rules": "cyclic", "peg_names": ["x", "y", "z"]}
    for move in hanoi.solve(**options):
        assert move in hanoi.legal_moves(position, **options)
        position = hanoi.play(position, move, **options)
    assert position == [[], [], [3, 2, 1]] and position in hanoi.positions(3)
    with pytest.raises(ValueError, match="smaller"):
        hanoi.play("2-1-x", ("A", "B"))
