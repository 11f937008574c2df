"""What a side may know, as numbers. A change of layout needs a new version of the environments."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, first
from labsim.core.fast.pile import Pile
from labsim.core.fast.sheet import Sheet
from labsim.games.labyrinth.data.deck import MOST_CARDS
from labsim.games.labyrinth.rules.board import MOST_COUNTRIES
from labsim.games.labyrinth.rules.constants import (
    HARD,
    JIHADIST,
    MAX_FUNDING,
    MAX_PRESTIGE,
    MAX_VALUE,
    MAX_WORLD_POSTURE,
    NO_CARD,
    US,
    USE_COUNT,
    WMD,
    Side,
    opponent,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import (
    BACKLASH,
    country_of,
    face_up,
    marker_of,
    wmd_in_play,
)
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.rules.state import State

COUNTRIES: Final[i64] = MOST_COUNTRIES
CARDS: Final[i64] = MOST_CARDS + 1
KINDS: Final = 80
MARKERS: Final = 63
PIECES: Final = 25
MANY: Final = 99


def observe(sheet: Sheet, game: Match, side: Side, question: Question, deciding: bool) -> None:
    _tracks(sheet, game.state, side)
    _countries(sheet, game.state)
    _plots(sheet, game.state, side)
    _cards(sheet, game, side)
    _decision(sheet, game, question, deciding)


def _tracks(sheet: Sheet, state: State, side: Side) -> None:
    rules = state.rules
    sheet.one_of("side", 2, side)
    sheet.flag("solitaire", rules.solitaire)
    sheet.number("plots_per_success", rules.plots_per_success, 6)
    sheet.number("cells_per_recruit", rules.cells_per_recruit, 6)
    sheet.number("major_jihad_margin", rules.major_jihad_margin, PIECES)
    sheet.flag("infectious", rules.us_plays_every_card)
    sheet.flag("virulent", not rules.jihad_loses_cells)
    sheet.number("turn", state.turn, MANY)
    sheet.number("decks_to_come", rules.decks - state.deck_pass, 2)
    sheet.one_of("to_move", 2, state.to_move)
    sheet.number("cards_played", state.cards_played, 2)
    sheet.flag("held", state.held)
    sheet.flag("first_plot", state.first_plot)
    sheet.number("prestige", state.prestige, MAX_PRESTIGE)
    sheet.number("funding", state.funding, MAX_FUNDING)
    sheet.flag("us_hard", state.us_posture() == HARD)
    sheet.number("world_posture", state.world_posture(), MAX_WORLD_POSTURE, -MAX_WORLD_POSTURE)
    sheet.number("gwot_penalty", state.gwot_penalty(), MAX_WORLD_POSTURE)
    sheet.number("good_resources", state.total_resources(state.good), MANY)
    sheet.number("islamist_resources", state.total_resources(state.islamist), MANY)
    fair_or_good = state.board.muslim & (state.good | state.fair)
    sheet.number("fair_good_countries", count(fair_or_good), COUNTRIES)
    sheet.number("poor_islamist_countries", count(state.poor | state.islamist), COUNTRIES)
    sheet.number("troops_on_track", state.troops_on_track, PIECES)
    sheet.number("cells_on_track", state.cells_on_track, PIECES)
    sheet.number("cells_available", state.available_cells(), PIECES)
    sheet.counts("reserves", 2, 5, state.reserves)
    sheet.flags("events", MARKERS, state.events)
    sheet.flags("flipped", MARKERS, state.flipped)
    sheet.number("oil_price_spikes", state.oil_price_spikes, 9)


def _countries(sheet: Sheet, state: State) -> None:
    sheet.flags("on_map", COUNTRIES, state.board.everywhere)
    sheet.flags("muslim", COUNTRIES, state.board.muslim)
    sheet.part("resources", COUNTRIES, 18)
    muslim = state.board.muslim
    while muslim:
        sheet.add(first(muslim), state.resources(first(muslim)))
        muslim &= muslim - 1
    sheet.flags("good", COUNTRIES, state.good)
    sheet.flags("fair", COUNTRIES, state.fair)
    sheet.flags("poor", COUNTRIES, state.poor)
    sheet.flags("islamist", COUNTRIES, state.islamist)
    sheet.flags("ally", COUNTRIES, state.ally)
    sheet.flags("neutral", COUNTRIES, state.neutral)
    sheet.flags("adversary", COUNTRIES, state.adversary)
    sheet.flags("hard", COUNTRIES, state.hard)
    sheet.flags("soft", COUNTRIES, state.soft)
    sheet.counts("troops", COUNTRIES, PIECES, state.cubes)
    sheet.counts("sleepers", COUNTRIES, PIECES, state.sleepers)
    sheet.counts("actives", COUNTRIES, PIECES, state.actives)
    sheet.counts("aid", COUNTRIES, MANY, state.aid)
    sheet.flags("cadre", COUNTRIES, state.cadre)
    sheet.flags("besieged", COUNTRIES, state.besieged)
    sheet.flags("regime_change", COUNTRIES, state.regime_change)
    sheet.flags("green", COUNTRIES, state.green)
    sheet.flags("nato", COUNTRIES, state.nato)
    sheet.flags("ctr", COUNTRIES, state.ctr)
    sheet.flags("sadr", COUNTRIES, state.sadr)
    sheet.flags("disrupted", COUNTRIES, state.disrupted | state.disrupted_before)
    sheet.flags("improved", COUNTRIES, state.improved | state.improved_before)


def _plots(sheet: Sheet, state: State, side: Side) -> None:
    plots = state.plots
    sheet.part("plots", COUNTRIES, PIECES)
    for i in range(plots.size):
        sheet.add(country_of(plots.at(i)))
    sheet.part("plot_values", COUNTRIES, MANY)
    wmd: i64 = 0
    backlash: i64 = 0
    for i in range(plots.size):
        plot = plots.at(i)
        if plot & BACKLASH:
            backlash |= bit(country_of(plot))
        if side == JIHADIST or face_up(state, plot):
            if marker_of(plot) == WMD:
                wmd |= bit(country_of(plot))
            else:
                sheet.add(country_of(plot), marker_of(plot))
    sheet.flags("wmd", COUNTRIES, wmd)
    sheet.flags("backlash", COUNTRIES, backlash)
    sheet.part("plots_available", WMD, PIECES)
    if side == JIHADIST:
        for marker in range(i64(1), i64(WMD + 1)):
            sheet.add(marker - 1, state.available_plots[marker])
    sheet.number("wmd_in_play", wmd_in_play(state), PIECES)
    sheet.number("wmd_in_box", state.wmd_in_box, 9)
    sheet.flag("arsenal", state.arsenal)


def _cards(sheet: Sheet, game: Match, side: Side) -> None:
    state = game.state
    hand, other = state.hand(side), state.hand(opponent(side))
    held = hand.size if side == US or not game.rules.solitaire else i64(0)
    sheet.number("deck_size", state.deck.size, CARDS)
    sheet.number("hand_size", hand.size, MANY)
    sheet.number("opponent_hand_size", other.size, MANY)
    sheet.part("hand_values", 3 * MAX_VALUE, PIECES)
    for i in range(held):
        sheet.add(_face(game, hand.at(i)))
    sheet.part("hand", CARDS, 1)
    for i in range(held):
        sheet.add(hand.at(i))
    sheet.part("opponent_cards", CARDS, 1)
    for i in range(state.shown.size):
        if other.holds(state.shown.at(i)):
            sheet.add(state.shown.at(i))
    _pile(sheet, "in_play", game.in_play)
    _pile(sheet, "discard", state.discard)
    for i in range(state.lapsing.size):
        sheet.add(state.lapsing.at(i))
    if state.first_plot_card != NO_CARD:
        sheet.add(state.first_plot_card)
    _pile(sheet, "removed", state.removed)


def _face(game: Match, card: i64) -> i64:
    """A card's side and value as one number."""
    event = game.events[card]
    return MAX_VALUE * event.side + event.ops - 1


