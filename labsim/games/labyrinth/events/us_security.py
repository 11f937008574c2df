"""US events against cells, plots and the Jihadists' hand."""

from __future__ import annotations

from typing import Final, final

from labsim.core.fast.bits import bit
from labsim.games.labyrinth.events.steps import strike
from labsim.games.labyrinth.rules.board import (
    CENTRAL_ASIA,
    RUSSIA,
)
from labsim.games.labyrinth.rules.card_play import grant_operation, play_card
from labsim.games.labyrinth.rules.cards import (
    discard_all,
    discard_at_random,
    hand_over,
    random_card,
    show_jihadist_hand,
    shuffle_pile,
    take_from_hand,
)
from labsim.games.labyrinth.rules.constants import (
    HARD,
    JIHADIST,
    MAX_VALUE,
    NO_CARD,
    SOFT,
    US,
    Side,
)
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.markers import (
    ENHANCED_MEASURES,
    RENDITIONS,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import BACKLASH, pick_plot
from labsim.games.labyrinth.rules.questions import BACKLASH_IN, EXTRA_CARD
from labsim.games.labyrinth.rules.us_operations import disrupt, disrupt_targets

WMD_CARDS: Final = ("heu", "kazakh-strain", "loose-nuke")
FORMER_SOVIET: Final = (1 << RUSSIA) | (1 << CENTRAL_ASIA)


@final
class Backlash(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.with_plots & game.board.muslim != 0  # C1

    def occur(self, game: Match, side: Side) -> None:
        index = pick_plot(
            game, US, game.ask(US, BACKLASH_IN, game.state.with_plots & game.board.muslim)
        )
        game.state.plots.items[index] |= BACKLASH


@final
class Ctr(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.us_posture() == SOFT

    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        state.ctr |= bit(RUSSIA) | (bit(CENTRAL_ASIA) & (state.ally | state.neutral))


@final
class Fsb(Event):
    def occur(self, game: Match, side: Side) -> None:
        if game.rules.solitaire:  # C4
            show_jihadist_hand(game.state)
        if not discard_all(game, JIHADIST, WMD_CARDS):
            strike(game, US, FORMER_SOVIET, self.cells)
        if game.rules.solitaire:
            shuffle_pile(game)


@final
class IntelCommunity(Event):
    def occur(self, game: Match, side: Side) -> None:
        show_jihadist_hand(game.state)
        grant_operation(game, US, self.operation)
        card = game.ask_card(US, EXTRA_CARD, game.state.us_hand, True)
        if card != NO_CARD:
            game.turn_to_card(card)
            play_card(game, US, card)


@final
class EnhancedMeasures(Event):
    def condition(self, game: Match, side: Side) -> bool:
        state = game.state
        if state.us_posture() != HARD or state.flipped & ENHANCED_MEASURES:
            return False
        return disrupt_targets(state, MAX_VALUE) != 0

    def occur(self, game: Match, side: Side) -> None:
        disrupt(game, MAX_VALUE)
        if game.state.jihadist_hand.size:  # C9
            card = random_card(game, JIHADIST)
            take_from_hand(game.state, JIHADIST, card)
            hand_over(game, US, card)


@final
class Renditions(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.us_posture() == HARD and not game.state.flipped & RENDITIONS

    def occur(self, game: Match, side: Side) -> None:
        if disrupt_targets(game.state, MAX_VALUE):
            disrupt(game, MAX_VALUE)
        discard_at_random(game, JIHADIST, self.discards)
