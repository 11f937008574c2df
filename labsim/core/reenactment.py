"""A game that was played, kept so that any of its choices can be made again with other luck."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Final, TypeAlias

from labsim.core.fast.random_streams import run_key

Choice: TypeAlias = tuple[tuple[int, int], ...]
"""Some answers in a row, each as the numbers of its question and of itself."""

OPEN: Final = -1
"""In place of an answer: the side's player is to choose."""
AT_ONCE: Final = -1
"""The start of a stage that has no answers, and stands for the luck with which a span opens."""
IMAGINED: Final = run_key(-1)
"""The key of the deals on which choices are weighed. No run has it, since seeds start at 0."""


@dataclass
class Stage:
    """Answers that one side gave in a row, and between which it learnt nothing."""

    start: int
    """How many answers of the span came before."""
    side: int = -1
    choice: Choice = ()
    judged: bool = False
    """Whether they belong to the reviewed side's own play."""
    lucky: bool = False
    """Whether a die is rolled or a card drawn before the next stage."""


@dataclass
class Span:
    """A play of the reviewed side, with all that follows up to its next. Play 0 is the set-up."""

    play: int
    bookmark: Any
    """The game just before it."""
    turn: int = 0
    move: str = ""
    """Empty for the set-up, and for a play that was left unfinished."""
    answers: list[int] = field(default_factory=list)
    """Those of both sides, without the forced ones."""
    stages: list[Stage] = field(default_factory=list)
    broken: bool = False
    """Whether the position was changed by hand within it, so that its luck is not known."""

    def add(self, side: int, question: int, answer: int, judged: bool) -> None:
        """Note a deciding side's answer. Luck, or another side's answer, has ended a stage."""
        last = self.stages[-1] if self.stages else None
        follows = last and last.start + len(last.choice) == len(self.answers)
        if not (last and follows and not last.lucky and (last.side, last.judged) == (side, judged)):
            last = Stage(len(self.answers), side, judged=judged)
            self.stages.append(last)
        last.choice += ((question, answer),)
        self.answers.append(answer)

    def add_luck(self) -> None:
        if not self.stages:
            self.stages.append(Stage(AT_ONCE))
        self.stages[-1].lucky = True

    def choice_at(self, start: int) -> Choice:
        return next((stage.choice for stage in self.stages if stage.start == start), ())


class Prompter:
    """Repeats a span up to a stage, deals afresh there, and then gives a choice's answers."""

    def __init__(self) -> None:
        self.load(Span(0, None), Stage(0), (), lambda: None, lambda: None)

    def load(
        self,
        span: Span,
        stage: Stage,
        choice: Choice,
        deal: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        """`leave` is called when nothing is left to prompt, to give the players their seats."""
        self.past, self.choice = span.answers[: max(stage.start, 0)], choice
        self.deal, self.leave = deal, leave
        self.heard = -len(self.past)
        """The questions since the deal."""
        self.offered: list[Sequence[int]] = []
        """The options of each of them."""

    def answer(self, question: int, options: Sequence[int]) -> int:
        at, self.heard = self.heard, self.heard + 1
        if at < 0:
            return self.past[at]
        if at == 0:
            self.deal()
        self.offered.append(options)
        asked, answer = self.choice[at] if at < len(self.choice) else (OPEN, OPEN)
        fits = asked == question and answer in options
        if not fits or self.heard == len(self.choice):
            self.leave()
        return answer if fits else OPEN


class Reenactment(ABC):
    """What `labsim review` needs of one game. Every chance is that of the reviewed side to win.

    Trials with the same `sample` have the same deals and dice.
    """

    yardsticks: tuple[str, ...]
    """Built-in policies whose choices are weighed too. The last is the best, and plays on."""
    rollouts: int
    long_rollouts: int
    """How many trials a review can afford, and how many long ones besides."""
    rare_swing: float
    """The noise allows for one more trial that parts two choices by this much, yet was not seen."""

    def __init__(self, side: int, seed: int, game_id: int) -> None:
        self.side = side
        self.spans = [Span(0, None)]
        self.won: bool | None = None
        """None if the game is unfinished."""
        self.prompter = Prompter()
        self.luck_key = run_key(-2 - (seed << 64) - game_id)
        """Each game has its own, so that the errors in their luck cancel."""

    @abstractmethod
    def worth(self, span: Span, stage: Stage, choice: Choice, sample: int, long: bool) -> float:
        """One trial of a choice. It may depend on nothing that the side could not know."""

    @abstractmethod
    def outlook(self, span: Span, stage: Stage, choice: Choice, sample: int) -> float:
        """One trial of the next span's `arrival`, with the luck to come drawn as it truly is."""

    @abstractmethod
    def arrival(self, span: Span, samples: int) -> float:
        """The chance at the start of a span."""

    @abstractmethod
    def completed(self, span: Span, stage: Stage, start: Choice, policy: str) -> Choice:
        """The choice that one of `yardsticks` makes of these first answers, which may be none."""

    @abstractmethod
    def words(self, span: Span, stage: Stage, choice: Choice) -> str:
        """The play as a move, had this choice been made in it."""

    def rivals(self, span: Span, stage: Stage, most: int) -> Iterable[Choice]:
        """Choices that are worth a trial. Each departs from the one made at one question."""
        self.completed(span, stage, stage.choice, self.yardsticks[-1])
        starts = [
            (*stage.choice[:at], (question, other))
            for at, options in enumerate(self.prompter.offered[: len(stage.choice)])
            for question, answer in [stage.choice[at]]
            for other in options
            if other != answer and self.varies(stage, at)
        ]
        for start in Random(span.play).sample(starts, min(most, len(starts))):
            yield self.completed(span, stage, start, self.yardsticks[-1])

    def varies(self, stage: Stage, at: int) -> bool:
        """Whether `rivals` should try other answers to this question of a stage."""
        return True
