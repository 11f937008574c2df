"""Writing a play as a move. moves/reader.py reads them."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.phrasebook import Phrasebook
from labsim.core.fast.pile import Pile, zeros
from labsim.games.labyrinth.players.options import option_id
from labsim.games.labyrinth.rules import questions as q
from labsim.games.labyrinth.rules.board import Board
from labsim.games.labyrinth.rules.constants import (
    ALERT,
    DEPLOY,
    DISRUPT,
    JIHAD,
    JIHADIST,
    MAJOR_JIHAD,
    PLOT,
    REASSESS,
    RECRUIT,
    REGIME_CHANGE,
    SIDES,
    TRAVEL,
    WAR_OF_IDEAS,
    WITHDRAW,
    YES,
    Side,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import Question

ARGUMENTS: Final[dict[int, tuple[Question, ...]]] = {
    WAR_OF_IDEAS: (q.WAR_OF_IDEAS_IN,),
    DEPLOY: (q.DEPLOY_FROM, q.DEPLOY_TO, q.TROOPS),
    REGIME_CHANGE: (q.INVADE_FROM, q.REGIME_CHANGE_IN, q.TROOPS),
    WITHDRAW: (q.WITHDRAW_FROM, q.DEPLOY_TO, q.TROOPS),
    DISRUPT: (q.DISRUPT_IN,),
    ALERT: (q.ALERT_IN,),
    REASSESS: (q.REASSESS_WITH,),
    RECRUIT: (q.RECRUIT_IN,),
    TRAVEL: (q.TRAVEL_FROM, q.TRAVEL_TO),
    JIHAD: (q.JIHAD_IN,),
    MAJOR_JIHAD: (q.MAJOR_JIHAD_IN, q.JIHAD_IN),
    PLOT: (q.PLOT_IN,),
}
"""The questions that the words after a use answer."""

SWITCHES: Final[dict[str, Question]] = {
    "+reserves": q.SPEND_RESERVES,
    "+event-first": q.ORDER,
    "+nato": q.SEND_NATO,
}
"""Each stands for the second of a question's two answers, and its absence for the first."""

SPELLED_OUT: Final[set[Question]] = {
    q.CARD,
    q.LAST_CARD,
    q.USE,
    *SWITCHES.values(),
    *[question for questions in ARGUMENTS.values() for question in questions],
}
"""Outside events these are answered by the move itself; all others come after `with`."""
IS_SPELLED_OUT: Final = vec[i64]([int(question in SPELLED_OUT) for question in q.QUESTIONS])

MOST_ANSWERS: Final = 256
KINDS_OF_ANSWER: Final[i64] = 1 + max([question.answers for question in q.QUESTIONS])


@final
class MoveWriter:
    """Hears a play's answers, and writes its move as words of `book`.

    The flowchart's choices are left out.
    """

    def __init__(self) -> None:
        self.book: Final = Phrasebook()
        self.done: Final = self.book.code("done")
        self.bot: Final = self.book.code("bot")
        self.sides: Final = vec[i64]([self.book.code(side) for side in SIDES])
        self.known: Final = zeros(KINDS_OF_ANSWER * MOST_ANSWERS)
        """For each answer of each kind, one more than its word, or 0 until it is needed."""
        self.questions: Final = Pile()
        """Those that the move spells out."""
        self.answers: Final = Pile()
        self.further: Final = Pile()
        """The word of each other answer, doubled, and one more if it was forced."""
        self.words: Final = Pile()
        self.spare: Final = Pile()

    def forget(self) -> None:
        self.questions.clear()
        self.answers.clear()
        self.further.clear()

    def hear(self, game: Match, side: Side, question: Question, answer: i64, forced: bool) -> None:
        if game.depth == 0 and IS_SPELLED_OUT[question.index]:
            self.questions.add(question.index)
            self.answers.add(answer)
        elif not (game.rules.solitaire and side == JIHADIST):
            self.further.add(2 * self._word(game.board, question, answer) + i64(forced))

    def write(self, game: Match, card: i64) -> Pile:
        """The move's words, which last until the next is written."""
        by_bot = game.rules.solitaire and game.acting == JIHADIST
        self.words.clear()
        self.words.add(self.bot if by_bot else self.sides[game.acting])
        self.words.add(self._word(game.board, q.CARD, card))
        if not by_bot:
            self.words.add(self._word(game.board, q.USE, game.use))
            self._add_arguments(game.board, game.use)
            self._add_switches()
        self._add_further()
        return self.words

    def _word(self, board: Board, question: Question, answer: i64) -> i64:
        slot = question.answers * MOST_ANSWERS + answer
        if not self.known[slot]:
            self.known[slot] = 1 + self.book.code(option_id(board, question, answer))
        return self.known[slot] - 1

    def _add(self, text: str) -> None:
        self.words.add(self.book.code(text))

    def _add_arguments(self, board: Board, use: i64) -> None:
        given = self.spare
        given.clear()
        for question in ARGUMENTS.get(use, ()):
            for i in range(self.questions.size):
                if self.questions.at(i) == question.index:
                    given.add(self._word(board, question, self.answers.at(i)))
        stopped = False
        while given.remove(self.done):
            stopped = True
        if use == TRAVEL:
            cells, texts = given.size // 2, self.book.texts
            for i in range(cells):
                self._add(f"{texts[given.at(i)]}:{texts[given.at(cells + i)]}")
            return
        if use == MAJOR_JIHAD and given.size and given.count(given.top()) == given.size:
            if stopped:
                given.add(self.done)
            else:
                given.size = 1  # One name alone means every die.
        self.words.add_all(given)

    def _add_switches(self) -> None:
        if not self.answers.holds(YES):
            return
        for word, question in SWITCHES.items():
            for i in range(self.questions.size):
                if self.questions.at(i) == question.index and self.answers.at(i) == YES:
                    self._add(word)
                    break

    def _add_further(self) -> None:
        """A forced answer is written only where the next word could be taken for it."""
        backwards = self.spare
        backwards.clear()
        for i in range(self.further.size - 1, -1, -1):
            word, forced = self.further.at(i) >> 1, self.further.at(i) & 1
            if not forced or (backwards.size and backwards.top() == word):
                backwards.add(word)
        if backwards.size:
            self._add("with")
        while backwards.size:
            self.words.add(backwards.pop())
