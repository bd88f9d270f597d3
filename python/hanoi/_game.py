"""The core's game, move by move."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from . import _core
from ._options import Options, Sized, Unpack, small, spec
from ._values import Move, Position, named_move


class Game:
    """A game of any puzzle, with undo and exact hints. An illegal move is a `ValueError`, and is not played.

    A game has one goal, so `goal="any"` means the tower that is nearest to the start.

    >>> game = Game(2)
    >>> game.play("A", "C"), game.remaining
    (Move(disk=1, source='A', target='C'), 3)
    >>> while not game.is_solved:
    ...     _ = game.play(game.hint())
    >>> len(game.moves), game.optimal_moves
    (4, 3)
    """

    def __init__(self, disks: Sized = None, **options: Unpack[Options]) -> None:
        self._spec = spec(disks, options)
        self._native = _core.Game(self._spec)

    @property
    def rules(self) -> str:
        return self._native.puzzle()[0]

    @property
    def start(self) -> Position:
        return Position._trusted(json.loads(self._native.puzzle()[1]))

    @property
    def goal(self) -> Position:
        return Position._trusted(json.loads(self._native.puzzle()[2]))

    @property
    def position(self) -> Position:
        return Position._trusted(json.loads(self._native.position()))

    @property
    def is_solved(self) -> bool:
        return self._native.is_solved()

    @property
    def moves(self) -> list[Move]:
        """The moves that stand, which lead from the start to the position."""
        return [self._named(move) for move in self._native.moves()]

    @property
    def remaining(self) -> int:
        """The distance from the position to the goal. It may take a search."""
        return self._native.remaining()

    @property
    def optimal_moves(self) -> int:
        """The same from the start."""
        return self._native.optimal_moves()

    def legal_moves(self) -> list[Move]:
        return [self._named(move) for move in self._native.legal_moves()]

    def play(self, source: str | int | Sequence[str | int], target: str | int | None = None) -> Move:
        """Makes a move, given as two pegs, as a pair of them, or as a `Move`."""
        move: Any = source if target is None else (source, target)
        if isinstance(move, str | bytes) or not isinstance(move, Sequence) or len(move) not in (2, 3):
            raise TypeError("a move is (disk, source, target) or (source, target)")
        disk = small("the disk", move[0]) if len(move) == 3 else None
        return self._named(self._native.play(disk, str(move[-2]), str(move[-1])))

    def hint(self) -> Move | None:
        """The best move, which is not made; None at the goal. It may take a search."""
        move = self._native.hint()
        return move and self._named(move)

    def undo(self) -> Move | None:
        """Takes the last move back, and returns it."""
        move = self._native.undo()
        return move and self._named(move)

    def redo(self) -> Move | None:
        """Makes the last undone move again."""
        move = self._native.redo()
        return move and self._named(move)

    def restart(self) -> None:
        self._native.restart()

    def undo_restart(self) -> bool:
        """Brings back the moves that stood at the last restart. False if a move has been made since."""
        return self._native.undo_restart()

    def _named(self, move: tuple[int, int, int]) -> Move:
        return named_move(move, self._spec.peg_names)

    def __str__(self) -> str:
        return self._native.picture().rstrip()

    def __repr__(self) -> str:
        return f"Game(position={str(self.position)!r}, goal={str(self.goal)!r}, rules={self.rules!r})"

    def _repr_svg_(self) -> str | None:
        return self.position._repr_svg_()

    def __getstate__(self) -> tuple[Any, ...]:
        """A copy has the moves that stand, and nothing to redo."""
        return self._spec, self.moves

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._spec, moves = state
        self._native = _core.Game(self._spec)
        for move in moves:
            self.play(move)
