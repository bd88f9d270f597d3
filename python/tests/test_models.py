import ast
import copy
import doctest
import importlib.util
import inspect
import json
import pickle
import runpy
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock, create_autospec

import gymnasium
import hanoi
import hanoi.gym
import numpy as np
import pandas as pd
import pytest
from gymnasium.utils.env_checker import check_env

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "python/examples"


def as_columns(rows):
    return {key: [row[key] for row in rows] for key in rows[0]}


def test_the_manual_holds():
    failed, tried = doctest.testfile(str(ROOT / "docs/models.md"), module_relative=False)
    assert failed == 0 and tried > 10


def test_importing_hanoi_needs_nothing():
    code = "import sys; old = set(sys.modules); import hanoi; print(*set(sys.modules) - old)"
    loaded = {
        name.split(".")[0]
        for name in subprocess.check_output([sys.executable, "-c", code], text=True).split()
    }
    assert loaded - sys.stdlib_module_names == {"hanoi"}


@pytest.mark.parametrize("style", ["sentences", "triples", "steps"])
def test_a_row_goes_straight_to_check_solve_and_reward(style):
    rows = hanoi.tasks([2, 5], 5, seed=1, style=style, pegs=4, rules="AB,BC,CD,DA,BA")
    for row in rows:
        assert hanoi.check(row["solution"], row).optimal and hanoi.check(row["solution"], **row).optimal
        assert hanoi.solve(row).length == hanoi.solve(**row).length == hanoi.Game(row).remaining
    columns = as_columns(rows)
    assert hanoi.reward(columns["solution"], **columns) == [1.0] * 10
    frame = pd.DataFrame(rows)
    assert hanoi.reward(frame["solution"], **frame) == [1.0] * 10


def test_too_few_tasks_and_repeats_are_warned_of():
    with pytest.warns(UserWarning, match="only 6 of the 7 tasks for 1 disk"):
        rows = hanoi.tasks([1, 2], 7, seed=1)
    for excluded in (rows[6:], [row["id"] for row in rows[6:]], pd.DataFrame(rows[6:])):
        with pytest.warns(UserWarning, match="beside those that are excluded"):
            left = hanoi.tasks(2, 54, seed=1, exclude=excluded)
        assert len(left) % 6 == 0 and not {row["id"] for row in left} & {row["id"] for row in rows}
    with pytest.warns(UserWarning, match="98 repeat"):
        hanoi.generate(8, 100, seed=1, distance=64)


def test_the_reward_names_what_it_cannot_score():
    far = {"pegs": 4, "start": "ABCDABCDAB", "goal": "DCBADCBADC", "budget": 10}
    with pytest.raises(hanoi.LimitError, match=r"completion 1: .* raise budget="):
        hanoi.reward([None, "Move disk 1 from B to A"], **far)
    assert hanoi.reward([None, "Move disk 1 from B to A"], if_unknown=0.1, **far) == [0.0, 0.1]
    with pytest.raises(ValueError, match="2 values for 1 completions"):
        hanoi.reward(["A->C"], disks=[1, 1])
    with pytest.raises(ValueError, match="completion 0: the start"):
        hanoi.reward(["A->C"], start=["13-x-x"])
    with pytest.raises(TypeError, match="needs the puzzles"):
        hanoi.reward(["A->C"], prompts=["?"])


@pytest.mark.parametrize(
    "completion",
    [42, object(), [101, 202], [object()], {"generated": "A->C"}, [{"role": "user", "content": "A->C"}]],
)
def test_an_object_without_a_reply_is_the_callers_mistake(completion):
    with pytest.raises(TypeError, match="completion 1: "):
        hanoi.reward(["A->C", completion], disks=1)


def test_whatever_a_model_writes_gets_a_reward():
    texts = ['{"answer": "A->C"}', '{"generated": "A->C"}', '{"scratch": [[1,0,2]], "answer": "No"}', ""]
    chats = [[{"role": "assistant", "content": text}] for text in texts]
    assert hanoi.reward(texts, disks=1) == hanoi.reward(chats, disks=1) == [1, 0, 0, 0]
    assert hanoi.reward([{"answer": "A->C"}, [(1, "A", "C")], []], disks=1) == [1, 1, 0]


