"""Writing a play as a move. moves/reader.py reads them."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from labsim.games.labyrinth.players.options import option_id
from labsim.games.labyrinth.rules import questions as q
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
    USES,
    WAR_OF_IDEAS,
    WITHDRAW,
    YES,
    Side,
)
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


@final
class Answer:
    def __init__(self, side: Side, question: Question, answer: i64, forced: bool, in_event: bool):
        self.side = side
        self.question = question
        self.answer = answer
        self.forced = forced
        self.spelled_out = not in_event and question in SPELLED_OUT
        self.id = option_id(question, answer)


def write_move(side: Side, card: i64, use: i64, answers: list[Answer], solitaire: bool) -> str:
    """A play in the notation of moves. The flowchart's choices are left out."""
    if solitaire and side == JIHADIST:
        words = ["bot", str(card)]
    else:
        own = [answer for answer in answers if answer.spelled_out]
        words = [SIDES[side], str(card), USES[use], *_arguments(use, own)]
        for word, question in SWITCHES.items():
            if any(a.question is question and a.answer == YES for a in own):
                words.append(word)

    # A forced answer is written only where the next word could be taken for it.
    further: list[str] = []
    for answer in reversed(answers):
        if answer.spelled_out or (solitaire and answer.side == JIHADIST):
            continue
        if not answer.forced or (further and further[-1] == answer.id):
            further.append(answer.id)
    further.reverse()
    return " ".join([*words, "with", *further] if further else words)


def _arguments(use: i64, own: list[Answer]) -> list[str]:
    questions = ARGUMENTS.get(use, ())
    words = [answer.id for question in questions for answer in own if answer.question is question]
    stopped = "done" in words
    words = [word for word in words if word != "done"]
    if use == TRAVEL:
        cells = len(words) // 2
        return [f"{words[i]}:{words[cells + i]}" for i in range(cells)]
    if use == MAJOR_JIHAD and len(set(words)) == 1:
        return [*words, "done"] if stopped else words[:1]  # One name alone means every die.
    return words
