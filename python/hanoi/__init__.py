"""The Tower of Hanoi: exact solutions from any position, and a grader for move lists.

Every function takes the command line's puzzle options as keyword arguments: `disks`, `start`, `goal`, `pegs`,
`rules` and `peg_names`, with `memory` (in bytes) and `threads` for a search. A position is a string in any
notation, or a list of lists. Bad input raises `ValueError`. Long work releases the GIL and stops on Ctrl-C.

>>> import hanoi
>>> hanoi.check(hanoi.solve(5), disks=5).optimal
True
"""

from ._core import VERSION as __version__
from ._exploring import Exploration, Summary, count, explore
from ._grading import Report, Row, check, check_many, generate
from ._options import Options
from ._solving import Hint, Solution, Step, Survey, at, distance, next_move, solve, survey
from ._values import Move, Position

__all__ = [
    "Exploration",
    "Hint",
    "Move",
    "Options",
    "Position",
    "Report",
    "Row",
    "Solution",
    "Step",
    "Summary",
    "Survey",
    "__version__",
    "at",
    "check",
    "check_many",
    "count",
    "distance",
    "explore",
    "generate",
    "next_move",
    "solve",
    "survey",
]

# Pickles and help() then name the package, and not a module that may be renamed.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
