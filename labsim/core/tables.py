"""How a game describes the tables of its results, and hands them over."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Final, Literal, TypeAlias

Log: TypeAlias = Literal["games", "turns", "plays"]
Table: TypeAlias = dict[str, Any]
"""Columns by name, each a numpy array, a list or `Coded`."""

DETAILS: Final = ("rolls", "hands")
"""The tables that come with `plays`, in a game that has their columns."""

DRAW: Final = "draw"
"""The `winner` of a game that neither side wins. A game has draws if one of its endings is one."""


@dataclass(frozen=True)
class Column:
    """A column of a run's tables."""

    name: str
    type: Literal["int8", "int16", "int32", "int64", "bool", "text", "texts", "bytes"]
    meaning: str
    labels: tuple[str, ...] = ()
    """Where given, a `text` column arrives in a `Batch` as indexes into these."""
    history: bool = False
    """Whether it tells what has happened, rather than how things stand."""


@dataclass(frozen=True)
class Track:
    """A whole number that is logged after each turn, and gets a chart in reports.

    Args:
        column: Its key in the position, and its column in the tables.
        name: What charts call it.
        low: The least that its axis shows.
        high: The most.

    Example:
        >>> labsim.Track("height", "Height", 0, 6).column
        'height'
    """

    column: str
    name: str
    low: int
    high: int


@dataclass(frozen=True)
class Ending:
    """A way in which a game can end.

    Args:
        reason: Its id, in the `reason` column.
        winner: A side's id, or `"draw"`.
        name: For a chart's key: about 24 letters at most.
        meaning: Follows "A US win: ", "A US loss: " or "A draw: ".

    Example:
        >>> labsim.Ending("nightfall", "draw", "Nightfall", "the days ran out").winner
        'draw'
    """

    reason: str
    winner: str
    name: str
    meaning: str


@dataclass(frozen=True)
class BoardField:
    """One digit of a country's packed number: a count below `radix`, or an index into `labels`."""

    name: str
    radix: int
    labels: tuple[str | None, ...] = ()


@dataclass(frozen=True)
class PackedBoard:
    """How the `turns` table holds the board.

    A country is one number with a digit for each field, the first field lowest. Country `i` is in
    turn digit `i % per_column`, lowest first, of `columns[i // per_column]`.
    """

    countries: tuple[str, ...]
    fields: tuple[BoardField, ...]
    columns: tuple[str, ...]
    per_column: int
    markers: PackedBoard | None = None
    """More fields of the same countries, in columns of their own."""

    @property
    def layers(self) -> tuple[PackedBoard, ...]:
        return (self, *self.markers.layers) if self.markers else (self,)

    @property
    def all_columns(self) -> list[str]:
        return [column for layer in self.layers for column in layer.columns]


@dataclass(frozen=True)
class Coded:
    """A column as an array of indexes into `values`, in which -1 is null.

    With `lengths`, each row has that many of the codes: as a list, or if `joined` as one text with
    spaces between.
    """

    values: Sequence[Any]
    codes: Any
    lengths: Any = None
    joined: bool = False

    def __iter__(self) -> Iterator[Any]:
        items: Iterator[Any] = map([*self.values, None].__getitem__, self.codes.tolist())
        if self.lengths is None:
            return items
        rows = (list(islice(items, length)) for length in self.lengths.tolist())
        return map(" ".join, rows) if self.joined else rows


@dataclass(frozen=True)
class Batch:
    """The tables of some games of one matchup, with the columns that `Game.columns` gives.

    Always `games`; `turns` and `plays` as the log level asks, and with `plays` any `rolls` and
    `hands`; `answers` where a side is not a built-in policy; `cards` from `Cards.play`.
    Each starts with `game_id`, in rising order.
    """

    tables: dict[str, Table]


@dataclass(frozen=True)
class Answers:
    """A row of the `answers` table: what the policies of users said in one game."""

    choices: bytes
    notes: str | None
