"""What each play of a game gave away, and its luck. docs/reference/review.md has the method."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from statistics import fmean
from typing import Literal

from labsim.analysis.weighing import FEWEST_SAMPLES, MISTAKE, Gap, Weighing, matters
from labsim.core.reenactment import Choice, Reenactment, Span, Stage
from labsim.runs.progress import progress_bar

BLUNDER = 0.10
FALSE_ALARM = 0.05
"""The chance that noise alone marks any play of a game."""
FEWEST_STAGES = 10
"""A shorter game gets no more trials for each stage than one of this length."""
FEWEST_SUSPECTS = 5
"""Likewise, for the closer looks."""
LUCK = 0.12
"""The samples of each estimate of luck, as a share of a stage's trials."""


@dataclass
class Judged:
    """One play. Chances and their differences are shares."""

    play: int
    turn: int
    move: str
    best: str
    chance: float
    """Before the play, with the best move."""
    loss: Gap
    """Below 0 if the move did better than its rival on the trials that measured them."""
    others: dict[str, float]
    """The same for the choices of each built-in policy in its place."""
    verdict: Literal["forced", "best", "fine", "unclear", "mistake", "blunder"]
    luck: float | None


def review_plays(
    game: Reenactment, effort: float, progress: bool = False
) -> tuple[float | None, list[Judged]]:
    """The luck before the side's first play, and each of its plays."""
    spans = {number: span for number, span in enumerate(game.spans) if span.move}
    stages = {n: [stage for stage in span.stages if stage.judged] for n, span in spans.items()}
    trials = effort * game.rollouts / max(sum(map(len, stages.values())), FEWEST_STAGES)
    samples = max(FEWEST_SAMPLES, round(LUCK * trials))
    weighed, luck = {}, {}
    with progress_bar(len(spans), shown=progress, unit="moves") as advance:
        for number, span in spans.items():
            weighed[number] = [Weighing(game, span, stage, trials) for stage in stages[number]]
            luck[number] = luck_of(game, number, samples)
            advance(1)

    suspects = [each for weighings in weighed.values() for each in weighings if each.suspects]
    shares = max(sum(each.cost_of_closer_look() for each in suspects), 2 * FEWEST_SUSPECTS)
    with progress_bar(len(suspects), shown=progress, unit="closer looks") as advance:
        for each in suspects:
            each.look_closer(effort * game.long_rollouts / shares)
            advance(1)
    plays = sum(map(bool, stages.values()))
    judged = [_judged(game, span, weighed[n], plays, luck[n]) for n, span in spans.items()]
    return luck_of(game, 0, samples), judged


def _judged(
    game: Reenactment, span: Span, stages: Sequence[Weighing], plays: int, luck: float | None
) -> Judged:
    """A play's loss is the sum of its stages'. `plays` is how many the game could have marked."""
    loss = reduce(Gap.plus, (stage.loss for stage in stages), Gap())
    others = {
        name: sum(stage.gaps[stage.theirs[name]].size for stage in stages)
        for name in game.yardsticks
    }
    chance = stages[0].chance if stages else game.arrival(span, FEWEST_SAMPLES)
    play = Judged(span.play, span.turn, span.move, span.move, chance, loss, others, "forced", luck)
    if loss.size <= 0:
        play.verdict = "best" if stages else "forced"
        return play
    worst = max(stages, key=lambda stage: stage.loss.size)
    play.best = game.words(span, worst.stage, worst.best)
    if loss.size <= loss.margin(FALSE_ALARM / plays):  # Bonferroni
        play.verdict = "unclear" if loss.size >= MISTAKE else "fine"
    elif matters(loss.size, worst.chance, worst.sure) and worst.suspects:
        play.verdict = "blunder" if loss.size >= BLUNDER else "mistake"
    else:
        play.verdict = "fine"
    return play


def luck_of(game: Reenactment, number: int, samples: int) -> float | None:
    """Over a span's stages, the chance after the luck that came, less its mean over fresh luck.

    Each term ends at the next choice of either side, so no player's skill is taken for luck.
    """
    span, later = game.spans[number], game.spans[number + 1 : number + 2]

    def mean(stage: Stage, choice: Choice) -> float:
        return fmean(game.outlook(span, stage, choice, sample) for sample in range(samples))

    def after(stage: Stage | None) -> float:
        if stage:
            return mean(stage, ())
        if later:
            return game.arrival(later[0], samples)
        return mean(Stage(len(span.answers)), ()) if game.won is None else game.won

    if span.broken:
        return None
    return sum(
        after(then) - mean(stage, stage.choice)
        for stage, then in zip(span.stages, [*span.stages[1:], None], strict=False)
        if stage.lucky or not (then or later)
    )