def trl_rewards(rows, completions):
    """Runs TRL's own `_calculate_rewards`. It is installed without PyTorch, for which NumPy stands in."""
    source = Path(importlib.util.find_spec("trl").origin).parent / "trainer/grpo_trainer.py"
    nodes = ast.walk(ast.parse(source.read_text(encoding="utf-8")))
    method = next(node for node in nodes if getattr(node, "name", "") == "_calculate_rewards")
    method.decorator_list = []
    torch = MagicMock(nan=np.nan, zeros=lambda *shape, **_: np.zeros(shape))
    torch.tensor = lambda values, **_: np.array(values, dtype=float)
    torch.isnan.return_value.all.return_value.any.return_value = False
    names = {"torch": torch, "nn": MagicMock(Module=MagicMock), "gather": lambda rewards: rewards}
    names |= {"is_async_callable": inspect.iscoroutinefunction, "profiling_context": MagicMock()}
    exec(ast.unparse(method), names)
    trainer = MagicMock(
        reward_funcs=[hanoi.reward], reward_processing_classes=[None], reward_func_names=["r"]
    )
    trainer.environments = None
    prompts = [row["prompt"] for row in rows]
    return names["_calculate_rewards"](trainer, rows, prompts, completions, [[0]] * len(rows))[:, 0]


def test_trl_rewards_the_example_beside_rows_of_another_task():
    rows = runpy.run_path(str(EXAMPLES / "train_with_trl.py"))["training_rows"]()
    rows = [{**row, "budget": 5, "threads": "x", "ID": 1} for row in json.loads(json.dumps(rows))]
    replies = [row["solution"] for row in rows[:-1]] + ["No.", "42"]
    rows.append({**dict.fromkeys(rows[0]), "prompt": "6 * 7?"})
    rewards = trl_rewards(rows, [[{"role": "assistant", "content": reply}] for reply in replies])
    assert list(rewards[:-1]) == [1.0] * 94 + [0.0] and np.isnan(rewards[-1])
    assert hanoi.reward.__name__ == "reward"


def test_a_draft_in_prose_earns_nothing_by_default():
    draft = ["Let me try:\nA->C\nNow I should check"]
    assert hanoi.reward(draft, disks=1) + hanoi.reward(draft, disks=1, require_tags=False) == [0, 1]


def test_the_reward_never_passes_over_an_illegal_move():
    assert hanoi.check("B->C, A->C", 1, keep_going=True).verdict == "solved"
    assert hanoi.reward(["B->C, A->C"], disks=1, keep_going=True) == [0.0]


def test_a_game_refuses_illegal_moves_and_can_be_copied():
    game = hanoi.Game(3, peg_names=1)
    assert game.play(1, 2) == (1, 1, 2)
    for move, cause in [
        ((1, 2), "smaller disk"),
        ((3, 1, 3), "is 2, not 3"),
        ((1, 1), "another peg"),
        ((1, 7), "peg"),
    ]:
        with pytest.raises(ValueError, match=cause):
            game.play(move)
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (twin.undo(), twin.position, twin.redo()) == ((1, 1, 2), game.start, (1, 1, 2))
    assert game.legal_moves() == hanoi.legal_moves(game.position, peg_names=1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {"disks": 4},
        {"disks": 1, "random_start": True},
        {"disks": 5, "pegs": 4, "rules": "cyclic", "reward": "distance"},
    ],
)
def test_the_environment_passes_gymnasiums_checker(options):
    check_env(gymnasium.make("hanoi/Hanoi-v0", render_mode="rgb_array", **options).unwrapped)


def test_an_episode_refuses_a_row_with_other_rules():
    environment = gymnasium.make("hanoi/Hanoi-v0", disks=3)
    with pytest.raises(ValueError, match="has the rules 'classic', not 'cyclic'"):
        environment.reset(options=hanoi.tasks(3, rules="cyclic", seed=1)[0])


def test_masks_and_shaped_rewards_follow_the_rules():
    env = gymnasium.make(
        "hanoi/Hanoi-v0", disks=3, pegs=4, rules="star", reward="distance", random_start=True
    )
    first, info = env.reset(seed=5)
    hanoi_env, random = env.unwrapped, np.random.default_rng(1)
    total, is_over, distance = 0, False, hanoi_env.game.remaining
    while not is_over:
        legal = {(ord(move.source) - 65, ord(move.target) - 65) for move in hanoi_env.game.legal_moves()}
        assert (
            [pair in legal for pair in hanoi_env.actions]
            == list(info["action_mask"])
            == list(hanoi_env.action_masks())
        )
        action = random.integers(12)
        observation, reward, is_over, _, info = env.step(action)
        assert info["is_legal"] == (hanoi_env.actions[action] in legal)
        total += reward
    assert total == distance and list(observation) == [3] * 6
    assert list(env.reset(seed=5)[0]) == list(first)
    assert len({tuple(env.reset()[0]) for _ in range(1000)}) == 63
    assert list(env.reset(options={"start": "ABC", "goal": "DAA"})[0]) == [2, 1, 0, 0, 0, 3]
    with pytest.raises(ValueError, match="from 0 to 11"):
        env.step(-1)


