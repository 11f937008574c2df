"""Jihadist events against the US's standing, allies and hand, and for Funding."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, has
from labsim.games.labyrinth.events.steps import estrange_an_ally, insurgencies
from labsim.games.labyrinth.rules.board import (
    CAUCASUS,
    CENTRAL_ASIA,
    RUSSIA,
    UNITED_STATES,
)
from labsim.games.labyrinth.rules.cards import (
    discard,
    discard_all,
    lay_down,
    put_away,
    random_card,
)
from labsim.games.labyrinth.rules.constants import (
    HARD,
    JIHADIST,
    SOFT,
    US,
    Side,
    opposite,
)
from labsim.games.labyrinth.rules.event import Event, trigger
from labsim.games.labyrinth.rules.markers import LEAKABLE
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import (
    DISCARD_CARD,
    EX_KGB_TARGET,
    LEAK_MARKER,
)

AXIS_CARDS: Final = ("hizballah", "iran", "jaysh-al-mahdi")


@final
class Amerithrax(Event):
    def occur(self, game: Match, side: Side) -> None:
        hand = game.state.us_hand
        highest: i64 = 0
        game.offer.clear()
        for i in range(hand.size):
            event = game.events[hand.at(i)]
            if event.side == US and event.ops >= highest:
                if event.ops > highest:
                    highest = event.ops
                    game.offer.clear()
                game.offer.add(event.number)
        if highest:
            discard(game, US, game.ask_card(US, DISCARD_CARD, game.offer, False))


@final
class ExKgb(Event):
    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        if has(state.ctr, RUSSIA):
            state.ctr &= ~bit(RUSSIA)
        elif game.ask(JIHADIST, EX_KGB_TARGET, bit(CAUCASUS) | bit(CENTRAL_ASIA)) == CAUCASUS:
            state.set_posture(CAUCASUS, opposite(state.us_posture()))
        else:
            game.shift_toward_adversary(CENTRAL_ASIA)


@final
class AxisOfEvil(Event):
    def occur(self, game: Match, side: Side) -> None:
        discard_all(game, US, AXIS_CARDS)
        game.state.set_posture(UNITED_STATES, HARD)
        game.roll_prestige()


@final
class Leak(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.in_effect(LEAKABLE)

    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        marker = bit(game.ask(JIHADIST, LEAK_MARKER, state.events & LEAKABLE))
        state.end_effect(marker)
        state.flipped |= marker
        game.roll_posture(UNITED_STATES)  # C18
        game.roll_prestige()
        estrange_an_ally(game)


@final
class Quagmire(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.prestige <= self.max_prestige and insurgencies(game.state) != 0

    def occur(self, game: Match, side: Side) -> None:
        for _i in range(self.discards):
            if game.state.us_hand.size:
                event = lay_down(game, US, random_card(game, US))
                if game.narrating:
                    game.say(f"The US discards {event.name}")
                if event.side == JIHADIST or event.automatic:
                    trigger(game, event, US)
                put_away(game, event.number)
        game.state.set_posture(UNITED_STATES, SOFT)
