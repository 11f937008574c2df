"""The columns that the tables of every game have."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

from labsim.core.tables import Column, PackedBoard, Track

GAME_ID: Final = Column("game_id", "int64", "the game's number, from 0; it picks the game's luck")
US_WON: Final = Column("us_won", "bool", "whether the first side won")
TURNS: Final = Column("turns", "int16", "turns played, the last perhaps in part")
TURN_ENDED: Final = Column("turn", "int16", "the turn just ended; 0 is the set-up")
TURN: Final = Column("turn", "int16", "the turn, from 1")
ANSWERS: Final = (
    GAME_ID,
    Column("choices", "bytes", "the answers of users' policies, a byte each"),
    Column("notes", "text", "their notes, as JSON"),
)


def basic_columns(tracks: Sequence[Track]) -> dict[str, tuple[Column, ...]]:
    """The least that a game's tables hold. In `games` a track has its last value."""
    values = [Column(track.column, "int32", track.name) for track in tracks]
    result = Column("winner", "text", "a side, or draw"), Column("reason", "text", "the ending")
    counts = Column("plays", "int16", "plays made"), Column("decisions", "int32", "choices made")
    play = Column("play", "int16", "the play, from 1"), Column("lines", "texts", "what happened")
    return {
        "games": (GAME_ID, *result, US_WON, TURNS, *counts, *values),
        "turns": (GAME_ID, TURN_ENDED, *values),
        "plays": (GAME_ID, TURN, *play),
        "answers": ANSWERS,
    }


def board_columns(board: PackedBoard) -> list[Column]:
    return [
        Column(name, "int64", "the board, packed; see `run.countries`")
        for name in board.all_columns
    ]


def with_board(
    columns: Mapping[str, tuple[Column, ...]], board: PackedBoard
) -> Mapping[str, tuple[Column, ...]]:
    """The columns for a board with added countries: its own then end the `turns` table."""
    turns, packed = columns["turns"], board.all_columns
    if {column.name for column in turns}.issuperset(packed):
        return columns
    others = (column for column in turns if column.name not in packed)
    return {**columns, "turns": (*others, *board_columns(board))}
