"""An environment for TRL's GRPO, in which a model plays with tools. It does not import TRL."""

from __future__ import annotations

from typing import Any

from ._tools import Tools


# TRL makes a tool of every public method but `reset` and `get_reward`, so no other may tell the best move.
class Environment:
    """For `GRPOTrainer(environment_factory=Environment)`, with the rows of `hanoi.tasks` as the data set.

    TRL adds what `reset` returns to the row's prompt, so that prompt should be one empty user's message.

    >>> environment = Environment()
    >>> _ = environment.reset(start="A", goal="C", disks=1)
    >>> _ = environment.move("A", "C")
    >>> environment.get_reward()
    1.0
    """

    _tools: Tools

    def __init__(self, max_calls: int | None = None) -> None:
        self._max_calls = max_calls

    def reset(self, **row: Any) -> str:
        """Begins a game of the row's puzzle, and says how to play it."""
        self._tools = Tools({"start": None, **row}, max_calls=self._max_calls)
        return self._tools.prompt

    def get_reward(self) -> float:
        return self._tools.reward()

    def look(self) -> str:
        """Shows each peg's disks from the bottom to the top, as they are now and in the goal."""
        return self._tools.look()

    def move(self, source: str, target: str) -> str:
        """Moves the top disk of one peg onto another.

        Args:
            source: The peg that the disk leaves.
            target: The peg that it goes to.
        """
        return self._tools.move(source, target)

    def undo(self) -> str:
        """Takes the last move back."""
        return self._tools.undo()
