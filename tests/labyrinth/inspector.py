"""What must be true of any position between two plays, and of any game that goes on."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, has, indicator, most
from labsim.games.labyrinth.rules.board import IRAN, IRAQ, ISRAEL, PHILIPPINES, Countries, Country
from labsim.games.labyrinth.rules.constants import (
    JIHADIST,
    MAX_FUNDING,
    MAX_PRESTIGE,
    NATO_TROOPS,
    NO_CARD,
    US,
    WMD,
    Side,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Watcher
from labsim.games.labyrinth.rules.plot_markers import (
    available_markers,
    country_of,
    marker_of,
    wmd_in_play,
)
from labsim.games.labyrinth.rules.questions import LOST_CELL, Question
from labsim.games.labyrinth.rules.sequence import CARDS_PER_PHASE
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.victory import NOT_YET, REASONS, jihadist_victory, us_victory


def faults(state: State, cards: list[int]) -> list[str]:
    """The invariants that the position breaks, given the numbers of the cards in the game."""
    checks = {**_pieces(state), **_markers(state), **_plots(state), **_cards(state, cards)}
    return [invariant for invariant, holds in checks.items() if not holds]


def _total(counts: vec[i64]) -> i64:
    """A negative count spoils the total."""
    total: i64 = 0
    for number in counts:
        total += number if number >= 0 else 1000
    return total


def _present(counts: vec[i64]) -> Countries:
    found: i64 = 0
    for country in range(i64(len(counts))):
        if counts[country]:
            found |= bit(country)
    return found


def _pieces(state: State) -> dict[str, bool]:
    cells = _total(state.sleepers) + _total(state.actives)
    cubes = _total(state.cubes)
    mobile = _present(state.sleepers) | _present(state.actives)
    return {
        "every cell once": cells + state.cells_on_track == state.rules.cells,
        "every troop once": cubes + state.troops_on_track == state.rules.troops,
        "no track overdrawn": state.cells_on_track >= 0 and state.troops_on_track >= 0,
        "sets follow cells": state.with_mobile_cells == mobile
        and state.with_cells == mobile | state.sadr,
        "sets follow troops": state.with_troops == _present(state.cubes) | state.nato,
        "summaries follow the board": all(_summed_up(state, c) for c in range(state.board.size)),
        "troops where they can go": not state.with_troops
        & ~(state.board.muslim | bit(PHILIPPINES)),
        "one NATO, and Sadr in Iraq": count(state.nato) <= 1 and not state.sadr & ~bit(IRAQ),
        "Prestige on its track": 1 <= state.prestige <= MAX_PRESTIGE,
        "Funding on its track": 1 <= state.funding <= MAX_FUNDING,
        "Reserves on their tracks": most(state.reserves[US], state.reserves[JIHADIST])
        <= state.rules.max_reserves,
    }


def _summed_up(state: State, country: Country) -> bool:
    levels = [state.unmarked_muslim(), state.good, state.fair, state.poor, state.islamist]
    boxes = [
        ~(state.ally | state.neutral | state.adversary),
        state.ally,
        state.neutral,
        state.adversary,
    ]
    cells = state.mobile_cells(country) + indicator(state.sadr, country)
    troops = state.cubes[country] + NATO_TROOPS * indicator(state.nato, country)
    pieces = cells + (state.actives[country] << 8) + (troops << 16) + (state.aid[country] << 24)
    return (
        has(levels[state.governance(country)], country)
        and has(boxes[state.alignment(country)], country)
        and state.pieces[country] == pieces
    )


def _markers(state: State) -> dict[str, bool]:
    governed = state.good | state.fair | state.poor | state.islamist
    aligned = state.ally | state.neutral | state.adversary
    levels = count(state.good) + count(state.fair) + count(state.poor) + count(state.islamist)
    boxes = count(state.ally) + count(state.neutral) + count(state.adversary)
    occupied = state.with_cells | state.with_plots | state.with_troops
    return {
        "one governance": levels == count(governed),
        "printed governance": state.good & ~state.board.muslim == state.board.always_good
        and state.fair & ~state.board.muslim == state.board.always_fair,
        "one alignment where marked": boxes == count(aligned)
        and aligned == governed & state.board.muslim,
        "one posture": not state.hard & state.soft
        and not (state.hard | state.soft) & ~state.board.non_muslim,
        "Israel is Hard": has(state.hard, ISRAEL),
        "no piece where untested": not occupied & ~(aligned | state.hard | state.soft | bit(IRAN)),
        "Regime Change at Poor or Fair": not state.regime_change & ~(state.poor | state.fair),
        "green is Regime Change": not state.green & ~state.regime_change,
        "Aid and Besieged Regime are Muslim": not (state.with_aid | state.besieged)
        & ~state.board.muslim,
        "sets follow Aid": state.with_aid == _present(state.aid) and min(state.aid) >= 0,
        "a flipped event has ended": not state.events & state.flipped,
    }


def _plots(state: State) -> dict[str, bool]:
    rules = state.rules
    on_map = [marker_of(plot) for plot in state.plots.to_list()]
    countries: i64 = 0
    for i in range(state.plots.size):
        countries |= bit(country_of(state.plots.at(i)))
    locked = state.wmd_in_box + (rules.wmd_in_arsenal if state.arsenal else 0)
    aside = _total(state.plots_set_aside)
    owed = wmd_in_play(state) - aside
    return {
        "every plot marker once": all(
            state.available_plots[n] + state.plots_set_aside[n] + on_map.count(n)
            == rules.plot_markers[n]
            for n in (1, 2, 3)
        )
        and _total(state.available_plots) < 1000,
        "no WMD from nowhere": wmd_in_play(state) + locked
        <= rules.wmd_from_events + rules.wmd_in_arsenal,
        "a marker aside for each WMD": (
            owed == 0 or (owed > 0 and not available_markers(state) & ~bit(WMD))
            if rules.solitaire
            else aside == 0
        ),
        "sets follow plots": state.with_plots == countries,
    }


def _cards(state: State, cards: list[int]) -> dict[str, bool]:
    held = state.us_hand.to_list() + state.jihadist_hand.to_list()
    found = held + ([] if state.first_plot_card == NO_CARD else [state.first_plot_card])
    for pile in (state.deck, state.discard, state.removed, state.lapsing):
        found += pile.to_list()
    return {
        "every card once": sorted(found) == cards,
        "shown cards are in a hand": all(card in held for card in state.shown.to_list()),
        "two cards to a phase": 0 <= state.cards_played <= CARDS_PER_PHASE,
    }


@final
class Inspector(Watcher):
    """Checks the position before and after every play, and notes which events occur.

    At each question, event and narrated roll it also checks that nobody has won yet (R17).
    """

    def __init__(self, cards: list[int]) -> None:
        self.cards = sorted(cards)
        self.occurred: set[int] = set()
        self.plays = 0

    def begin_play(self, game: Match, side: Side) -> None:
        self._check_nobody_has_won(game, "a new play")
        self.end_game(game)

    def end_play(self, game: Match) -> None:
        self.plays += 1
        self.end_game(game)

    def event_occurs(self, game: Match, card: i64) -> None:
        self.occurred.add(card)
        self._check_nobody_has_won(game, game.events[card].name)

    def answered(
        self, game: Match, side: Side, question: Question, answer: i64, forced: bool
    ) -> None:
        if question is not LOST_CELL:  # It can come amid a Jihad's simultaneous results.
            self._check_nobody_has_won(game, question.text)

    def say(self, game: Match, text: str) -> None:
        self._check_nobody_has_won(game, text)

    def _check_nobody_has_won(self, game: Match, what: str) -> None:
        ending = most(us_victory(game.state), jihadist_victory(game.state))
        if ending != NOT_YET and not game.setting_up:
            raise AssertionError(
                f"game {game.game_id}, play {game.plays}: won by {REASONS[ending]} before: {what}"
            )

    def end_game(self, game: Match) -> None:
        broken = faults(game.state, self.cards)
        if broken:
            raise AssertionError(f"game {game.game_id}, play {game.plays}: {'; '.join(broken)}")
