"""From a scenario's position to the start of one game (3.2)."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from labsim.core.fast.bits import bit, first
from labsim.core.fast.pile import Pile
from labsim.games.labyrinth.rules.board import SCHENGEN, UNITED_STATES
from labsim.games.labyrinth.rules.cards import deal, shuffle_deck, shuffle_pile
from labsim.games.labyrinth.rules.constants import JIHADIST, NO_CARD, SIDES, US
from labsim.games.labyrinth.rules.match import DRAWN, SET_UP, Match
from labsim.games.labyrinth.rules.plot_markers import balance_markers
from labsim.games.labyrinth.rules.questions import ADD_AID, BESIEGE, PLACE_CELL, ROLL_POSTURE
from labsim.games.labyrinth.rules.redeal import turn_plots_face_down
from labsim.games.labyrinth.rules.sequence import begin_step
from labsim.games.labyrinth.rules.state import State

SCATTERED_CELLS: Final = 3


@final
class Opening:
    """A scenario's position, with what is left to chance or choice in each game.

    In `state`, a card that is not known is NO_CARD and a plot that is not known has the marker 0.
    """

    def __init__(self, state: State, scenario: dict[str, Any]) -> None:
        self.state = state
        self.steps: list[str] = list(scenario["setup"])
        self.deals_us = scenario["hands"]["us"] is None
        self.deals_jihadist = scenario["hands"]["jihadist"] is None
        handicap = scenario["handicap"] or {"side": "us", "marker": "aid", "count": 0}
        self.bidder: i64 = SIDES.index(handicap["side"])
        self.bid_is_aid: bool = handicap["marker"] == "aid"
        self.bid: i64 = handicap["count"]
        luck = scenario.get("luck") or {"cards": -1, "dice": -1}
        self.card_luck: i64 = luck["cards"]
        self.dice_luck: i64 = luck["dice"]

    def lay_out(self, game: Match, key: i64, game_id: i64) -> None:
        """Set out the position, with the deck shuffled."""
        game.seed(key, game_id)
        if self.card_luck >= 0:
            game.vary_luck(self.card_luck, self.dice_luck)
        game.turn_to(SET_UP)
        state = game.state
        state.copy_from(self.state)
        shuffle_deck(game)
        if state.plots.size:
            turn_plots_face_down(state, game.dice)
            balance_markers(state)

    def begin(self, game: Match, key: i64, game_id: i64) -> None:
        """Start a game, all but the deal."""
        self.lay_out(game, key, game_id)
        self.seat_players(game)

    def seat_players(self, game: Match) -> None:
        """Fill in the cards that were not known, start the players and take the set-up's steps."""
        state = game.state
        _fill_unknown(game, state.jihadist_hand)
        _fill_unknown(game, state.us_hand)
        begin_step(game, "Set-up", "")
        game.us.start(game)
        game.jihadist.start(game)
        improved = state.improved
        game.setting_up = True
        for step in self.steps:
            if step == "place-three-cells":
                _scatter_cells(game)
            elif step == "shuffle-pile":
                shuffle_pile(game)
            else:
                _roll_schengen(game)
        for _i in range(self.bid):
            self._place_bid_marker(game)
        game.setting_up = False
        state.improved = improved  # C19

    def deal(self, game: Match) -> None:
        state = game.state
        deal(
            game,
            state.hand_size(US) if self.deals_us else i64(0),
            state.hand_size(JIHADIST) if self.deals_jihadist else i64(0),
        )

    def _place_bid_marker(self, game: Match) -> None:
        state = game.state
        hosts = state.board.muslim & ~state.islamist & ~state.good
        if self.bid_is_aid and hosts:
            state.add_aid(game.ask(self.bidder, ADD_AID, hosts), 1)
        elif hosts & ~state.besieged:
            state.besiege(game.ask(self.bidder, BESIEGE, hosts & ~state.besieged))


def _fill_unknown(game: Match, hand: Pile) -> None:
    for i in range(hand.size):
        if hand.at(i) == NO_CARD:
            hand.items[i] = game.state.deck.pop()
        game.count_card(hand.at(i), DRAWN)


def _scatter_cells(game: Match) -> None:
    """Have the Jihadists place Anaconda's opening cells (S27)."""
    chosen: i64 = 0
    for _i in range(SCATTERED_CELLS):
        chosen |= bit(
            game.ask(JIHADIST, PLACE_CELL, game.board.everywhere & ~bit(UNITED_STATES) & ~chosen)
        )
    while chosen:
        game.place_cells(first(chosen), 1)
        chosen &= chosen - 1


def _roll_schengen(game: Match) -> None:
    """Roll the Schengen countries' postures for Mission Accomplished? (M10)."""
    countries = SCHENGEN
    while countries:
        game.roll_posture(first(countries))
        countries &= countries - 1
    if not game.rules.solitaire:
        game.roll_posture(game.ask(JIHADIST, ROLL_POSTURE, SCHENGEN))
