"""Jihadist events against the US's standing, allies and hand, and for Funding."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, has
from labsim.games.labyrinth.events.steps import estrange_an_ally, insurgencies, move_tracks
from labsim.games.labyrinth.rules.board import (
    CAUCASUS,
    CENTRAL_ASIA,
    FRANCE,
    GERMANY,
    IRAQ,
    LEBANON,
    PAKISTAN,
    RUSSIA,
    SAUDI_ARABIA,
    SOMALIA,
    SYRIA,
    UNITED_STATES,
    YEMEN,
    Countries,
)
from labsim.games.labyrinth.rules.cards import (
    discard,
    discard_all,
    discard_at_random,
    draw,
    lay_down,
    put_away,
    random_card,
)
from labsim.games.labyrinth.rules.constants import (
    ADVERSARY,
    HARD,
    ISLAMIST,
    JIHADIST,
    MAX_FUNDING,
    SOFT,
    US,
    Side,
    opposite,
)
from labsim.games.labyrinth.rules.event import Event, trigger
from labsim.games.labyrinth.rules.markers import BENAZIR_BHUTTO, LEAKABLE, SADDAM_CAPTURED
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import (
    DISCARD_CARD,
    ESTRANGE,
    EX_KGB_TARGET,
    LEAK_MARKER,
    WORSEN,
)
from labsim.games.labyrinth.rules.state import State

AXIS_CARDS: Final = ("hizballah", "iran", "jaysh-al-mahdi")


@final
class Ieds(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return insurgencies(game.state) != 0

    def occur(self, game: Match, side: Side) -> None:
        discard_at_random(game, US, self.discards)


@final
class VieiraDeMelloSlain(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return insurgencies(game.state) != 0

    def occur(self, game: Match, side: Side) -> None:
        move_tracks(game, self)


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
class BhuttoShot(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return has(game.state.with_cells, PAKISTAN)

    def occur(self, game: Match, side: Side) -> None:
        game.state.end_effect(BENAZIR_BHUTTO)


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
class GazaWar(Event):
    def occur(self, game: Match, side: Side) -> None:
        discard_at_random(game, US, self.discards)
        move_tracks(game, self)


@final
class HaririKilled(Event):
    def occur(self, game: Match, side: Side) -> None:
        game.test(LEBANON)
        game.test(SYRIA)
        game.state.set_alignment(SYRIA, ADVERSARY)
        game.worsen(SYRIA)


@final
class Pirates(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.islamist & (bit(SOMALIA) | bit(YEMEN)) != 0


@final
class SchroederAndChirac(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.us_posture() == HARD

    def occur(self, game: Match, side: Side) -> None:
        game.state.set_posture(GERMANY, SOFT)
        game.state.set_posture(FRANCE, SOFT)
        move_tracks(game, self)


@final
class AbuGhurayb(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return insurgencies(game.state) != 0

    def occur(self, game: Match, side: Side) -> None:
        draw(game, JIHADIST, self.draws)
        move_tracks(game, self)
        estrange_an_ally(game)


@final
class AlJazeera(Event):
    def targets(self, state: State) -> Countries:
        return state.with_troops & (bit(SAUDI_ARABIA) | state.adjacent(SAUDI_ARABIA))

    def condition(self, game: Match, side: Side) -> bool:
        return self.targets(game.state) != 0

    def occur(self, game: Match, side: Side) -> None:
        game.shift_toward_adversary(game.ask(JIHADIST, ESTRANGE, self.targets(game.state)))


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


@final
class Saddam(Event):
    def condition(self, game: Match, side: Side) -> bool:
        state = game.state
        return has(state.poor & state.adversary, IRAQ) and not state.in_effect(SADDAM_CAPTURED)

    def occur(self, game: Match, side: Side) -> None:
        game.state.add_funding(self.funding)


@final
class ItjihadJihadist(Event):
    def targets(self, state: State) -> Countries:
        improved = state.improved | state.improved_before
        return improved & (state.good | state.fair) & state.board.muslim  # C19

    def condition(self, game: Match, side: Side) -> bool:
        return self.targets(game.state) != 0

    def occur(self, game: Match, side: Side) -> None:
        game.worsen(game.ask(JIHADIST, WORSEN, self.targets(game.state)))


@final
class Wahhabism(Event):
    def occur(self, game: Match, side: Side) -> None:
        game.test(SAUDI_ARABIA)
        governance = game.state.governance(SAUDI_ARABIA)
        game.state.add_funding(i64(MAX_FUNDING) if governance == ISLAMIST else governance)
