"""The Tower of Hanoi: exact solutions from any position, and a grader for move lists.

Every function takes the command line's puzzle options as keyword arguments: `disks`, `start`, `goal`, `pegs`,
`rules` and `peg_names`, with `memory` (in bytes) and `threads` for a search. A position is a string in any
notation, or a list of lists. Bad input raises `ValueError`, and a limit its subclass `LimitError`.
Long work releases the GIL and stops on Ctrl-C.

>>> import hanoi
>>> hanoi.check(hanoi.solve(5), disks=5).optimal
True
"""

from ._core import VERSION as __version__
from ._core import LimitError
from ._exploring import Exploration, Summary, count, explore, rank
from ._frames import to_frame
from ._game import Game
from ._grading import Row, check, check_many, generate
from ._graph import GraphSummary, Proof, graph, graph_summary, prove
from ._models import Task, reward, summarize, tasks
from ._options import Options
from ._playing import legal_moves, play, positions
from ._report import Attempt, Fault, ReadAs, Report
from ._solving import Hint, Solution, Step, Survey, at, distance, next_move, solve, survey
from ._tools import Tools
from ._values import Move, Position

__all__ = [
    "Attempt",
    "Exploration",
    "Fault",
    "Game",
    "GraphSummary",
    "Hint",
    "LimitError",
    "Move",
    "Options",
    "Position",
    "Proof",
    "ReadAs",
    "Report",
    "Row",
    "Solution",
    "Step",
    "Summary",
    "Survey",
    "Task",
    "Tools",
    "__version__",
    "at",
    "check",
    "check_many",
    "count",
    "distance",
    "explore",
    "generate",
    "graph",
    "graph_summary",
    "legal_moves",
    "next_move",
    "play",
    "positions",
    "prove",
    "rank",
    "reward",
    "solve",
    "summarize",
    "survey",
    "tasks",
    "to_frame",
]

# Pickles and help() then name the package, and not a module that may be renamed.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
