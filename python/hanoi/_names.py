# Generated from as_json.rs by: UPDATE_EXPECT=1 cargo test -p hanoi-core --lib
from typing import Literal, TypeAlias

# fmt: off
Verdict: TypeAlias = Literal[
    "solved",
    "wrong-peg",
    "unfinished",
    "illegal",
    "unreadable",
    "invalid",
]
Form: TypeAlias = Literal[
    "sentences",
    "short",
    "list",
    "table",
    "positions",
    "log",
    "template",
    "boards",
    "pddl",
]
Reason: TypeAlias = Literal[
    "no-such-peg",
    "no-such-disk",
    "empty-peg",
    "not-on-top",
    "same-peg",
    "forbidden-by-rules",
    "larger-on-smaller",
    "not-one-move",
    "no-moves",
    "unreadable-move",
    "cut-off",
    "ambiguous-pegs",
    "bad-row",
    "false-position",
]
Diagnosis: TypeAlias = Literal[
    "other-size",
    "spare-and-goal-swapped",
    "from-and-to-swapped",
    "call-missing",
    "move-before-calls",
    "move-after-calls",
    "wrong-base-case",
    "wrong-arguments",
    "step-as-disk",
    "wrong-disk-number",
    "move-missing",
    "early-return",
    "printed-twice",
    "format-string",
    "no-output",
    "endless",
    "crashed",
    "wrong-total",
    "fixed-size",
    "parity",
]
Numbering: TypeAlias = Literal[
    "option",
    "list",
    "count-line",
    "no-difference",
]
