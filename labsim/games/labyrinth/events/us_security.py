"""US events against cells, plots and the Jihadists' hand."""

from __future__ import annotations

from typing import Final, final

from labsim.core.fast.bits import bit, each, has
from labsim.games.labyrinth.events.steps import choose_any_posture, move_tracks, strike
from labsim.games.labyrinth.rules.board import (
    CANADA,
    CENTRAL_ASIA,
    ISRAEL,
    JORDAN,
    LEBANON,
    PAKISTAN,
    PHILIPPINES,
    RUSSIA,
    UNITED_KINGDOM,
    UNITED_STATES,
    Countries,
)
from labsim.games.labyrinth.rules.card_play import grant_operation, play_card
from labsim.games.labyrinth.rules.cards import (
    discard_all,
    discard_at_random,
    draw,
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
    ABU_SAYYAF,
    ENHANCED_MEASURES,
    FATA,
    PATRIOT_ACT,
    RENDITIONS,
    WIRETAPPING,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import BACKLASH, block_all_plots, pick_plot
from labsim.games.labyrinth.rules.questions import BACKLASH_IN, EXTRA_CARD
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.us_operations import alert, disrupt, disrupt_targets
from labsim.games.labyrinth.rules.victory import check_victory

WMD_CARDS: Final = ("heu", "kazakh-strain", "loose-nuke")
FORMER_SOVIET: Final = (1 << RUSSIA) | (1 << CENTRAL_ASIA)
AROUND_ISRAEL: Final = (1 << ISRAEL) | (1 << JORDAN) | (1 << LEBANON)
WIRETAPPED: Final = (1 << UNITED_STATES) | (1 << UNITED_KINGDOM) | (1 << CANADA)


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
class MoroTalks(Event):
    def occur(self, game: Match, side: Side) -> None:
        game.test(PHILIPPINES)
        move_tracks(game, self)
        game.state.end_effect(ABU_SAYYAF)


@final
class Sanctions(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.in_effect(PATRIOT_ACT)

    def occur(self, game: Match, side: Side) -> None:
        move_tracks(game, self)


@final
class SpecialForces(Event):
    def targets(self, state: State) -> Countries:
        return state.with_cells & (state.with_troops | state.neighbours(state.with_troops))

    def condition(self, game: Match, side: Side) -> bool:
        return self.targets(game.state) != 0

    def occur(self, game: Match, side: Side) -> None:
        strike(game, US, self.targets(game.state), self.cells)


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
class LetsRoll(Event):
    def targets(self, state: State) -> Countries:
        return state.with_plots & (state.ally | state.good)

    def condition(self, game: Match, side: Side) -> bool:
        return self.targets(game.state) != 0

    def occur(self, game: Match, side: Side) -> None:
        alert(game, self.targets(game.state))
        draw(game, US, self.draws)
        choose_any_posture(game, game.board.posture_boxes)


@final
class MossadAndShinBet(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.with_cells & AROUND_ISRAEL != 0

    def occur(self, game: Match, side: Side) -> None:
        for country in each(AROUND_ISRAEL):
            game.state.remove_all_cells(country)


@final
class Predator(Event):
    def occur(self, game: Match, side: Side) -> None:
        strike(game, US, game.board.muslim, self.cells)


@final
class Wiretapping(Event):
    def condition(self, game: Match, side: Side) -> bool:
        state = game.state
        found = WIRETAPPED & (state.with_cells | state.cadre | state.with_plots)
        return found != 0 and not state.flipped & WIRETAPPING

    def occur(self, game: Match, side: Side) -> None:
        for country in each(WIRETAPPED):
            game.state.remove_all_cells(country)
        game.state.remove_cadres(WIRETAPPED)
        block_all_plots(game, WIRETAPPED)
        check_victory(game, US)
        draw(game, US, self.draws)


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
class PakistaniOffensive(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return has(game.state.ally, PAKISTAN) and game.state.in_effect(FATA)

    def occur(self, game: Match, side: Side) -> None:
        game.state.end_effect(FATA)


@final
class Renditions(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.us_posture() == HARD and not game.state.flipped & RENDITIONS

    def occur(self, game: Match, side: Side) -> None:
        if disrupt_targets(game.state, MAX_VALUE):
            disrupt(game, MAX_VALUE)
        discard_at_random(game, JIHADIST, self.discards)
