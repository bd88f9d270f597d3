"""A game for a model that calls tools, or takes turns."""

from __future__ import annotations

from collections.abc import Mapping

from . import _core
from ._game import Game
from ._grading import check
from ._options import Options, Sized, Unpack, is_missing, whole
from ._report import Report
from ._values import Position


class Tools:
    """`look`, `move` and `undo` answer in words, and never raise. `report` grades the game as `check` does.

    The episode is over at the goal, or after `max_calls` calls: by default 20 more than four for each move of
    the shortest solution.

    >>> tools = Tools(1)
    >>> print(tools.move("B", "C"))
    Illegal, and not played: peg B is empty.
    >>> print(tools.move("A", "C"))
    Moved disk 1 from A to C.
    Now: Peg A: [] | Peg B: [] | Peg C: [1]
    The puzzle is solved.
    >>> tools.report().verdict, tools.report().violations
    ('solved', 1)
    """

    def __init__(
        self, disks: Sized = None, *, max_calls: int | None = None, **options: Unpack[Options]
    ) -> None:
        row = disks if isinstance(disks, Mapping) else options
        if not is_missing(row.get("next_moves")):
            raise ValueError("a game is played to its goal, so its task cannot have next_moves")
        self._game = Game(disks, **options)
        self._log = [self._game._native.take_log()]
        self.max_calls = (
            4 * self._game.optimal_moves + 20 if max_calls is None else whole("max_calls", max_calls)
        )
        self.calls = 0

    @property
    def prompt(self) -> str:
        """The puzzle, and how to play it."""
        return (
            f"{self._game._native.prose()}\n\n"
            "Make each move with the tool `move`. `undo` takes one back, and `look` shows the pegs. "
            f"You have {self.max_calls} calls."
        )

    @property
    def is_over(self) -> bool:
        return self._game.is_solved or self.calls >= self.max_calls

    @property
    def moves(self) -> list[str]:
        """The moves that stand."""
        return [str(move) for move in self._game.moves]

    @property
    def log(self) -> str:
        """The game log, which `check` grades."""
        return "".join(self._log)

    def look(self) -> str:
        """Shows each peg's disks from the bottom to the top, as they are now and in the goal."""
        if self.is_over:
            return self._ending()
        return self._answer(f"Now: {self._board(self._game.position)}\nGoal: {self._board(self._game.goal)}")

    def move(self, source: str | int, target: str | int) -> str:
        """Moves the top disk of one peg onto another.

        Args:
            source: The peg that the disk leaves.
            target: The peg that it goes to.
        """
        if self.is_over:
            return self._ending()
        try:
            made = self._game.play(_name(source), _name(target))
        except ValueError as why:
            if not (row := self._game._native.take_log()):
                self._game._native.refuse_nonsense()
            self._log.append(row + self._game._native.take_log())
            return self._answer(f"Illegal, and not played: {why}.")
        return self._changed(f"Moved disk {made.disk} from {made.source} to {made.target}.")

    def undo(self) -> str:
        """Takes the last move back."""
        if self.is_over:
            return self._ending()
        undone = self._game.undo()
        if undone is None:
            return self._answer("There is no move to take back.")
        return self._changed(f"Disk {undone.disk} is back on {undone.source}.")

    def report(self) -> Report:
        """Grades the moves that stand. Each illegal move is in `violations`, and rules out `optimal`."""
        return check(self.log)

    def reward(self) -> float:
        """As `hanoi.reward` gives it, but each move that was refused or taken back counts as a wasted one."""
        return _core.game_reward(self._game._spec, self.log)

    def _changed(self, what: str) -> str:
        self._log.append(self._game._native.take_log())
        return self._answer(f"{what}\nNow: {self._board(self._game.position)}")

    def _answer(self, text: str) -> str:
        self.calls += 1
        return f"{text}\n{self._ending()}" if self.is_over else text

    def _ending(self) -> str:
        return "The puzzle is solved." if self._game.is_solved else "No calls are left."

    def _board(self, position: Position) -> str:
        names = _core.peg_labels(self._game._spec.peg_names)
        return " | ".join(f"Peg {name}: {stack}" for name, stack in zip(names, position, strict=False))


def _name(peg: object) -> str:
    """The prompt says "Peg A", so a model may too."""
    name = str(peg).encode(errors="replace").decode().strip()
    return name[4:] if name.lower().startswith("peg ") else name
