"""Unassociated events that are the same, or nearly, whoever plays them."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, least, most
from labsim.games.labyrinth.events.steps import (
    choose_posture,
    move_tracks,
    no_plot_site,
    other_cards,
    plant_plots,
)
from labsim.games.labyrinth.rules.board import (
    SCANDINAVIA,
)
from labsim.games.labyrinth.rules.card_play import grant_operation
from labsim.games.labyrinth.rules.cards import discard, hand_over, random_card, take_from_hand
from labsim.games.labyrinth.rules.constants import (
    JIHADIST,
    NO_CARD,
    US,
    Side,
)
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import ANY_MARKER
from labsim.games.labyrinth.rules.questions import DISCARD_CARD, TAKE_CARD
from labsim.games.labyrinth.rules.radicalization import radicalize
from labsim.games.labyrinth.rules.solitaire import bot_operations
from labsim.games.labyrinth.rules.state import State


@final
class DanishCartoons(Event):
    def markers(self, state: State) -> i64:
        return i64(ANY_MARKER) if state.islamist else bit(1)

    def lacks_plot_site(self, game: Match) -> bool:
        return no_plot_site(
            game.state, game.board.muslim & ~game.state.islamist, self.markers(game.state)
        )

    def occur(self, game: Match, side: Side) -> None:
        choose_posture(game, SCANDINAVIA)
        if game.rules.solitaire and self.lacks_plot_site(game):
            radicalize(game, self.ops)
        else:
            plant_plots(
                game, game.board.muslim & ~game.state.islamist, self.markers(game.state), self.plots
            )


@final
class Fatwa(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return other_cards(game, US, self) > 0 and other_cards(game, JIHADIST, self) > 0

    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        from_us = random_card(game, US)
        from_jihadist = random_card(game, JIHADIST)
        take_from_hand(state, US, from_us)
        take_from_hand(state, JIHADIST, from_jihadist)
        hand_over(game, US, from_jihadist)
        hand_over(game, JIHADIST, from_us)
        if side == JIHADIST and game.rules.solitaire:
            game.value = self.operation
            bot_operations(game)  # C20
        else:
            grant_operation(game, side, self.operation)


@final
class HamasElected(Event):
    def occur(self, game: Match, side: Side) -> None:
        hand = game.state.us_hand
        for _i in range(least(self.discards, hand.size)):
            discard(game, US, game.ask_card(US, DISCARD_CARD, hand, False))
        move_tracks(game, self)


@final
class OilPriceSpike(Event):
    def declined_by_bot(self, game: Match) -> bool:
        """It declines if the discard pile has no Jihadist-associated card (S26)."""
        return _best_jihadist_discard(game) == 0

    def occur(self, game: Match, side: Side) -> None:
        self._take_back_card(game, side)
        game.state.oil_price_spikes += 1

    def _take_back_card(self, game: Match, side: Side) -> None:
        state = game.state
        offer = game.offer
        offer.clear()
        if side == JIHADIST and game.rules.solitaire:
            highest = _best_jihadist_discard(game)
            for i in range(state.discard.size):
                event = game.events[state.discard.at(i)]
                if event.side == JIHADIST and event.ops == highest:
                    offer.add(event.number)
        else:
            for pile in (state.discard, state.lapsing):
                for i in range(pile.size):
                    _offer_unless_spike(game, pile.at(i))
            if state.first_plot_card != NO_CARD:
                _offer_unless_spike(game, state.first_plot_card)
        if not offer.size:
            return
        offer.sort()
        card = game.ask_card(side, TAKE_CARD, offer, False)
        if game.narrating:
            game.say(f"{game.events[card].name} is taken back")
        if not state.discard.remove(card) and not state.lapsing.remove(card):
            state.first_plot_card = NO_CARD
        hand_over(game, side, card)


def _best_jihadist_discard(game: Match) -> i64:
    """The highest value of a Jihadist-associated card in the discard pile, or 0."""
    highest: i64 = 0
    for i in range(game.state.discard.size):
        event = game.events[game.state.discard.at(i)]
        if event.side == JIHADIST:
            highest = most(highest, event.ops)
    return highest


def _offer_unless_spike(game: Match, card: i64) -> None:
    if not isinstance(game.events[card], OilPriceSpike):
        game.offer.add(card)
