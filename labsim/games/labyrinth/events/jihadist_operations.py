"""Jihadist events that recruit, travel, plot or seek WMD."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit
from labsim.games.labyrinth.rules.board import (
    CENTRAL_ASIA,
    RUSSIA,
    SCHENGEN,
    UNITED_STATES,
    Countries,
)
from labsim.games.labyrinth.rules.card_play import event_comes_first, triggers
from labsim.games.labyrinth.rules.cards import play_from_hand, put_away, random_card
from labsim.games.labyrinth.rules.constants import FAIR, JIHADIST, Side
from labsim.games.labyrinth.rules.event import Event, trigger
from labsim.games.labyrinth.rules.markers import BIOMETRICS, GTMO, ITJIHAD_US
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import gain_wmd
from labsim.games.labyrinth.rules.questions import (
    BOT_TRAVEL_TO,
    RECRUIT_IN,
    SECOND_CARD,
    SEEK_RECRUITS,
    SEEK_WMD,
)
from labsim.games.labyrinth.rules.radicalization import radicalize
from labsim.games.labyrinth.rules.recruit import (
    recruit_die_by_die,
    recruit_number,
    recruit_sites,
    roll_recruits,
)
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.travel import (
    clear_journeys,
    make_journeys,
    plan_journeys,
    plan_origins,
)

GADAHN_RECRUITS_ON: Final = 2


def _may_recruit(game: Match) -> bool:
    return game.rules.later_event_prevails or not game.state.in_effect(GTMO)  # R10


def _opens_jihadist_phase(game: Match) -> bool:
    return game.state.to_move == JIHADIST and game.state.cards_played == 0 and game.depth == 0


def _play_second_card(game: Match) -> Event:
    """Play a second card, which uses up the Action Phase. The hand must not be empty."""
    state = game.state
    if game.rules.solitaire or state.in_effect(ITJIHAD_US):
        card = random_card(game, JIHADIST)
    else:
        card = game.ask_card(JIHADIST, SECOND_CARD, state.jihadist_hand, False)
    second = play_from_hand(game, JIHADIST, card)
    if game.narrating:
        game.say(f"The second card is {second.name}, with a value of {second.ops}")
    state.cards_played += 1
    game.value = second.ops
    return second


def _trigger_now_or_later(game: Match, second: Event, triggered: bool) -> bool:
    """Say whether the second card's event is still to come, after the rolls."""
    if triggered and (game.rules.solitaire or event_comes_first(game, JIHADIST)):
        trigger(game, second, JIHADIST)
        return False
    return triggered


@final
class AdamGadahn(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return (
            _opens_jihadist_phase(game) and game.state.available_cells() > 0 and _may_recruit(game)
        )

    def occur(self, game: Match, side: Side) -> None:
        if not game.state.jihadist_hand.size:
            return
        second = _play_second_card(game)
        later = _trigger_now_or_later(game, second, second.automatic)
        supply = game.state.available_cells()
        unspent = recruit_die_by_die(game, UNITED_STATES, GADAHN_RECRUITS_ON, second.ops, supply)
        if later:
            trigger(game, second, JIHADIST)
        if game.rules.solitaire:
            radicalize(game, unspent)  # S24
        put_away(game, second.number)


@final
class Madrassas(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return _opens_jihadist_phase(game) and _may_recruit(game)

    def occur(self, game: Match, side: Side) -> None:
        unspent = self._recruit(game, self.ops)
        if not game.state.jihadist_hand.size:
            radicalize(game, unspent)
            return
        second = _play_second_card(game)
        heeded = second.automatic or game.rules.madrassas_triggers  # C12
        later = _trigger_now_or_later(game, second, heeded and triggers(game, second, JIHADIST))
        unspent += self._recruit(game, second.ops)
        if later:
            trigger(game, second, JIHADIST)
        radicalize(game, unspent)
        put_away(game, second.number)

    def _recruit(self, game: Match, dice: i64) -> i64:
        """Recruit, and return the value that the solitaire Jihadist could not spend (S24)."""
        state = game.state
        sites = recruit_sites(state) | state.poor | state.islamist
        if not game.rules.solitaire:
            if sites:
                game.targets.clear()
                for _i in range(dice):  # The event orders every die rolled.
                    game.targets.add(game.ask(JIHADIST, RECRUIT_IN, sites))
                roll_recruits(game, state.cells_on_track)
            return 0
        if not sites or not state.cells_on_track:
            return dice
        country = game.ask(JIHADIST, SEEK_RECRUITS, sites)
        game.test(country)
        highest = recruit_number(state, country)
        return recruit_die_by_die(game, country, highest, dice, state.cells_on_track)


@final
class JihadistVideos(Event):
    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        game.targets.clear()
        for _i in range(self.countries):
            empty = state.board.everywhere & ~state.with_cells & ~game.targets.as_set()
            game.targets.add(game.ask(JIHADIST, SEEK_RECRUITS, empty))
        roll_recruits(game, state.cells_on_track if _may_recruit(game) else i64(0))
        state.add_cadres(game.targets.as_set() & ~state.with_cells)  # C17


def _send_cells(game: Match, cells: i64, allowed: Countries, bot_allowed: Countries) -> None:
    """Have cells Travel with no roll."""
    biometrics = game.state.in_effect(BIOMETRICS) and not game.rules.later_event_prevails  # R10
    if game.rules.solitaire:
        clear_journeys(game)
        for _i in range(cells):
            game.targets.add(game.ask(JIHADIST, BOT_TRAVEL_TO, bot_allowed))
        plan_origins(game, biometrics)
    else:
        plan_journeys(game, cells, allowed, biometrics, True)
    make_journeys(game, not biometrics)


@final
class SchengenVisas(Event):
    def occur(self, game: Match, side: Side) -> None:
        _send_cells(game, self.cells, SCHENGEN, SCHENGEN)


@final
class CleanOperatives(Event):
    def occur(self, game: Match, side: Side) -> None:
        _send_cells(game, self.cells, game.board.everywhere, bit(UNITED_STATES))


class WmdTheft(Event):
    """A cell tries for a WMD in a country that CTR does not guard."""

    def sources(self) -> Countries:
        raise NotImplementedError

    def targets(self, state: State) -> Countries:
        return self.sources() & state.with_cells & ~state.ctr

    def condition(self, game: Match, side: Side) -> bool:
        return self.targets(game.state) != 0

    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        country = game.ask(JIHADIST, SEEK_WMD, self.targets(state))
        # Russia's governance is printed, so there is nothing to test.
        highest: i64 = i64(FAIR) if country == RUSSIA else game.success_number(country)
        if not game.succeeds(self.name, country, highest):
            game.remove_cells(JIHADIST, country, 1)
        elif state.wmd_in_box:
            state.wmd_in_box -= 1
            gain_wmd(state, 1)


@final
class Heu(WmdTheft):
    def sources(self) -> Countries:
        return bit(RUSSIA) | bit(CENTRAL_ASIA)


@final
class KazakhStrain(WmdTheft):
    def sources(self) -> Countries:
        return bit(CENTRAL_ASIA)


@final
class LooseNuke(WmdTheft):
    def sources(self) -> Countries:
        return bit(RUSSIA)
