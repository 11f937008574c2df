"""The columns that the tables of every game have."""

from __future__ import annotations

from typing import Final

from labsim.core.tables import Column, PackedBoard

GAME_ID: Final = Column("game_id", "int64", "the game's number, from 0; it picks the game's luck")
US_WON: Final = Column("us_won", "bool", "whether the winner is the US")
TURNS: Final = Column("turns", "int16", "turns played, the last perhaps in part")
TURN_ENDED: Final = Column("turn", "int16", "the turn just ended; 0 is the set-up")
TURN: Final = Column("turn", "int16", "the turn, from 1")
ANSWERS: Final = (
    GAME_ID,
    Column("choices", "bytes", "the answers of users' policies, a byte each"),
    Column("notes", "text", "their notes, as JSON"),
)


def board_columns(board: PackedBoard) -> list[Column]:
    return [
        Column(name, "int64", "the board, packed; see `run.countries`") for name in board.columns
    ]
