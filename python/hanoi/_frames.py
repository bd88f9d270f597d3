"""Reports as a table."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ._options import is_missing
from ._report import Report

if TYPE_CHECKING:
    import pandas

_COUNTS = ("disks", "pegs", "moves", "legal_moves", "first_mistake", "violations", "error_move", "error_line")
_AS_THEY_ARE = (
    "id",
    "verdict",
    "optimal",
    "proven",
    "moves",
    "legal_moves",
    "optimal_moves",
    "remaining",
    "first_mistake",
    "analysis_complete",
    "violations",
    "rules",
    "diagnosis",
    "feedback",
    "attempts",
)
_STATED_BY_TASKS = ("optimal_moves", "proven")


def to_frame(reports: Iterable[Report]) -> pandas.DataFrame:
    """A pandas frame with a row for each report. The columns that were copied from the rows follow ours.

    One whose name is taken gets "extra_" before it, unless it is a task's figure that agrees with ours.

    >>> from hanoi import check_many
    >>> to_frame(check_many([{"answer": "A->C", "model": "x"}], disks=1))[["model", "verdict", "disks"]]
      model verdict  disks
    0     x  solved      1
    """
    import pandas

    rows = [_columns(report) for report in reports]
    columns = {name: [row.get(name) for row in rows] for name in {name: None for row in rows for name in row}}
    return pandas.DataFrame(
        {name: pandas.Series(values, dtype=_whole_type(name, values)) for name, values in columns.items()}
    )


def _whole_type(name: str, values: list[Any]) -> str | None:
    """Left to itself, pandas makes floats of whole numbers that have a gap among them."""
    present = [value for value in values if not is_missing(value)]
    if not all(isinstance(value, Integral) and not isinstance(value, bool) for value in present):
        return None
    if any(abs(value) >= 2**63 for value in present):
        return "object"
    return "Int64" if name in _COUNTS or 0 < len(present) < len(values) else None


def _columns(report: Report) -> dict[str, Any]:
    error: Any = report.error or {}
    read_as: Any = report.read_as or {}
    columns = {name: getattr(report, name) for name in _AS_THEY_ARE} | {
        "disks": report.start and sum(map(len, report.start)),
        "pegs": report.start and len(report.start),
        "reason": error.get("reason"),
        "error_move": error.get("move"),
        "error_line": error.get("line"),
        "message": error.get("message"),
        "form": read_as.get("form"),
        "truncated": read_as.get("truncated"),
        "false_position_line": report.false_position and report.false_position["line"],
    }
    for name, value in (report.extra or {}).items():
        if name in _STATED_BY_TASKS and columns[name] in (value, None):
            columns[name] = value
            continue
        while name in columns:
            name = f"extra_{name}"
        columns[name] = value
    return columns
