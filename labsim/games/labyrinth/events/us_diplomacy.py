"""US events that move postures, Prestige and Funding, or win a country over."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, each, has, least
from labsim.games.labyrinth.events.steps import choose_any_posture, move_tracks
from labsim.games.labyrinth.rules.board import (
    DONE,
    IRAQ,
    LIBYA,
    SCHENGEN,
    SYRIA,
    UNITED_KINGDOM,
    Countries,
)
from labsim.games.labyrinth.rules.cards import discard
from labsim.games.labyrinth.rules.constants import ALLY, MAX_VALUE, NEUTRAL, SOFT, US, Side
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.markers import LIBYAN_WMD
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import DISCARD_CARD, ROLL_POSTURE, WIN_OVER
from labsim.games.labyrinth.rules.us_operations import non_muslim_war_of_ideas


@final
class TonyBlair(Event):
    def occur(self, game: Match, side: Side) -> None:
        game.state.set_posture(UNITED_KINGDOM, game.state.us_posture())
        chosen: i64 = 0
        for _i in range(self.countries):  # C6
            country = game.ask(US, ROLL_POSTURE, (SCHENGEN & ~chosen) | bit(DONE))
            if country == DONE:
                break
            chosen |= bit(country)
        for member in each(chosen):
            non_muslim_war_of_ideas(game, member)


@final
class BackChannel(Event):
    def targets(self, game: Match) -> Countries:
        """The Adversaries whose resources match the value of another card in the US hand."""
        state = game.state
        values: i64 = 0
        for i in range(state.us_hand.size):
            if state.us_hand.at(i) != self.number:
                values |= bit(game.events[state.us_hand.at(i)].ops)
        found: i64 = 0
        for country in each(state.adversary):
            if has(values, least(state.resources(country), MAX_VALUE + 1)):
                found |= bit(country)
        return found

    def condition(self, game: Match, side: Side) -> bool:
        return game.state.us_posture() == SOFT and self.targets(game) != 0

    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        country = game.ask(US, WIN_OVER, self.targets(game) | bit(DONE))
        if country == DONE:
            return
        game.offer.clear()
        for i in range(state.us_hand.size):
            if game.events[state.us_hand.at(i)].ops == state.resources(country):
                game.offer.add(state.us_hand.at(i))
        discard(game, US, game.ask_card(US, DISCARD_CARD, game.offer, False))
        state.set_alignment(country, NEUTRAL)
        state.add_aid(country, self.aid)


@final
class LibyanDeal(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return has(game.state.poor, LIBYA) and game.state.ally & (bit(IRAQ) | bit(SYRIA)) != 0

    def occur(self, game: Match, side: Side) -> None:
        game.state.set_alignment(LIBYA, ALLY)
        move_tracks(game, self)
        others = SCHENGEN
        for _i in range(self.countries):
            others &= ~bit(choose_any_posture(game, others))
        game.state.end_effect(LIBYAN_WMD)
