"""The games that labsim plays."""

from __future__ import annotations

from typing import TYPE_CHECKING

from labsim.core.game import Game

if TYPE_CHECKING:
    GAMES: dict[str, Game]


def __getattr__(name: str) -> dict[str, Game]:
    """`GAMES` is built on first use: the compiled engine imports this package while it loads."""
    if name != "GAMES":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from labsim.games.labyrinth.game import Labyrinth
    from labsim.games.terror_war.game import TerrorWar

    games: dict[str, Game] = {"labyrinth": Labyrinth(), "terror-war": TerrorWar()}
    globals()["GAMES"] = games
    return games
