"""Playing a batch of any game, and making its tables."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
from librt.vecs import extend, vec
from mypy_extensions import i64

from labsim.core.fast.answer_tape import Tape
from labsim.core.fast.pile import Pile
from labsim.core.tables import Batch, Coded, Column, Table


class Legend(NamedTuple):
    """What a column's numbers stand for: each is an index into `values`, or -1 for null.

    With `items`, each is how many of those indexes its row has.
    """

    values: Sequence[Any]
    items: Pile | None = None


class Numbered:
    """Rows of numbers laid end to end, with the legends of the columns that need one."""

    def __init__(self, numbers: Pile, **legends: Legend) -> None:
        self.numbers, self.legends = numbers, legends


Rows = Pile | Numbered | Sequence[tuple[Any, ...]]
"""A table's rows: as tuples, or, if they hold only numbers, laid end to end."""


def reserve(numbers: Pile, columns: Sequence[Column], rows: int) -> None:
    """Set memory aside for so many rows, so that the table is not moved as it grows."""
    numbers.items = extend(vec[i64](capacity=rows * len(columns)), numbers.items)


def play_each(
    play: Callable[[int], None], game_ids: Sequence[int], tape: Tape | None
) -> list[tuple[int, bytes, str | None]]:
    """Play the games, and give the rows of `answers` if there is a tape."""
    rows = []
    for game_id in game_ids:
        play(game_id)
        if tape is not None:
            answers = tape.save()
            rows.append((game_id, answers.choices, answers.notes))
            tape.clear()
    return rows


def batch(columns: Mapping[str, Sequence[Column]], **tables: Rows | None) -> Batch:
    """The tables that are not None."""
    return Batch(
        {name: _table(columns[name], rows) for name, rows in tables.items() if rows is not None}
    )


def only_row(columns: Sequence[Column], numbers: Pile) -> dict[str, Any]:
    """A table of one row, as plain values."""
    return {
        c.name: c.labels[number] if c.labels else bool(number) if c.type == "bool" else number
        for c, number in zip(columns, numbers.to_list(), strict=True)
    }


def _table(columns: Sequence[Column], rows: Rows) -> Table:
    if isinstance(rows, Pile):
        rows = Numbered(rows)
    if not isinstance(rows, Numbered):
        return {column.name: [row[i] for row in rows] for i, column in enumerate(columns)}
    numbers = _array(rows.numbers).reshape(-1, len(columns))
    return {
        column.name: _column(column, numbers[:, i], rows.legends.get(column.name))
        for i, column in enumerate(columns)
    }


def _column(column: Column, numbers: npt.NDArray[np.int64], legend: Legend | None) -> Any:
    if legend is None:
        return numbers.astype("int8" if column.labels else column.type)
    if legend.items is None:
        return Coded(legend.values, numbers.astype(np.int32))
    items = _array(legend.items).astype(np.int32)
    return Coded(legend.values, items, numbers.astype(np.int32), column.type == "text")


def _array(numbers: Pile) -> npt.NDArray[np.int64]:
    buffer: Any = numbers.items if numbers.size else b""
    return np.frombuffer(buffer, np.int64, numbers.size)
