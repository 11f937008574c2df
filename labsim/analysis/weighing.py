"""Weighing one choice of a game against its rivals, all on the same imagined deals and dice."""

from __future__ import annotations

import math
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from labsim.core.reenactment import Choice, Reenactment, Span, Stage

MISTAKE = 0.03
SMALLEST_MISTAKE, SMALLEST_MISSED_WIN = 0.005, 0.0005
SUSPECT = 1.5
"""A loss that would matter if it were so many times larger gets a closer look."""
CLEAR = 1.5
"""By how many standard errors a rival must lead the strongest policy's choice to replace it."""
TO_CHOOSE, TO_MEASURE = 0.5, 0.12
"""Shares of a stage's trials: for all the rivals, and for each choice that is then measured."""
FOR_A_POLICY = 0.25
"""A policy's choice enters only a mean, so it gets this share of a closer look."""
FEWEST_SAMPLES = 4
TRIALS_FOR_A_RIVAL, FEWEST_RIVALS, MOST_RIVALS = 25, 1, 16
CHOOSING, MEASURING, CLOSER = PURPOSES = range(3)


def matters(loss: float, chance: float, sure: bool) -> bool:
    """A small loss does if it halves the chance to win, doubles that to lose, or misses a win."""
    halving = max(min(chance / 2, 1 - chance), SMALLEST_MISTAKE)
    return loss >= (SMALLEST_MISSED_WIN if sure else min(MISTAKE, halving))


class Gap(NamedTuple):
    """A difference of two chances, as it was measured."""

    size: float = 0.0
    variance: float = 0.0
    samples: float = math.inf

    def plus(self, other: Gap) -> Gap:
        samples = min(self.samples, other.samples)
        return Gap(self.size + other.size, self.variance + other.variance, samples)

    def margin(self, tail: float) -> float:
        return float(stdtrit(self.samples - 1, 1 - tail)) * math.sqrt(self.variance)


class Weighing:
    """The best choice that `trials` find in a stage, and how far others are behind it.

    Each purpose has samples of its own, or the luck that picked a choice would flatter it.
    """

    def __init__(self, game: Reenactment, span: Span, stage: Stage, trials: float) -> None:
        self.game, self.span, self.stage = game, span, stage
        self._results: dict[tuple[Choice, int], list[float]] = {}
        self.theirs = {name: game.completed(span, stage, (), name) for name in game.yardsticks}
        measured = dict.fromkeys([stage.choice, *self.theirs.values()])
        most = min(max(FEWEST_RIVALS, round(trials / TRIALS_FOR_A_RIVAL)), MOST_RIVALS)
        self.best = self._choose([*measured, *game.rivals(span, stage, most)], TO_CHOOSE * trials)
        self.gaps: dict[Choice, Gap] = {}
        self._measure(dict.fromkeys(measured, TO_MEASURE * trials), MEASURING)
        self.suspects = [
            choice
            for choice, gap in self.gaps.items()
            if matters(SUSPECT * gap.size, self.chance, self.sure)
        ]

    @property
    def loss(self) -> Gap:
        return self.gaps[self.stage.choice]

    def cost_of_closer_look(self) -> float:
        shares = [self._share(choice) for choice in self.suspects]
        return max(shares) + sum(shares)

    def look_closer(self, samples: float) -> None:
        """Measure the suspects afresh, by longer trials, in which the judge's errors count less."""
        self._measure({each: samples * self._share(each) for each in self.suspects}, CLOSER)

    def _share(self, choice: Choice) -> float:
        return 1 if choice == self.stage.choice else FOR_A_POLICY

    def _choose(self, rivals: Iterable[Choice], budget: float) -> Choice:
        """Sequential halving leaves one rival, which must then beat the usual choice clearly."""
        usual = self.theirs[self.game.yardsticks[-1]]
        left = [choice for choice in dict.fromkeys(rivals) if choice and choice != usual]
        if not left:
            return usual
        rounds, samples = 1 + (len(left) - 1).bit_length(), 0
        for _ in range(rounds):
            samples += max(2, round(budget / rounds / (len(left) + 1)))
            means = {choice: fmean(self._trials(choice, CHOOSING, samples)) for choice in left}
            left = sorted(left, key=means.__getitem__, reverse=True)[: (len(left) + 1) // 2]
        rival, own = (self._trials(each, CHOOSING, samples) for each in (left[0], usual))
        gaps = np.subtract(rival, own)
        return left[0] if gaps.mean() > CLEAR * gaps.std(ddof=1) / math.sqrt(samples) else usual

    def _measure(self, wanted: dict[Choice, float], purpose: int) -> None:
        for choice, share in wanted.items():
            samples = max(FEWEST_SAMPLES, round(share))
            best, own = (self._trials(each, purpose, samples) for each in (self.best, choice))
            sure, gaps = set(best) == {1}, np.subtract(best, own)
            variance = gaps.var(ddof=1) + (0 if sure else self.game.rare_swing**2 / samples)
            gap = Gap(float(gaps.mean()), float(variance) / samples, samples)
            self.gaps[choice] = Gap() if choice == self.best else gap
            if choice == self.stage.choice:
                self.sure = sure
                """Whether the best choice won every trial outright."""
                self.chance = min(max(fmean(best), fmean(own), 0), 1)

    def _trials(self, choice: Choice, purpose: int, samples: int) -> list[float]:
        results = self._results.setdefault((choice, purpose), [])
        for number in range(len(results), samples):
            sample, long = number * len(PURPOSES) + purpose, purpose == CLOSER
            results.append(self.game.worth(self.span, self.stage, choice, sample, long))
        return results[:samples]
