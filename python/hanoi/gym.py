"""A Gymnasium environment for any puzzle. Importing this registers it as "hanoi/Hanoi-v0"."""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._game import Game
from ._options import Sized

Pegs = NDArray[np.int8]
_BYTE = np.dtype(np.int8)


class HanoiEnv(gymnasium.Env[Pegs, Any]):
    """An observation is each disk's peg, smallest disk first, and then each disk's peg in the goal.

    An action is an index into `actions`, the pairs of source and target. An illegal one changes nothing.
    The "sparse" reward is 1 at the goal. The "distance" reward is how much nearer a step has brought it.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        disks: Sized = None,
        *,
        random_start: bool = False,
        reward: Literal["sparse", "distance"] = "sparse",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if reward not in ("sparse", "distance"):
            raise ValueError(f'reward is "sparse" or "distance", not {reward!r}')
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f'render_mode is "ansi" or "rgb_array", not {render_mode!r}')
        self.game = self._stated = Game(disks, **options)
        self._disks, self._pegs = sum(map(len, self.game.start)), len(self.game.start)
        if self._disks == 0 or (self.game.is_solved and not random_start):
            raise ValueError("the puzzle is solved at its start")
        self._options = {key: options.get(key) for key in ("peg_names", "memory", "threads")}
        self._options |= {"pegs": self._pegs, "rules": self.game.rules, "goal": self.game.goal}
        self._has_random_start, self._is_shaped, self._remaining = random_start, reward == "distance", 0
        self.render_mode = render_mode
        self.actions = self.game._native.actions()
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = gymnasium.spaces.MultiDiscrete([self._pegs] * 2 * self._disks, dtype=np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Pegs, dict[str, Any]]:
        """`options` may give a "start" and a "goal" for this episode, as a task's row does."""
        super().reset(seed=seed)
        rules = (options or {}).get("rules", self.game.rules)
        if rules != self.game.rules and Game(1, pegs=self._pegs, rules=rules).rules != self.game.rules:
            raise ValueError(f"this environment has the rules {self.game.rules!r}, not {rules!r}")
        ends = {key: value for key, value in (options or {}).items() if key in ("start", "goal")}
        self.game = self._new_game(ends)
        self._remaining = self.game.remaining if self._is_shaped else 0
        return np.frombuffer(self.game._native.observation(), _BYTE), {"action_mask": self._mask()}

    def step(self, action: SupportsIndex) -> tuple[Pegs, float, bool, bool, dict[str, Any]]:
        native = self.game._native
        is_legal, is_solved = native.act(action)
        reward = 0.0
        if is_legal and self._is_shaped:
            before, self._remaining = self._remaining, native.remaining()
            reward = float(before - self._remaining)
        elif is_legal and is_solved:
            reward = 1.0
        info = {"action_mask": np.frombuffer(native.action_mask(), _BYTE), "is_legal": is_legal}
        return np.frombuffer(native.observation(), _BYTE), reward, is_solved, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners call."""
        return self._mask().view(np.bool_)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            width, height, colours = self.game._native.pixels()
            return np.frombuffer(colours, np.uint8).reshape(height, width, 3)
        return str(self.game) if self.render_mode else None

    def _mask(self) -> Pegs:
        return np.frombuffer(self.game._native.action_mask(), _BYTE)

    def _new_game(self, ends: dict[str, Any]) -> Game:
        if not ends and not self._has_random_start:
            self._stated.restart()
            return self._stated
        is_drawn = self._has_random_start and "start" not in ends
        while True:
            start = self._random_position() if is_drawn else self._stated.start
            game = Game(self._disks, **{**self._options, "start": start, **ends})
            if not game.is_solved:
                return game
            if not is_drawn:
                raise ValueError("the puzzle is solved at its start")

    def _random_position(self) -> list[list[int]]:
        stacks: list[list[int]] = [[] for _ in range(self._pegs)]
        for below, peg in enumerate(self.np_random.integers(self._pegs, size=self._disks)):
            stacks[peg].append(self._disks - below)
        return stacks


gymnasium.register("hanoi/Hanoi-v0", entry_point="hanoi.gym:HanoiEnv")