def run_with_mock(task, reply, folder, **task_args):
    from inspect_ai import eval
    from inspect_ai.model import ModelUsage, get_model

    def output(messages, *_):
        answer = reply(messages)
        # Otherwise the mock would download a tokenizer to count them.
        answer.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
        return answer

    model = get_model("mockllm/model", custom_outputs=output)
    (log,) = eval(task, model, task_args=task_args, log_dir=str(folder), display="none")
    assert log.status == "success", log.error
    return log, {
        score.name: {one.name: one.value for one in score.metrics.values()} for score in log.results.scores
    }


def test_inspect_poses_tower_to_tower_and_scores_each_size(tmp_path):
    from inspect_ai.model import ModelOutput

    replies = {row["prompt"]: row["solution"] for row in hanoi.tasks([3, 4, 5], start="A", goal="C")}

    def reply(messages):
        return ModelOutput.from_content("mockllm", replies.get(messages[-1].text, "No idea."))

    _, scores = run_with_mock("hanoi/tower", reply, tmp_path, disks=["3", "4", "5", "6"], start="A", goal="C")
    assert scores.pop("cut_off")["mean"] == 0 and set(scores) == {"solved", "optimal", "reward"}
    assert {(one["mean"], one["5 disks"], one["6 disks"]) for one in scores.values()} == {(0.75, 1, 0)}


def test_inspect_plays_with_tools_until_the_goal_or_the_limit(tmp_path):
    from inspect_ai.model import ModelOutput

    def reply(messages):
        # An illegal move, and then the solution for two disks, over and over.
        source, target = ["CA", "AB", "AC", "BC"][sum(one.role == "tool" for one in messages) % 4]
        return ModelOutput.for_tool_call("mockllm", "move", {"source": source, "target": target})

    log, scores = run_with_mock("hanoi/play", reply, tmp_path, disks=[2, 3], start="A", goal="C", max_calls=9)
    assert (scores["solved"]["2 disks"], scores["solved"]["3 disks"], scores["optimal"]["mean"]) == (1, 0, 0)
    answers = [[one.text for one in sample.messages if one.role == "tool"] for sample in log.samples]
    assert [len(texts) for texts in answers] == [4, 9] and "peg C is empty" in answers[0][0]
    assert answers[1][-1].endswith("No calls are left.")


def test_tools_count_every_illegal_move_and_share_a_table_with_replies():
    (row,) = hanoi.tasks(2, start="A", goal="C", style="triples")
    tools = hanoi.Tools(row, max_calls=12)
    assert (tools.report().verdict, tools.undo()) == ("unfinished", "There is no move to take back.")
    for move in [(0, 0), (0, 7), (1, 2), (None, "\ud800")]:
        assert tools.move(*move).startswith("Illegal")
    assert tools.move("peg 0", 2).endswith("Peg 2: [1]") and tools.undo().startswith("Disk 1 is back on 0")
    for move in hanoi.solve(row):
        tools.move(move.source, move.target)
    assert tools.is_over and tools.undo() == tools.look() == "The puzzle is solved."
    frame = hanoi.to_frame([tools.report(), hanoi.check(row["solution"], row)])
    assert list(frame["verdict"]) == ["solved"] * 2 and list(frame["optimal"]) == [False, True]
    assert frame["violations"][0] == 4


