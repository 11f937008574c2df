"""What only some games have. Asking for it of another is refused, with the game's reason."""

from __future__ import annotations

from typing import TypeVar

from labsim.engine.errors import BadInput
from labsim.engine.game import Absent, Game

Feature = TypeVar("Feature")


def needed(feature: Feature | Absent, game: Game, what: str) -> Feature:
    """One of the game's features. `what` is the command or option that needs it."""
    if isinstance(feature, Absent):
        raise inapplicable(what, game, feature.why)
    return feature


def inapplicable(what: str, game: Game, why: str) -> BadInput:
    return BadInput(f"{what} does not apply to {game.name}: {why}")
