"""The games that labsim plays: its own, then those of the `labsim.games` entry points."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING

from labsim.errors import BadInput

if TYPE_CHECKING:
    from labsim.core.game import Game

    GAMES: dict[str, Game]

NOT_FOR_SIDES = (
    "scenario scenarios difficulty decks games precision seed jobs scheduler set log progress out "
    "skill variant variants name description matchup players winner reason turns plays draw "
    "cards compare guide rebalance reconstructions sensitivity sweep tournament"
)
"""A side's id is a keyword, a key of studies and a column, so these would clash."""


def __getattr__(name: str) -> dict[str, Game]:
    """`GAMES` is built on first use: the compiled engine imports this package while it loads."""
    if name != "GAMES":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib.metadata import entry_points
    from multiprocessing import parent_process

    from labsim.games.labyrinth.game import Labyrinth
    from labsim.games.terror_war.game import TerrorWar

    games = globals()["GAMES"] = dict[str, "Game"]()
    _add(Labyrinth(), games)
    _add(TerrorWar(), games)
    for entry in sorted(entry_points(group="labsim.games"), key=lambda entry: entry.name):
        try:
            _add(entry.load()(), games)
        except (Exception, SystemExit) as error:
            if parent_process() is None:  # or each worker would say it again
                why = f"{type(error).__name__}: {error}"
                warnings.warn(f"the game {entry.value} is left out. {why}", stacklevel=2)
    return games


def _add(game: Game, games: dict[str, Game]) -> None:
    taken = {"all", *games, *(id_ for other in games.values() for id_ in other.scenarios())}
    if clashes := taken & {game.id, *game.scenarios()}:
        raise BadInput(f"another game or scenario has the id {min(clashes)}")
    if len(set(game.sides)) != 2 or not all(s.isidentifier() and s.islower() for s in game.sides):
        raise BadInput("it needs two sides, with ids like Python names in lower case")
    if reserved := set(game.sides) & set(NOT_FOR_SIDES.split()):
        raise BadInput(f"a side cannot be called {min(reserved)}, which has another meaning")
    if strangers := {ending.winner for ending in game.endings} - {*game.sides, "draw"}:
        raise BadInput(f"an ending's winner is {min(strangers)}, which is not one of its sides")
    _ = game.source_digest  # now, while the files are those that were imported
    games[game.id] = game