def test_reasoning_gym_has_the_data_set_and_its_curriculum():
    import hanoi.reasoning_gym  # noqa: F401
    import reasoning_gym
    from reasoning_gym.coaching.curriculum_config import CurriculumAttributeConfig, CurriculumExperimentConfig
    from reasoning_gym.coaching.experiment import CurriculumExperiment

    def entries(size):
        return list(reasoning_gym.create_dataset("hanoi", size=size, seed=2, min_disks=1, max_disks=4))

    data = reasoning_gym.create_dataset("hanoi", size=41, seed=2)
    assert len({entry["question"] for entry in entries(41)}) == 41
    assert all(entries(size) == json.loads(json.dumps(entries(99)[:size])) for size in (1, 2, 41))
    for entry in data:
        unfinished = entry["answer"].rsplit("Move", 1)[0]
        assert data.score_answer(entry["answer"], entry) == 1 > 0.4 >= data.score_answer(unfinished, entry)
        assert data.score_answer(None, entry) == 0
    config = CurriculumExperimentConfig(curricula={"hanoi": CurriculumAttributeConfig({"num_disks": 0})})
    experiment = CurriculumExperiment("test", config, size=600, seed=1)
    for _ in range(2):
        entry = experiment.get_dataset_entry(599)
        assert experiment.score_answer_with_id(entry["answer"], entry["metadata"]["entry_id"]) == 1
        experiment.update_difficulty("hanoi", "increment")
    assert len(experiment.score_board.aggregate()["hanoi"].scores) == 2


def test_a_frame_keeps_whole_numbers_whole_beside_an_invalid_row():
    rows = [
        {"id": 2**53 + 1, "disks": 60, "answer": "A->B", "tokens": 5},
        {"disks": 70, "answer": "A->B"},
        {},
    ]
    frame = hanoi.to_frame(hanoi.check_many(rows))
    assert list(frame["optimal_moves"][:2]) == [2**60 - 1, 2**70 - 1] and frame["id"][0] == 2**53 + 1
    assert str(frame["tokens"].dtype) == "Int64"


def test_a_frame_has_a_tasks_own_figures_once():
    frame = hanoi.to_frame(hanoi.check_many({**row, "answer": "?"} for row in hanoi.tasks(3, 2, seed=1)))
    assert [name for name in frame if "optimal_moves" in name] == ["optimal_moves"]


def test_a_frame_has_the_copied_columns():
    rows = [{"id": 7, "answer": "B->C", "disks": 2, "model": "x", "verdict": "mine"}, {"answer": "?"}]
    frame = hanoi.to_frame(hanoi.check_many(rows))
    assert list(frame["verdict"]) == ["illegal", "invalid"]
    assert list(frame.loc[0, ["id", "model", "extra_verdict", "error_move", "disks"]]) == [
        7,
        "x",
        "mine",
        1,
        2,
    ]


def test_the_plots_show_the_replies(tmp_path):
    example = runpy.run_path(str(EXAMPLES / "illusion_plots.py"))
    rows = []
    for disks in (3, 4):
        right = "\n".join(map(str, hanoi.solve(disks)))
        wrong = "\n".join(map(str, [*hanoi.solve(disks, limit=disks), hanoi.Move(9, "A", "B")]))
        thinking = f"<think>\nA->B\nLet me start over.\n{wrong}\nLet me start over.\n{right}\n</think>\n"
        rows += [{"disks": disks, "answer": thinking + answer} for answer in [wrong, *[right] * (5 - disks)]]
    figure = example["plot"](rows)
    accuracy, illegal, thinking = figure.axes
    assert list(accuracy.lines[0].get_ydata()) == pytest.approx([200 / 3, 50])
    assert accuracy.collections[0].get_segments()[1][:, 1] == pytest.approx([9.4531, 90.5469])
    assert list(illegal.lines[0].get_ydata()) == [4, 5]
    wrong, right = (dots.get_offsets()[:, 1] for dots in thinking.collections)
    assert len(wrong) == len(right) == 5 and max(wrong) < 0.2 < min(right)
    figure.savefig(tmp_path / "plots.png")


def test_the_ray_example_grades_a_batch_and_keeps_its_columns(monkeypatch):
    import pyarrow

    tasks = hanoi.tasks([4, 5], 100, seed=1)
    rows = [{**row, "model": "m", "answer": row["solution"][: 40 + 3 * at]} for at, row in enumerate(tasks)]
    example = runpy.run_path(str(EXAMPLES / "grade_with_ray.py"), run_name="example")
    results = example["grade"](pyarrow.Table.from_pylist(json.loads(json.dumps(rows))))
    expected = [("m", row["disks"], hanoi.check(row["answer"], row).verdict) for row in rows]
    assert [(row["model"], row["disks"], row["verdict"]) for row in results.to_pylist()] == expected
    assert {"solved", "unfinished"} <= set(results["verdict"].to_pylist())
    with pytest.raises(ValueError, match="rename"):
        example["grade"](results)

    # Ray is not started, because it then calls on cloud metadata addresses.
    from ray.data import Dataset, SaveMode

    graded = create_autospec(Dataset, instance=True)
    monkeypatch.setattr("ray.data.read_parquet", lambda _: MagicMock(map_batches=lambda *_, **__: graded))
    example["grade_data_set"]("replies", "results")
    graded.write_parquet.assert_called_once_with("results", mode=SaveMode.ERROR)