def _pile(sheet: Sheet, name: str, cards: Pile) -> None:
    sheet.part(name, CARDS, 1)
    for i in range(cards.size):
        sheet.add(cards.at(i))


def _decision(sheet: Sheet, game: Match, question: Question, deciding: bool) -> None:
    none: i64 = -1
    sheet.one_of("kind", KINDS, question.index if deciding else none)
    has_card = deciding and game.card != NO_CARD
    sheet.one_of("card", CARDS, game.card if has_card else none)
    sheet.one_of("card_value", 3 * MAX_VALUE, _face(game, game.card) if has_card else none)
    sheet.number("value", game.value if deciding else i64(0), MAX_VALUE)
    sheet.flag("in_event", deciding and game.depth > 0)
    sheet.one_of("use", USE_COUNT, game.use if deciding else none)
    sheet.one_of("operation", USE_COUNT, game.operation if deciding else none)
    sheet.one_of("country", COUNTRIES, game.subject if deciding else none)
    sheet.part("targets", COUNTRIES, 9)
    if deciding:
        sheet.add(game.heading_for)
        for i in range(game.targets.size):
            sheet.add(game.targets.at(i))
    sheet.part("origins", COUNTRIES, 9)
    if deciding:
        sheet.add(game.sending_from)
        for i in range(game.origins.size):
            sheet.add(game.origins.at(i))
