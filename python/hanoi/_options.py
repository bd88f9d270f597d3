"""Keyword arguments, put in the order that the native half wants."""

from __future__ import annotations

import functools
import json
import numbers
import operator
import secrets
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from . import _core

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack
else:
    Unpack = None

Rules: TypeAlias = Literal["classic", "adjacent", "cyclic", "star"] | str
PositionLike: TypeAlias = str | int | Sequence[Sequence[int]]
Sized: TypeAlias = int | Mapping[str, Any] | None
"""A number of disks, or a row from `tasks` or `generate`."""

_KEYS_OF_A_RESPONSE = ("role", "type", "content", "parts", "text", "choices", "candidates", "output")
_OTHER_KEYS_OF_A_ROW = frozenset({"id", "optimal_moves", "proven", "next_moves", "prompt", "solution"})


class Options(TypedDict, total=False):
    """The keyword arguments that state a puzzle and bound a search, as on the command line."""

    start: PositionLike | None
    goal: PositionLike | None
    pegs: int | None
    rules: Rules | None
    peg_names: str | Sequence[str] | Literal[0, 1] | None
    memory: int | None
    threads: int | None


@dataclass(frozen=True)
class Spec:
    disks: int | None = None
    pegs: int | None = None
    rules: str | None = None
    start: str | None = None
    goal: str | None = None
    peg_names: str | None = None
    memory: int | None = None
    threads: int | None = None
    budget: int | None = None


@dataclass(frozen=True)
class WalkSpec:
    walk: str | None = None
    branch: str | None = None
    seed: int | None = None
    limit: int | None = None
    max_steps: int | None = None
    prune: bool = True
    seek: str = "exhaustive"
    skip: int | None = None
    sample: int | None = None
    length: int | None = None
    longest: bool = False
    optimal: bool = False


@dataclass(frozen=True)
class ReadSpec:
    strict: bool = False
    keep_going: bool = False
    attempts: bool = False
    read_as: str | None = None
    template: str | None = None
    disks_from: int | None = None
    next_moves: int | None = None
    require_tags: bool = True


@dataclass(frozen=True)
class TaskSpec:
    sizes: list[int]
    distances: list[int]
    count: int
    seed: int
    style: str
    next_moves: int | None
    exclude: bytes | None


def spec(
    disks: Sized, options: Mapping[str, Any], budget: int | None = None, refuse: Iterable[str] = ()
) -> Spec:
    """`refuse` names the options that the caller would ignore."""
    if isinstance(disks, Mapping):
        disks = with_known_keys(disks)
        if "start" not in disks:
            raise TypeError('a row in the place of disks needs a "start"')
        stated = {key: disks[key] for key in disks.keys() & Options.__optional_keys__}
        disks, options = disks.get("disks"), {**stated, **options}
    elif "optimal_moves" in options and "start" in options:
        # A whole row, passed with **.
        options = {key: value for key, value in options.items() if key not in _OTHER_KEYS_OF_A_ROW}
    for name in options.keys() - (Options.__optional_keys__ - set(refuse)):
        raise TypeError(f"unexpected keyword argument {name!r}")
    given = {
        name: value
        for name, value in {**options, "disks": disks, "budget": budget}.items()
        if not is_missing(value)
    }
    sizes: dict[str, Any] = {
        name: small(name, given.pop(name, None)) for name in ("disks", "pegs", "memory", "threads", "budget")
    }
    if sizes["threads"] == 0:
        raise ValueError("threads has to be at least 1")
    if "peg_names" in given:
        given["peg_names"] = peg_names_as_text(given["peg_names"])
    texts: dict[str, Any] = {name: as_text(value) for name, value in given.items()}
    return Spec(**sizes, **texts)


@functools.lru_cache(maxsize=1024)
def _classify(key: object) -> tuple[str | None, bool]:
    return _core.classify_key(str(key).encode(errors="replace").decode())


def known_key(key: object) -> str | None:
    """A row's key as the core spells it, if it is one of a row's own."""
    return _classify(key)[0]


def states_puzzle(key: object) -> bool:
    return known_key(key) not in (None, "id", "answer")


def may_say_cut_off(key: object) -> bool:
    return _classify(key)[1]


def with_known_keys(row: Mapping[Any, Any]) -> dict[Any, Any]:
    """Of two spellings of one key, only one may have a value."""
    renamed: dict[Any, Any] = {}
    for key, value in row.items():
        name = known_key(key) or key
        if is_missing(renamed.get(name)):
            renamed[name] = value
        elif not is_missing(value):
            raise ValueError(f"the row has {name!r} twice, once as {key!r}")
    return renamed


def is_missing(value: object) -> bool:
    """None, or one of the ways in which NumPy and pandas say the same."""
    is_nan = isinstance(value, numbers.Real) and value != value
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def peg_names_as_text(value: Any) -> str:
    """A list of names becomes one string with commas, as on the command line."""
    names = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(names, str | bytes) or not isinstance(names, Iterable):
        return as_text(names)
    if not isinstance(names, Sequence) or not all(isinstance(name, str) for name in names):
        raise TypeError("peg_names has to be a string, or a list of strings in the order of the pegs")
    if len(names) < 3:
        raise ValueError(f"give a name for each of 3 to 9 pegs, not {len(names)}")
    for name in names:
        if "," in name:
            raise ValueError(f"a peg's name cannot have a comma, as {name[:40]!r} does")
    return ",".join(names)


def whole(name: str, value: int) -> int:
    """Also takes NumPy's integers."""
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} has to be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if number < 0:
        raise ValueError(f"{name} has to be a whole number of 0 or more")
    return number


def small(name: str, value: int | None) -> int | None:
    """Anything larger is beyond every limit, which the core then names."""
    return None if value is None else min(whole(name, value), 2**64 - 1)


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return secrets.randbits(64)
    if whole("seed", seed) >= 2**64:
        raise ValueError("seed has to be below 2**64")
    return int(seed)


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=plain, ensure_ascii=False)


def plain(value: Any) -> Any:
    """What `json` cannot write by itself: arrays, iterators, NumPy's numbers, messages, dates."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "model_dump"):
        return value.model_dump(warnings=False)
    if is_response(value):
        named = {key: getattr(value, key) for key in _KEYS_OF_A_RESPONSE if hasattr(value, key)}
        return {**getattr(value, "__dict__", {}), **named}
    return list(value) if isinstance(value, Iterable) else str(value)


def is_response(value: Any) -> bool:
    """Whether this is an SDK's response, message or part of one."""
    return hasattr(value, "model_dump") or any(hasattr(value, key) for key in _KEYS_OF_A_RESPONSE)
