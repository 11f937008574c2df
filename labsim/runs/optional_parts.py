"""What only some games have. Asking for it of another is refused, with the game's reason."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from labsim.core.game import Absent, Game
from labsim.core.tables import DRAW, Ending
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.input.names import Names

Feature = TypeVar("Feature")

RECONSTRUCTION = "reconstruction"
"""The key of a result's rows that marks them if any matchup has a `notice`. Others lack it."""


def needed(feature: Feature | Absent, game: Game, what: str) -> Feature:
    """One of the game's features. `what` is the command or option that needs it."""
    if isinstance(feature, Absent):
        raise inapplicable(what, game, feature.why)
    return feature


def inapplicable(what: str, game: Game, why: str) -> BadInput:
    return BadInput(f"{what} does not apply to {game.name}: {why}")


def has_draws(endings: Iterable[Ending]) -> bool:
    return any(ending.winner == DRAW for ending in endings)


def shared_notice(notices: Iterable[str | None]) -> str | None:
    """One line for a result of several matchups."""
    distinct = dict.fromkeys(notices)
    first = next(filter(None, distinct), None)
    return f"{first} That varies between the matchups." if first and len(distinct) > 1 else first


def is_solo(game: Game) -> bool:
    """Whether the first side only ever plays against the rules."""
    return game.sides[1] not in game.deciding_sides


def check_deciding(game: Game, side: str, what: str) -> None:
    if side not in game.deciding_sides:
        name = game.side_names[game.sides.index(side)]
        raise inapplicable(what, game, f"the {name} makes no decisions")


def all_sides() -> list[str]:
    """The ids of every installed game's sides. Each is an option, a keyword and a study's key."""
    return list(dict.fromkeys(side for game in GAMES.values() for side in game.sides))


def side_named(game: Game, name: str) -> str:
    return Names("side", {side: side for side in game.sides}).find(name)
