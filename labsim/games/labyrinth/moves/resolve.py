"""Applies moves to a position, whoever's turn it is."""

from __future__ import annotations

from collections.abc import Sequence

from labsim.core.built_in_policies import Random
from labsim.core.fast.bits import bit, has
from labsim.core.game import Scenario
from labsim.core.policy import Policy
from labsim.errors import IllegalMove
from labsim.games.labyrinth.moves.random_key import own_key
from labsim.games.labyrinth.moves.reader import BOT, STEPS, Move, MoveReader
from labsim.games.labyrinth.moves.script import SAMPLES_TO_FIND_A_FIT, AnswerMismatch, Script
from labsim.games.labyrinth.players.scripted import ScriptedPlayer
from labsim.games.labyrinth.policies import Flowchart
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.cards import draw, take_from_hand
from labsim.games.labyrinth.rules.constants import (
    JIHADIST,
    NO_CARD,
    US,
    opponent,
)
from labsim.games.labyrinth.rules.sequence import (
    CARDS_PER_PHASE,
    begin_phase,
    begin_play,
    end_play,
    end_turn,
    set_off_plots,
    tidy_up,
)
from labsim.games.labyrinth.rules.solitaire import play_bot_card
from labsim.games.labyrinth.rules.victory import REASONS, GameOver, declare
from labsim.games.labyrinth.scenario_files.position import write_position
from labsim.games.labyrinth.seating import Seating


def resolve(
    scenario: Scenario,
    moves: Sequence[str],
    policies: Sequence[Policy | None],
    *,
    samples: int,
    seed: int,
) -> list[Scenario]:
    resolver = Resolver(scenario, moves, policies, seed)
    positions = []
    for sample in range(samples):
        try:
            resolver.apply_all(sample)
        except AnswerMismatch as mismatch:
            # Answers that suit some other roll of the dice are left to the policies on this one.
            if not any(resolver.fits(other) for other in range(SAMPLES_TO_FIND_A_FIT)):
                raise IllegalMove(str(mismatch)) from None
            resolver.script.forgiving = True
            resolver.apply_all(sample)
        positions.append(write_position(resolver.game, scenario))
    return positions


class Resolver:
    """Applies a list of moves to a position, once for each sample of the dice."""

    def __init__(
        self, scenario: Scenario, moves: Sequence[str], policies: Sequence[Policy | None], seed: int
    ) -> None:
        self.seating = seating = Seating(scenario, seed)
        self.key = own_key("resolve", seed)
        reader = MoveReader(seating.rules.board, seating.deck)
        self.moves = [reader.read(move) for move in moves]
        self.script = Script(reader)
        defaults = Random(), Flowchart() if seating.rules.solitaire else Random()
        players = [seating.player(s, policies[s] or defaults[s]) for s in (US, JIHADIST)]
        self.game = seating.match(
            *(ScriptedPlayer(self.script.answer, player) for player in players)
        )
        self.script.game = self.game

    def fits(self, sample: int) -> bool:
        try:
            self.apply_all(sample)
        except IllegalMove:
            return False
        return True

    def apply_all(self, sample: int) -> None:
        game, seating = self.game, self.seating
        seating.tape.clear()
        self.script.load(Move("", BOT))
        seating.opening.lay_out(game, self.key, sample)
        self._keep_named_cards_out_of_unknown_hands()
        seating.opening.seat_players(game)
        if seating.scenario["reason"] in REASONS:
            declare(game, REASONS.index(seating.scenario["reason"]))
            return
        if self.moves and self.moves[0].actor not in STEPS and not seating.scenario["to_move"]:
            game.state.to_move = self.moves[0].side
        for move in self.moves:
            self.script.load(move)
            try:
                self._apply(move)
                self.script.check_all_used()
            except GameOver:
                tidy_up(game)
                return
            except IllegalMove as refusal:
                raise type(refusal)(f"{move.text!r}: {refusal}") from None

    def _keep_named_cards_out_of_unknown_hands(self) -> None:
        state = self.game.state
        for move in self.moves:
            hand = state.hand(move.side)
            if move.card and hand.holds(NO_CARD) and state.deck.remove(move.card):
                hand.items[hand.find(NO_CARD)] = move.card

    def _apply(self, move: Move) -> None:
        game, state = self.game, self.game.state
        if move.actor in STEPS:
            self._step(move)
            return
        if move.actor == BOT and not game.rules.solitaire:
            raise IllegalMove("the flowchart plays only where players = 1 (9.0)")
        if move.cadre is not None:
            if not has(state.cadre, move.cadre):
                raise IllegalMove("there is no Cadre there (4.8.4)")
            state.remove_cadres(bit(move.cadre))
            return
        self._come_to_phase_of(move.side)
        if move.card == NO_CARD and not state.jihadist_hand.size:
            draw(game, JIHADIST, 1)
        card = move.card or state.jihadist_hand.top()
        for named_card in (card, *move.given.get(q.REASSESS_WITH, ())):
            self._fetch(named_card, move.side)
        begin_play(game, move.side)
        if move.actor == BOT:
            game.turn_to_card(card)
            play_bot_card(game, card)
        else:
            self.script.play_card()
        end_play(game)

    def _step(self, move: Move) -> None:
        """Take a step that is no card play.

        Both follow a US Action Phase, even an empty one (R15).
        """
        game, state = self.game, self.game.state
        if state.to_move == JIHADIST and state.cards_played:
            begin_phase(state, US)
        if move.actor == "resolve-plots":
            set_off_plots(game)
        if state.to_move == US:
            begin_phase(state, JIHADIST)
        if move.actor == "end-turn":
            end_turn(game)

    def _come_to_phase_of(self, side: int) -> None:
        state = self.game.state
        if state.to_move == side and state.cards_played >= CARDS_PER_PHASE:
            begin_phase(state, opponent(side))
        if state.to_move != side:
            begin_phase(state, side)

    def _fetch(self, card: int, side: int) -> None:
        """Bring a card to a hand from wherever it is."""
        state = self.game.state
        if card == NO_CARD or state.hand(side).holds(card):
            return
        take_from_hand(state, opponent(side), card)
        for pile in (state.deck, state.discard, state.removed, state.lapsing):
            pile.remove(card)
        if state.first_plot_card == card:
            state.first_plot_card = NO_CARD
        state.hand(side).add(card)
