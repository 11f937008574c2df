"""The sequence of play (5.2): Action Phases, plots and the end of a turn."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from labsim.core.fast.bits import bit
from labsim.core.fast.journal import BETWEEN_PLAYS
from labsim.errors import EndlessGame
from labsim.games.labyrinth.rules.board import DONE, SOMALIA, YEMEN
from labsim.games.labyrinth.rules.card_play import play_card
from labsim.games.labyrinth.rules.cards import (
    clear_boxes,
    deal,
    discard,
    put_away,
    random_card,
    survey_hand,
)
from labsim.games.labyrinth.rules.constants import (
    DISCARD,
    HOLD,
    JIHADIST,
    MAX_WORLD_POSTURE,
    PLAY,
    US,
    Side,
)
from labsim.games.labyrinth.rules.markers import ITJIHAD_US, PIRATES
from labsim.games.labyrinth.rules.match import PLOTS, TURN_END, Match
from labsim.games.labyrinth.rules.opening_plan import bind
from labsim.games.labyrinth.rules.questions import CARD, LAST_CARD, REMOVE_CADRE
from labsim.games.labyrinth.rules.solitaire import play_bot_card
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.unblocked_plots import resolve_plots
from labsim.games.labyrinth.rules.victory import check_victory

CARDS_PER_PHASE: Final = 2
MOST_PLAYS: Final = 10_000
"""Three passes through the largest deck take about a tenth of this."""


def begin_phase(state: State, side: Side) -> None:
    state.to_move = side
    state.cards_played = 0
    state.held = False
    state.disrupted_before = state.disrupted
    state.disrupted = 0
    state.improved_before = state.improved
    state.improved = 0


def play_is_due(state: State) -> bool:
    return state.cards_played < CARDS_PER_PHASE and state.hand(state.to_move).size > 0


def may_keep_card(game: Match, side: Side) -> bool:
    """Whether the side may hold or discard its card: only the US, and only its last (5.2.4)."""
    free = not (game.rules.us_plays_every_card or game.state.bound)
    return side == US and game.state.us_hand.size == 1 and free


def advance(game: Match) -> bool:
    """Carry out all that comes before the next play, or up to the end of the turn.

    Says whether a play is due.
    """
    state = game.state
    if game.journaled:
        game.mark(BETWEEN_PLAYS)
    while True:
        if state.to_move == JIHADIST and state.cadre and not game.rules.solitaire:
            _give_up_cadres(game)
        if play_is_due(state):
            if state.opening_plays:
                bind(game)
            return True
        if state.to_move == JIHADIST:
            begin_phase(state, US)
            continue
        spent = not state.jihadist_hand.size and (state.held or not state.us_hand.size)  # R15
        set_off_plots(game)
        begin_phase(state, JIHADIST)
        if spent:
            end_turn(game)
            return False


def play_turn(game: Match) -> None:
    """Play on to the end of the turn under way."""
    while advance(game):
        make_play(game)


def play_until(game: Match, side: Side) -> None:
    """Play on until a play of this side is due."""
    while True:
        if advance(game):
            if game.state.to_move == side:
                return
            make_play(game)


def make_play(game: Match) -> None:
    """Have the side to move make its next play."""
    state = game.state
    side = state.to_move
    hand = state.hand(side)
    begin_play(game, side)
    if game.surveys_hands:
        survey_hand(game, side)
    if side == JIHADIST and game.rules.solitaire:
        card = hand.top()
        game.turn_to_card(card)
        play_bot_card(game, card)
    elif side == JIHADIST and state.in_effect(ITJIHAD_US):
        play_chosen_card(game, side, random_card(game, side))
    elif may_keep_card(game, side):
        game.card = hand.top()
        uses = (bit(PLAY) | bit(HOLD) | bit(DISCARD)) & game.rules.open_uses[US]
        settle_last_card(game, game.ask(US, LAST_CARD, uses))
    elif state.bound:
        bind(game)
        play_chosen_card(game, side, game.ask_card(side, CARD, game.offer, False))
    else:
        play_chosen_card(game, side, game.ask_card(side, CARD, hand, False))
    end_play(game)


def begin_play(game: Match, side: Side) -> None:
    game.clear_play()
    game.acting = side
    game.plays += 1
    if game.plays > MOST_PLAYS:
        raise EndlessGame(
            f"game {game.game_id} was stopped after {MOST_PLAYS} plays with no end in sight; "
            "look at what the scenario changes in its cards and rules"
        )
    if game.watched:
        game.watcher.begin_play(game, side)


def end_play(game: Match) -> None:
    game.state.cards_played = (
        i64(CARDS_PER_PHASE) if game.state.held else game.state.cards_played + 1
    )
    if game.watched:
        game.watcher.end_play(game)


def play_chosen_card(game: Match, side: Side, card: i64) -> None:
    if game.journaled and game.journal.loose:  # The card may have been named in a move.
        game.mark(card)
    game.turn_to_card(card)
    play_card(game, side, card)


def settle_last_card(game: Match, use: i64) -> None:
    """Play, hold or discard the last US card (5.2.4)."""
    card = game.state.us_hand.top()
    game.card = card
    game.use = use
    if use == PLAY:
        play_chosen_card(game, US, card)
    elif use == HOLD:
        game.state.held = True
    else:
        game.turn_to_card(card)
        discard(game, US, card)


def begin_step(game: Match, title: str, move: str) -> None:
    game.clear_play()
    if game.watched:
        game.watcher.begin_step(game, title, move)


def _give_up_cadres(game: Match) -> None:
    """Let the Jihadists remove Cadres of their own accord (4.8.4)."""
    while game.state.cadre:
        game.clear_play()
        country = game.ask(JIHADIST, REMOVE_CADRE, game.state.cadre | bit(DONE))
        if country == DONE:
            return
        begin_step(
            game,
            "The Jihadists give up a Cadre",
            f"jihadist remove-cadre {game.board.ids[country]}",
        )
        game.state.remove_cadres(bit(country))


def set_off_plots(game: Match) -> None:
    """Resolve the unblocked plots (5.2.3)."""
    game.plot_rounds += 1
    if game.state.plots.size:
        begin_step(game, "Unblocked plots", "resolve-plots")
        game.turn_to(PLOTS | (game.state.turn << 8) | game.plot_rounds)
        resolve_plots(game)


def end_turn(game: Match) -> None:
    state = game.state
    rules = state.rules
    begin_step(game, "End of the turn", "end-turn")
    game.turn_to(TURN_END | state.turn)
    game.plot_rounds = 0

    # 1. Expenditures and Diplomacy (5.2.5)
    if not (state.in_effect(PIRATES) and state.islamist & (bit(SOMALIA) | bit(YEMEN)) != 0):
        state.add_funding(-rules.funding_drop)
    if state.islamist:
        game.add_prestige(-rules.islamist_prestige_drop)
    if state.world_support() == MAX_WORLD_POSTURE:
        game.add_prestige(rules.diplomacy_prestige)
    check_victory(game, JIHADIST)

    # 2. Events lapse, and Reserves are lost (5.2.6, 5.2.7)
    clear_boxes(state)
    state.end_effect(rules.markers.lapsing)
    state.oil_price_spikes = 0
    if state.rules is not rules:
        check_victory(game, JIHADIST)
    state.first_plot = False
    state.opening_plays = 0
    state.reserves[US] = 0
    state.reserves[JIHADIST] = 0

    # 3. The deal, which may end the game while Regime Change markers are still green (R16)
    deal(game, state.hand_size(US), state.hand_size(JIHADIST))
    state.green = 0
    state.turn += 1


def tidy_up(game: Match) -> None:
    """Put away the cards that were in play when the game ended."""
    while game.in_play.size:
        put_away(game, game.in_play.top())
