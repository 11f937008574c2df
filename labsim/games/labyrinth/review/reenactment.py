"""Trials of a game's choices: short rollouts by `expert`, which end in its value network."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Final

from labsim.core.built_in_policies import Heuristic
from labsim.core.fast.bits import has
from labsim.core.fast.journal import REDEAL_STREAM
from labsim.core.reenactment import AT_ONCE, IMAGINED, OPEN, Choice, Reenactment, Span, Stage
from labsim.errors import IllegalMove
from labsim.games.labyrinth.expert import Expert
from labsim.games.labyrinth.moves.advice import best_plans
from labsim.games.labyrinth.moves.reader import MoveReader
from labsim.games.labyrinth.moves.script import Script
from labsim.games.labyrinth.players.expert.plan import CHOICE, PARTS, UNPLANNED, Plan
from labsim.games.labyrinth.players.expert.value_network import SURE
from labsim.games.labyrinth.players.flowchart.player import FlowchartPlayer
from labsim.games.labyrinth.players.scripted import ScriptedPlayer
from labsim.games.labyrinth.players.search.rollouts import Determinization
from labsim.games.labyrinth.policies import make_expert, make_player
from labsim.games.labyrinth.review.span_log import SpanLog
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import UNITED_STATES
from labsim.games.labyrinth.rules.constants import EVENT, JIHADIST, PLAY, US, opponent
from labsim.games.labyrinth.rules.match import CARD_PLAY
from labsim.games.labyrinth.rules.player import Player
from labsim.games.labyrinth.rules.plot_markers import wmd_in_play
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.rules.redeal import redeal, redeal_set_aside
from labsim.games.labyrinth.rules.sequence import make_play, play_until
from labsim.games.labyrinth.rules.victory import GameOver, check_victory
from labsim.games.labyrinth.seating import Seating

SOLITAIRE: Final = 45_000, 10_000, 3
TWO_PLAYERS: Final = 9_000, 2_500, 2
"""A review's trials, its long ones, and the side's Action Phases that those reach."""
LAST_DEAL: Final = 20
"""With fewer cards to come, a long trial goes on to the end: the network misjudges its timing."""
SAMPLES_TO_WORD_A_MOVE: Final = 6
PICKING_A_CARD: Final = (q.CARD.index, q.LAST_CARD.index)


class LabyrinthReenactment(Reenactment):
    yardsticks = ("heuristic", "expert")
    rare_swing = 0.25

    def __init__(self, seating: Seating, side: int, game_id: int) -> None:
        super().__init__(side, seating.seed, game_id)
        rules, events = seating.rules, seating.events
        self.seating, self.game_id = seating, game_id
        budget = SOLITAIRE if rules.solitaire else TWO_PLAYERS
        self.rollouts, self.long_rollouts, self.long_phases = budget
        self.expert, self.planner = (make_expert(Expert(), side, rules, events) for _ in range(2))
        self.other: Player = FlowchartPlayer(JIHADIST)
        if not rules.solitaire:
            self.other = make_expert(Expert(), opponent(side), rules, events)
        self.policies = {
            policy.name: make_player(policy, side, rules, events)
            for policy in (Heuristic(), Expert())
        }
        self.dealer = Determinization(self.expert, self.expert, self.other)
        self.game = self.dealer.game
        self._dealt_at_card = False

    def worth(self, span: Span, stage: Stage, choice: Choice, sample: int, long: bool) -> float:
        """It ends where the side's next Action Phase begins, or if `long` a later one."""
        game, expert, dice_luck = self.game, self.expert, 0
        state, phases = game.state, self.long_phases if long else 1
        try:
            self._make(span, stage, choice, partial(self._imagine, span, sample), expert)
            ends_soon = state.deck_pass == game.rules.decks and state.deck.size < LAST_DEAL
            while True:
                play_until(game, self.side)
                phases -= not state.cards_played
                if not (phases or (long and ends_soon)):
                    return (expert.foresee(game) - dice_luck) / SURE
                # The planner has weighed these dice, but it only guesses at a face-down WMD.
                weighed, expert.best_chance = not wmd_in_play(state), -1
                make_play(game)
                if weighed and expert.best_chance >= 0:
                    dice_luck += expert.judge(game) - expert.best_chance
        except GameOver:
            return (game.winner == self.side) - dice_luck / SURE

    def outlook(self, span: Span, stage: Stage, choice: Choice, sample: int) -> float:
        try:
            self._make(span, stage, choice, partial(self._shuffle, span, sample), self.expert)
            play_until(self.game, self.side)
            return self.expert.foresee(self.game) / SURE
        except GameOver:
            return float(self.game.winner == self.side)

    def arrival(self, span: Span, samples: int) -> float:
        """The planner's trials have a little luck of their own, so a few are averaged."""
        self.game.copy_from(span.bookmark)
        self.game.seed_luck(self.luck_key, span.play)
        self.expert.start(self.game)
        tries = 1 + samples // 16
        return sum(self.expert.foresee(self.game) for _ in range(tries)) / tries / SURE

    def completed(self, span: Span, stage: Stage, start: Choice, policy: str) -> Choice:
        return self._logged(span, stage, start, self.policies[policy], 0).choice_at(stage.start)

    def words(self, span: Span, stage: Stage, choice: Choice) -> str:
        """Answers that depend on the dice are left out, as far as the notation allows."""
        moves = [
            self._logged(span, stage, choice, self.expert, sample).move.partition(" with ")
            for sample in range(SAMPLES_TO_WORD_A_MOVE)
        ]
        heads = [head for head, _, _ in moves]
        head = max(heads, key=heads.count)
        rests = zip(*(rest.split() for each, _, rest in moves if each == head), strict=False)
        further = [words[0] for words in takewhile(lambda words: len(set(words)) == 1, rests)]
        return " ".join([head, *(["with", *further] if further else [])])

    def rivals(self, span: Span, stage: Stage, most: int) -> Iterator[Choice]:
        """Where the card is still to be chosen, `expert`'s best plans too."""
        yield from super().rivals(span, stage, most)
        if stage.start == 0 and span.stages[0] is stage:
            self.game.copy_from(span.bookmark)
            self._imagine(span, 0)
            self.planner.start(self.game)
            for plan in best_plans(self.planner, self.game, most, every_event=True):
                follower = ScriptedPlayer(partial(self._follow, plan), self.expert)
                plan.given = 0
                yield self._logged(span, stage, (), follower, 0).choice_at(stage.start)

    def varies(self, stage: Stage, at: int) -> bool:
        """Plans stand in for the other cards and operations of a whole play."""
        question = stage.choice[at][0]
        whole = stage.choice[0][0] in PICKING_A_CARD
        in_event = (q.USE.index, EVENT) in stage.choice[:at]
        small = PARTS[question] == CHOICE or question == q.ORDER.index or in_event
        return question != q.CARD.index and (small or not whole)

    def _follow(self, plan: Plan, side: int, question: Question, options: list[int]) -> int:
        if question.answers == q.A_CARD:
            answer = {q.CARD: plan.card, q.REASSESS_WITH: plan.second_card}.get(question, OPEN)
        elif self.game.depth or self.game.card == plan.card:
            answer = plan.answer(self.game, question, sum(1 << each for each in options), 0)
        else:
            answer = UNPLANNED
        return answer if answer in options else OPEN

    def _logged(self, span: Span, stage: Stage, start: Choice, own: Player, sample: int) -> Span:
        """The play alone, as it goes with these first answers."""
        log = SpanLog(self.side, [Span(span.play, None)], opens=False)
        self.game.watch(log, False)
        with suppress(GameOver):
            self._make(span, stage, start, partial(self._imagine, span, sample), own)
        log.end_play(self.game)
        self.game.watched = False
        return log.spans[0]

    def _make(
        self, span: Span, stage: Stage, choice: Choice, deal: Callable[[], None], own: Player
    ) -> None:
        """Make the span's play, or its set-up, again. The prompter may have more to say after."""
        game, opening = self.game, self.seating.opening
        self._dealt_at_card = False
        if span.play:
            game.copy_from(span.bookmark)
        for player in (own, self.expert, self.other):
            player.start(game)
        self._seat(ScriptedPlayer(self._prompt, own), ScriptedPlayer(self._prompt, self.other))
        self.prompter.load(span, stage, choice, deal, partial(self._seat, own, self.other))
        if stage.start == AT_ONCE:
            self._seat(own, self.other)
            deal()
        if span.play:
            make_play(game)
        else:
            fresh = stage.start == AT_ONCE
            luck = (game.dice.key(), 0) if fresh else (self.seating.key, self.game_id)
            opening.begin(game, *luck)
            opening.deal(game)
            check_victory(game, JIHADIST)

    def _seat(self, own: Player, other: Player) -> None:
        self.game.us, self.game.jihadist = (own, other) if self.side == US else (other, own)

    def _prompt(self, side: int, question: Question, options: list[int]) -> int:
        if self._dealt_at_card and question in (q.ORDER, q.USE):
            self.game.dice.jump(CARD_PLAY)  # Whichever card is played gets the same dice.
        self._dealt_at_card = False
        if len(options) == 1:
            return OPEN
        self._dealt_at_card = self.prompter.heard == 0 and question.index in PICKING_A_CARD
        return self.prompter.answer(question.index, options)

    def _imagine(self, span: Span, sample: int) -> None:
        """Deal afresh all that the side cannot see, as `search` does."""
        state, dealer = self.game.state, self.dealer
        self._reseed(IMAGINED, span, sample)
        redeal(state, self.side, dealer.stream)
        if self.side == US:
            redeal_set_aside(state, dealer.stream)
            if has(state.with_plots, UNITED_STATES):
                dealer.sample.copy_from(state)
                dealer.suspect_wmd()
                state.copy_from(dealer.sample)

    def _shuffle(self, span: Span, sample: int) -> None:
        """Shuffle only what chance alone has ordered. A person's hand and plots stay."""
        state, stream, rules = self.game.state, self.dealer.stream, self.game.rules
        self._reseed(self.luck_key, span, sample)
        if rules.solitaire and not rules.mini_decks:
            redeal(state, US, stream)
            redeal_set_aside(state, stream)
            return
        state.deck.sort()
        state.deck.shuffle(stream)
        if rules.solitaire and not state.shown.size:
            state.jihadist_hand.shuffle(stream)

    def _reseed(self, key: int, span: Span, sample: int) -> None:
        self.game.seed_luck(key, sample << 16 | span.play)
        self.dealer.stream.seed(key, sample << 16 | span.play, REDEAL_STREAM)

    def first_stage(self, span: Span, move: str) -> None:
        """Give a span the answers that a move in the notation has before its first luck."""
        script = Script(MoveReader(self.game.board, self.seating.deck))
        script.game, script.forgiving = self.game, True
        script.load(script.reader.read(move))

        def answer(side: int, question: Question, options: list[int]) -> int:
            if question is q.CARD:
                return script.move.card
            if question is q.LAST_CARD:
                return script.move.use if script.move.use in options else PLAY
            with suppress(IllegalMove):  # With other dice, the rest of it may not fit.
                return script.answer(side, question, options)
            return OPEN

        told = self._logged(span, Stage(0), (), ScriptedPlayer(answer, self.expert), 0)
        first = next((stage for stage in told.stages if stage.choice and not stage.start), None)
        span.move, span.stages = move, [first or Stage(AT_ONCE)]
        span.stages[0].lucky = True
