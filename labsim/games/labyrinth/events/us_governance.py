"""US events that change regimes, and build them up."""

from __future__ import annotations

from typing import final

from labsim.core.fast.bits import bit, has
from labsim.games.labyrinth.rules.board import (
    IRAQ,
    LIBYA,
    Country,
)
from labsim.games.labyrinth.rules.constants import (
    HARD,
    REGIME_CHANGE,
    US,
    Side,
)
from labsim.games.labyrinth.rules.deployment import regime_change, regime_change_targets
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.markers import (
    LIBYAN_DEAL,
    VIEIRA_DE_MELLO_SLAIN,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import ADD_AID, INVADE_NOW
from labsim.games.labyrinth.rules.us_operations import roll_war_of_ideas


@final
class UnNationBuilding(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.regime_change != 0 and not game.state.in_effect(VIEIRA_DE_MELLO_SLAIN)

    def occur(self, game: Match, side: Side) -> None:
        country = game.ask(US, ADD_AID, game.state.regime_change)
        game.state.add_aid(country, self.aid)
        if not has(game.state.adversary, country):  # C7
            roll_war_of_ideas(game, country, 0)


def _offer_regime_change(game: Match, country: Country) -> None:
    if has(regime_change_targets(game.state), country) and game.confirm(US, INVADE_NOW, country):
        game.count_use(US, REGIME_CHANGE)
        regime_change(game, country)


@final
class IraqiWmd(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.us_posture() == HARD and has(game.state.adversary, IRAQ)

    def occur(self, game: Match, side: Side) -> None:
        _offer_regime_change(game, IRAQ)


@final
class LibyanWmd(Event):
    def condition(self, game: Match, side: Side) -> bool:
        state = game.state
        if state.in_effect(LIBYAN_DEAL):
            return False
        return state.us_posture() == HARD and has(state.adversary, LIBYA)

    def occur(self, game: Match, side: Side) -> None:
        _offer_regime_change(game, LIBYA)


@final
class Nato(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.regime_change != 0 and not game.state.gwot_penalty()

    def occur(self, game: Match, side: Side) -> None:
        country = game.ask(US, ADD_AID, game.state.regime_change)
        game.state.add_aid(country, self.aid)
        game.state.move_nato(bit(country))