THOUGHT = "Move disk 1 from A to C"


def responses(text, is_cut_off):
    """As each SDK's own classes hold a reply, after thinking that has the solution."""
    from anthropic.types import Message
    from anthropic.types.messages import MessageBatchIndividualResponse
    from google.genai.interactions import Interaction
    from google.genai.types import GenerateContentResponse
    from openai.types.chat import ChatCompletion
    from openai.types.responses import Response

    texts = [] if is_cut_off else [text[:5], text[5:]]
    message = {"role": "assistant", "content": "".join(texts), "reasoning_content": THOUGHT}
    choice = {"index": 0, "message": message, "finish_reason": "length" if is_cut_off else "stop"}
    yield ChatCompletion(id="1", created=0, model="m", object="chat.completion", choices=[choice])
    parts = [{"type": "output_text", "text": part, "annotations": []} for part in texts]
    output = [
        {"type": "reasoning", "id": "1", "summary": [{"type": "summary_text", "text": THOUGHT}]},
        {"type": "message", "id": "2", "role": "assistant", "status": "completed", "content": parts},
    ]
    yield Response(
        id="1",
        created_at=0,
        model="m",
        object="response",
        output=output[: 1 if is_cut_off else 2],
        incomplete_details={"reason": "max_output_tokens"} if is_cut_off else None,
        parallel_tool_calls=False,
        tool_choice="auto",
        tools=[],
    )
    thinking = {"type": "thinking", "thinking": THOUGHT, "signature": "x" * 2000}
    message = Message(
        id="1",
        model="m",
        role="assistant",
        type="message",
        content=[thinking, *({"type": "text", "text": part} for part in texts)],
        stop_reason="max_tokens" if is_cut_off else "end_turn",
        usage={"input_tokens": 1, "output_tokens": 1},
    )
    yield message
    yield MessageBatchIndividualResponse(custom_id="1", result={"type": "succeeded", "message": message})
    steps = [
        {"type": "thought", "summary": [{"type": "text", "text": THOUGHT}]},
        {"type": "model_output", "content": [{"type": "text", "text": part} for part in texts]},
    ]
    yield Interaction(
        status="incomplete" if is_cut_off else "completed", steps=steps[: 1 if is_cut_off else 2]
    )
    parts = [{"text": THOUGHT, "thought": True}, *({"text": part} for part in texts)]
    reason = "MAX_TOKENS" if is_cut_off else "STOP"
    yield GenerateContentResponse(
        candidates=[{"content": {"role": "model", "parts": parts}, "finish_reason": reason}]
    )


@pytest.mark.parametrize(
    ("text", "reason"), [("A -> C", None), ("I cannot solve this.", "no-moves"), ("", "cut-off")]
)
def test_only_the_visible_text_of_a_response_is_graded(text, reason):
    for response in responses(text, reason == "cut-off"):
        for form in (response, response.model_dump(), response.model_dump_json(by_alias=True)):
            report = hanoi.check(form, 1)
            assert (report.error or {}).get("reason") == reason, form
            assert hanoi.reward([form], disks=1) == [float(reason is None)]
            assert hanoi.check_many([{"answer": form}], 1)[0].verdict == report.verdict
        if hasattr(response, "stop_reason"):
            assert (hanoi.check(response.content, 1).verdict == "solved") == (reason is None)


def test_a_key_is_known_however_it_is_typed():
    row = {"Disks": 1, "\u00a0Rules ": "cyclic", "ANSWER": "A->C"}
    assert hanoi.check_many([row])[0].verdict == "illegal"
    assert hanoi.check("A->C", {"Start": "1-x-x", "RULES": "cyclic"}).verdict == "illegal"
    assert hanoi.reward(["A->C"], disks=1, Rules=["cyclic"]) == [0.0]


def test_a_summary_refuses_reports_and_a_column_that_no_row_has():
    rows = [{"disks": 1, "answer": "A->C", "model": "x"}]
    with pytest.raises(TypeError, match="not reports"):
        hanoi.summarize(hanoi.check_many(rows))
    with pytest.raises(ValueError, match="modle"):
        hanoi.summarize(rows, by="modle")


