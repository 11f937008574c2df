"""US events that change regimes, and build them up."""

from __future__ import annotations

from typing import Final, final

from labsim.core.fast.bits import bit, has
from labsim.games.labyrinth.events.steps import choose_posture, insurgencies, move_tracks
from labsim.games.labyrinth.rules.board import (
    FRANCE,
    IRAQ,
    JORDAN,
    LIBYA,
    PAKISTAN,
    SOMALIA,
    SUDAN,
    SYRIA,
    TURKEY,
    Country,
)
from labsim.games.labyrinth.rules.constants import (
    ALLY,
    FAIR,
    HARD,
    NEUTRAL,
    POOR,
    REGIME_CHANGE,
    US,
    Side,
)
from labsim.games.labyrinth.rules.deployment import regime_change, regime_change_targets
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.markers import (
    AL_ANBAR,
    BHUTTO_SHOT,
    LIBYAN_DEAL,
    VIEIRA_DE_MELLO_SLAIN,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import ADD_AID, IMPROVE, INVADE_NOW, RELIEVE
from labsim.games.labyrinth.rules.us_operations import roll_war_of_ideas

HORN_OF_AFRICA: Final = (1 << SOMALIA) | (1 << SUDAN)
IRAQ_AND_SYRIA: Final = (1 << IRAQ) | (1 << SYRIA)


@final
class AnbarAwakening(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.with_troops & IRAQ_AND_SYRIA != 0

    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        state.add_aid(game.ask(US, ADD_AID, state.with_troops & IRAQ_AND_SYRIA), self.aid)
        move_tracks(game, self)
        state.end_effect(AL_ANBAR)


@final
class EthiopiaStrikes(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.islamist & HORN_OF_AFRICA != 0

    def occur(self, game: Match, side: Side) -> None:
        country = game.ask(US, IMPROVE, game.state.islamist & HORN_OF_AFRICA)
        game.set_regime(country, POOR, NEUTRAL)


@final
class KemalistRepublic(Event):
    def occur(self, game: Match, side: Side) -> None:
        game.set_regime(TURKEY, FAIR, ALLY)


@final
class KingAbdullah(Event):
    def occur(self, game: Match, side: Side) -> None:
        game.set_regime(JORDAN, FAIR, ALLY)  # C5
        move_tracks(game, self)


@final
class SaddamCaptured(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return has(game.state.with_troops, IRAQ)

    def occur(self, game: Match, side: Side) -> None:
        game.state.add_aid(IRAQ, self.aid)
        move_tracks(game, self)


@final
class Sharia(Event):
    def occur(self, game: Match, side: Side) -> None:
        if game.state.besieged:
            game.state.relieve(game.ask(US, RELIEVE, game.state.besieged))


@final
class UnNationBuilding(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.regime_change != 0 and not game.state.in_effect(VIEIRA_DE_MELLO_SLAIN)

    def occur(self, game: Match, side: Side) -> None:
        country = game.ask(US, ADD_AID, game.state.regime_change)
        game.state.add_aid(country, self.aid)
        if not has(game.state.adversary, country):  # C7
            roll_war_of_ideas(game, country, 0)


@final
class BenazirBhutto(Event):
    def condition(self, game: Match, side: Side) -> bool:
        state = game.state
        region = bit(PAKISTAN) | state.adjacent(PAKISTAN)  # C8
        return not state.islamist & region and not state.in_effect(BHUTTO_SHOT)

    def occur(self, game: Match, side: Side) -> None:
        if has(game.state.poor, PAKISTAN):
            game.improve(PAKISTAN)


@final
class Hijab(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return not game.state.islamist

    def occur(self, game: Match, side: Side) -> None:
        game.improve(TURKEY)
        choose_posture(game, FRANCE)
        move_tracks(game, self)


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
class MassTurnout(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.regime_change != 0

    def occur(self, game: Match, side: Side) -> None:
        game.improve(game.ask(US, IMPROVE, game.state.regime_change))


@final
class Nato(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.regime_change != 0 and not game.state.gwot_penalty()

    def occur(self, game: Match, side: Side) -> None:
        country = game.ask(US, ADD_AID, game.state.regime_change)
        game.state.add_aid(country, self.aid)
        game.state.move_nato(bit(country))


@final
class Sistani(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return insurgencies(game.state) & game.board.shia_mix != 0

    def occur(self, game: Match, side: Side) -> None:
        game.improve(game.ask(US, IMPROVE, insurgencies(game.state) & game.board.shia_mix))
