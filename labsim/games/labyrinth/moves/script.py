"""Gives the rules a move's answers as they ask for them."""

from __future__ import annotations

from typing import Final

from labsim.core.fast.bits import has
from labsim.errors import IllegalMove
from labsim.games.labyrinth.logs.notation import ARGUMENTS, SPELLED_OUT, SWITCHES
from labsim.games.labyrinth.moves.reader import BOT, STEPS, Move, MoveReader
from labsim.games.labyrinth.moves.refusals import DICE, why_not, why_not_move
from labsim.games.labyrinth.players.options import option_id
from labsim.games.labyrinth.players.scripted import OPEN
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import DONE
from labsim.games.labyrinth.rules.constants import (
    DISCARD,
    EVENT,
    HOLD,
    JIHADIST,
    MAJOR_JIHAD,
    NO_CARD,
    OPERATION_FIRST,
    PLOT,
    REASSESS,
    US,
    USES,
    YES,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import Question
from labsim.games.labyrinth.rules.sequence import may_keep_card, play_chosen_card, settle_last_card

SAMPLES_TO_FIND_A_FIT: Final = 300


class AnswerMismatch(IllegalMove):
    """An answer after `with` does not fit the rules' question. With other dice it might."""


class Script:
    """Answers the rules' questions from one move, or with OPEN where the move does not say."""

    game: Match

    def __init__(self, reader: MoveReader) -> None:
        self.reader = reader
        self.forgiving = False
        """Whether answers after `with` that do not fit are dropped."""
        self.load(Move("", BOT))

    def load(self, move: Move) -> None:
        self.move = move
        self.given = {question: list(answers) for question, answers in move.given.items()}
        self.further = list(move.further)

    def play_card(self) -> None:
        """Play, hold or discard the card of a side's own move. The play must have begun."""
        game, move = self.game, self.move
        self.check_switches()
        if move.use not in (HOLD, DISCARD):
            play_chosen_card(game, move.side, move.card)
        else:
            self.check_keeping()
            settle_last_card(game, move.use)

    def check_keeping(self) -> None:
        """Refuse a move that holds or discards a card which must be played."""
        game = self.game
        if not has(game.rules.open_uses[US], self.move.use):
            raise IllegalMove("this scenario bars hold; see its key `barred`")
        if game.rules.us_plays_every_card:
            raise IllegalMove("from Infectious up, the US must play all its cards (9.7)")
        if not may_keep_card(game, US):
            raise IllegalMove("only the last card in the hand can be held or discarded (5.2.4)")

    def check_switches(self) -> None:
        move = self.move
        if q.SPEND_RESERVES in move.switches and move.use not in ARGUMENTS.keys() - {REASSESS}:
            raise IllegalMove(f"Reserves cannot be added to {USES[move.use]} (6.3.3.1)")
        origins = (q.DEPLOY_FROM, q.INVADE_FROM, q.WITHDRAW_FROM)
        leaving = [country for question in origins for country in move.given.get(question, ())]
        if q.SEND_NATO in move.switches and not any(has(self.game.state.nato, c) for c in leaving):
            raise IllegalMove("NATO is not where these troops leave from (7.3.1)")

    def answer(self, side: int, question: Question, options: list[int]) -> int:
        move = self.move
        if self.game.depth == 0 and (reason := why_not_move(self.game, move, question, options)):
            raise IllegalMove(reason)
        answer = self._next(side, question, options)
        # A `major-jihad` is Major in every country that it lists, wherever the cells allow.
        listed = question is q.ALSO_MAJOR and q.JIHAD_IN in move.given
        return YES if answer == OPEN and listed else answer

    def _next(self, side: int, question: Question, options: list[int]) -> int:
        game, move = self.game, self.move
        if game.rules.solitaire and side == JIHADIST and move.actor != "jihadist":
            return OPEN
        if game.depth == 0 and question in SPELLED_OUT and move.actor not in STEPS:
            answer = self._spelled_out(question, options)
            if answer != OPEN and answer not in options:
                raise IllegalMove(why_not(game, side, question, answer, options))
            return answer
        if self.further:
            meanings = self.reader.meanings(question, self.further[0])
            for answer in meanings:
                if answer in options:
                    del self.further[0]
                    return answer
            if len(options) > 1 and question is not q.REASSESS_ORDER:
                self._mismatch(side, question, meanings, options)
        if question is q.REASSESS_ORDER:
            events_first = q.ORDER in move.switches
            return options[0] if events_first or NO_CARD not in options else NO_CARD
        return OPEN

    def _spelled_out(self, question: Question, options: list[int]) -> int:
        move = self.move
        if question is q.USE:
            return move.use
        if question is q.ORDER:
            first_plot = move.use == PLOT and not self.game.state.first_plot
            ignored = first_plot and not self.game.events[move.card].automatic  # 8.5.3
            if ignored or move.use in (EVENT, REASSESS):
                return OPERATION_FIRST
        if question in SWITCHES.values():
            return int(question in move.switches)
        if question not in self.given:
            return OPEN
        if self.given[question]:
            return self.given[question].pop(0)
        if question is q.JIHAD_IN and move.use == MAJOR_JIHAD and not move.given[question]:
            (country,) = move.given[q.MAJOR_JIHAD_IN]
            return country if country in options else DONE
        return DONE

    def _mismatch(
        self, side: int, question: Question, meant: list[int], options: list[int]
    ) -> None:
        if not self.forgiving:
            if meant:
                raise AnswerMismatch(why_not(self.game, side, question, meant[0], options))
            offered = ", ".join(option_id(self.game.board, question, option) for option in options)
            raise AnswerMismatch(
                f"the next question is '{question.text}' ({question.rule}), "
                f"so {self.further[0]!r} should be one of {offered}"
            )
        self.further.clear()

    def check_all_used(self) -> None:
        for question, left in self.given.items():
            if question in DICE and any(answer != DONE for answer in left):
                raise IllegalMove("more is listed than the card's value or the cells allow (8.1.2)")
        if self.further and not self.forgiving:
            raise AnswerMismatch(f"the rules ask nothing that {self.further[0]!r} answers (6.2.1)")