def test_inspect_shows_cut_off_replies_apart_and_asks_for_next_moves(tmp_path):
    from inspect_ai.model import ModelOutput

    seen, *rows = hanoi.tasks(100, 4, seed=0, next_moves=2)
    (tmp_path / "seen.csv").write_text(f"id\n{seen['id']}\n")
    replies = {row["prompt"]: row["solution"] for row in rows[:2]}

    def reply(messages):
        text = replies.get(messages[-1].text)
        return ModelOutput.from_content("mockllm", text or "Hmm", "stop" if text else "max_tokens")

    arguments = {"disks": 100, "count": 4, "next_moves": 2, "exclude": str(tmp_path / "seen.csv")}
    log, scores = run_with_mock("hanoi/tower", reply, tmp_path, **arguments)
    assert [scores[name]["mean"] for name in ("solved", "cut_off")] == [0.5, 0.5]
    assert seen["id"] not in [sample.id for sample in log.samples]


def test_inspect_reminds_a_model_of_its_tools_and_counts_every_move_tried(tmp_path):
    from inspect_ai.model import ModelOutput

    turns = iter(["Let me think.", "CA", "AB", "undo", "AC"])

    def reply(_):
        if len(turn := next(turns)) == 2:
            return ModelOutput.for_tool_call("mockllm", "move", {"source": turn[0], "target": turn[1]})
        if turn == "undo":
            return ModelOutput.for_tool_call("mockllm", turn, {})
        return ModelOutput.from_content("mockllm", turn)

    log, scores = run_with_mock("hanoi/play", reply, tmp_path, disks=1, start="A", goal="C")
    assert [scores[name]["mean"] for name in ("solved", "optimal")] == [1, 0]
    assert scores["reward"]["mean"] == pytest.approx(0.5 + 0.5 / 3)
    assert "with the tool `move`" in log.samples[0].messages[2].text


def test_a_rows_own_column_tells_a_cut_off():
    stops = [
        {"finish_reason": "length"},
        {"response_metadata": {"stopReason": "max_tokens", "p": np.inf}},
        {},
    ]
    rows = [{"disks": 2, "answer": "A->B", **stop} for stop in stops]
    assert [report.read_as["cut_off"] for report in hanoi.check_many(rows)] == [True, True, False]
    assert [(group["cut_off"], group["puzzles"]) for group in hanoi.summarize(rows)] == [(2, 1)]


def test_no_simple_rule_finds_the_next_move_much_more_often_than_chance():
    rows = hanoi.tasks(1000, 3, seed=1, next_moves=1)
    assert [hanoi.check(row["solution"], row).verdict for row in rows] == ["solved"] * 3
    rows = hanoi.tasks(8, 600, seed=1, next_moves=1)
    choices = [sorted(hanoi.Game(row).legal_moves()) for row in rows]
    for pick in range(3):
        replies = [
            {**row, "answer": str(moves[pick % len(moves)])} for row, moves in zip(rows, choices, strict=True)
        ]
        assert 0.27 < hanoi.summarize(replies)[0]["rate"] < 0.4


def test_trl_finds_only_the_three_tools_and_plays_a_row():
    """Runs the loop with which TRL's trainer looks at an environment."""
    from hanoi.trl import Environment

    source = Path(importlib.util.find_spec("trl").origin).parent / "trainer/grpo_trainer.py"
    loops = [
        node for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))) if isinstance(node, ast.For)
    ]
    probe = next(loop for loop in loops if ast.unparse(loop.iter) == "self.environment_factories.items()")
    trainer = MagicMock(environment_factories={None: Environment}, _env_tools={}, tools=[], reward_funcs=[])
    trainer._standalone_tools = []
    exec(
        ast.unparse(probe),
        {"self": trainer, "inspect": inspect, "env_reward_types": [], "tools": [], "torch": MagicMock()},
    )
    tools = {tool.__name__: tool for tool in trainer._env_tools[None]}
    assert set(tools) == {"look", "move", "undo"}

    environment, (row,) = tools["move"].__self__, json.loads(json.dumps(hanoi.tasks(3, seed=1)))
    assert "with the tool `move`" in environment.reset(**{**row, "prompt": [{"role": "user", "content": ""}]})
    assert trainer.reward_funcs[0]([environment]) == [0.0]
    for move in hanoi.solve(row):
        tools["move"](move.source, move.target)
    assert trainer.reward_funcs[0]([environment]) == [1.0]
