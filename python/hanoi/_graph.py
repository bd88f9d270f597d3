"""Proofs, and the graph of all positions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from . import _core
from ._options import Options, Unpack, spec

_NOT_FOR_A_GRAPH = ["start", "goal", "peg_names", "memory"]


@dataclass(frozen=True)
class Proof:
    """A distance that exhaustive search has shown, with the positions in each of its layers."""

    distance: int
    layers: list[int]


@dataclass(frozen=True)
class GraphSummary:
    """The figures of the graph. The average is over all ordered pairs of different positions."""

    positions: int
    edges: int
    directed: bool
    diameter: int
    radius: int
    average_distance: float
    total_distance: int


def prove(disks: int | None = None, **options: Unpack[Options]) -> Proof:
    """The distance by exhaustive search, which relies on no formula.

    >>> prove(10, pegs=5).distance
    31
    """
    return Proof(*_core.distance(spec(disks, options), True))


def graph(disks: int, *, format: Literal["csv", "dot", "graphml"] = "csv", **options: Unpack[Options]) -> str:
    """Every move between two positions, as text for another program, such as `networkx.parse_graphml`.

    >>> graph(1, rules="cyclic").split()
    ['source,target,disk,from,to', 'A,B,1,A,B', 'B,C,1,B,C', 'C,A,1,C,A']
    """
    return _core.graph(spec(disks, options, refuse=[*_NOT_FOR_A_GRAPH, "threads"]), str(format))


def graph_summary(disks: int, **options: Unpack[Options]) -> GraphSummary:
    """Measures the distance between every two positions.

    >>> summary = graph_summary(6, pegs=4)
    >>> summary.diameter, summary.radius
    (17, 13)
    """
    return GraphSummary(*_core.graph_summary(spec(disks, options, refuse=_NOT_FOR_A_GRAPH)))
