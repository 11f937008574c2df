"""Playing a batch of any game, and making its tables."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from labsim.core.fast.answer_tape import Tape
from labsim.core.fast.pile import Pile
from labsim.core.tables import Batch, Column, Table

Rows = Pile | Sequence[tuple[Any, ...]]
"""A table's rows: as tuples, or, if they hold only numbers, laid end to end."""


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
    if not isinstance(rows, Pile):
        return {column.name: [row[i] for row in rows] for i, column in enumerate(columns)}
    buffer: Any = rows.items if rows.size else b""
    numbers = np.frombuffer(buffer, np.int64, rows.size).reshape(-1, len(columns))
    return {
        column.name: numbers[:, i].astype("int8" if column.labels else column.type)
        for i, column in enumerate(columns)
    }
