"""Answers and rows, in the containers that people hold them in. What is unclear is a `TypeError`."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any, TypeAlias

from ._options import (
    as_text,
    is_missing,
    is_response,
    known_key,
    may_say_cut_off,
    states_puzzle,
    with_known_keys,
)
from ._values import Position

Answer: TypeAlias = str | bytes | bytearray | Iterable[Any] | Mapping[str, Any]


def answer_text(answer: Any) -> str | bytes | None:
    """What the core can borrow, or None for something that is no answer."""
    if hasattr(answer, "read"):
        answer = answer.read()
    if isinstance(answer, bytes | bytearray | memoryview):
        return bytes(answer)
    if isinstance(answer, str):
        text = answer
    elif _has_answer(answer):
        return None
    elif isinstance(answer, Mapping) or (is_response(answer) and not hasattr(answer, "__len__")):
        text = as_text(answer)
    elif isinstance(answer, Iterable):
        text = _list_as_text(answer)
    else:
        return None
    # ASCII is lent as it is. Other text may hold half a character, which UTF-8 cannot.
    return text if text.isascii() else text.encode(errors="replace")


def required_text(answer: Any) -> str | bytes:
    text = answer_text(answer)
    if text is None:
        raise TypeError(f"an answer is text or a list of moves, not {type(answer).__name__}")
    return text


def _list_as_text(answer: Any) -> str:
    if isinstance(answer, Set):
        raise TypeError("a set has no order, so it cannot be a list of moves")
    items = _records(answer) if _is_table(answer) else list(answer)
    if len(items) == 2 and hasattr(items[0], "__index__") and isinstance(items[1], str | list):
        raise TypeError("this looks like an (index, answer) pair; give the answer alone")
    for item in items[:1]:
        if not isinstance(item, Iterable) and not is_response(item):
            raise TypeError(f"a list of {type(item).__name__} is no list of moves and no chat")
    if items and isinstance(items[0], Position):
        return "\n".join(map(as_text, items))
    items = [item.decode(errors="replace") if isinstance(item, bytes) else item for item in items]
    if all(isinstance(item, str) for item in items) and any("\n" in item for item in items):
        return "\n".join(line.removesuffix("\n") for line in items)
    return as_text(items)


def puzzle_of(row: Mapping[str, Any], also: Collection[str] = ()) -> str:
    """The part of a row that states its puzzle, and whether its reply was cut off, as JSON."""
    stated = {key: value for key, value in row.items() if states_puzzle(key) or key in also}
    text = as_text(
        {key: value for key, value in (_stop_reasons(row) | stated).items() if not is_missing(value)}
    )
    return text.encode(errors="replace").decode()


def _stop_reasons(row: Mapping[str, Any]) -> dict[str, Any]:
    found = {key: value for key, value in row.items() if may_say_cut_off(key)}
    inner = {key: _stop_reasons(value) for key, value in found.items() if isinstance(value, Mapping)}
    return {key: value for key, value in found.items() if isinstance(value, str)} | inner


def as_rows(rows: Any, bare: str = "answer") -> list[Mapping[str, Any]]:
    """A value on its own becomes a row that has only the key `bare`."""
    if isinstance(rows, str | bytes | bytearray) or _is_row(rows):
        raise TypeError("check_many takes several answers or rows; for one, there is check")
    if hasattr(rows, "read"):
        raise TypeError(
            "give a file's rows, as from json.loads or csv.DictReader; for one answer, there is check"
        )
    if _is_table(rows):
        rows = _records(rows)
        if rows and not isinstance(rows[0], Mapping):
            raise TypeError('a table of rows needs a column named "answer"')
    return [_as_row(row, bare) for row in rows]


def _as_row(row: Any, bare: str) -> Mapping[str, Any]:
    # As from DataFrame.iterrows and enumerate.
    if isinstance(row, tuple) and len(row) == 2 and _is_row(row[1]) and not _is_row(row[0]):
        row = row[1]
    if not _is_row(row):
        return {bare: row}
    return with_known_keys(row._asdict() if isinstance(row, tuple) else row)  # type: ignore[attr-defined]


def _is_row(value: Any) -> bool:
    return isinstance(value, Mapping) or _has_answer(value)


def _has_answer(value: Any) -> bool:
    """Whether a mapping, a named tuple or a pandas Series has something by that name."""
    has_keys = hasattr(value, "keys") and not _is_table(value)
    names = value.keys() if has_keys else getattr(value, "_fields", ())
    return any(isinstance(name, str) and known_key(name) == "answer" for name in names)


def _is_table(value: Any) -> bool:
    """Iterating over one of these gives its columns, or their names."""
    return hasattr(type(value), "columns")


def _records(table: Any) -> list[Any]:
    for method in ("to_dicts", "to_pylist"):  # Polars, Arrow
        if hasattr(type(table), method):
            return list(getattr(table, method)())
    if not hasattr(table, "to_dict"):
        raise TypeError(f"give the rows of this {type(table).__name__} as a list")
    has_names = all(isinstance(column, str) for column in table.columns)
    return list(table.to_dict("records") if has_names else table.to_numpy().tolist())
