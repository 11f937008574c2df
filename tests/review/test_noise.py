"""A review of a made-up game, in which the true losses are known."""

from random import Random
from statistics import fmean

import pytest

from labsim.analysis.play_review import review_plays
from labsim.core.reenactment import Reenactment, Span
from tests.review.support import MARKS


class Lottery(Reenactment):
    """In each play, answer n is worth `worths[n]`, give or take its own noise. The side gave 0."""

    yardsticks = ("weak", "strong")
    rollouts, long_rollouts, rare_swing = 6000, 3000, 0.25

    def __init__(self, worths, seed=0, plays=20, noise=0.25, flattery=0.0):
        super().__init__(0, 0, 0)
        self.worths, self.rng, self.noise, self.flattery = worths, Random(seed), noise, flattery
        for play in range(1, plays + 1):
            self.spans.append(Span(play, None, move="0"))
            self.spans[-1].add(0, 0, 0, True)
        for span in self.spans:
            span.broken = True

    def worth(self, span, stage, choice, sample, long):
        ((_, answer),) = choice
        error = self.flattery * (answer == 2 and not long)
        return self.worths[answer] + error + self.noise * (2 * self.rng.random() - 1)

    def completed(self, span, stage, start, policy):
        self.prompter.offered = [range(len(self.worths))]
        return start or ((0, 1 + self.yardsticks.index(policy)),)

    def words(self, span, stage, choice):
        return str(choice[0][1])

    outlook = arrival = None


def test_equal_moves_are_hardly_ever_marked_and_lose_nothing_on_average():
    games = [review_plays(Lottery([0.5] * 7, seed), 1)[1] for seed in range(20)]
    assert sum(any(play.verdict in MARKS for play in plays) for plays in games) <= 2
    losses = [play.loss.size for plays in games for play in plays]
    assert max(losses) > 0.03
    assert abs(fmean(losses)) < 0.01  # The best of seven on one sample would lead by 0.04.


@pytest.mark.parametrize(
    ("made", "best", "verdict"),
    [
        (0.35, 0.5, "blunder"),
        (0.45, 0.5, "mistake"),
        (0.48, 0.5, "fine"),
        (0.01, 0.025, "mistake"),
        (0.975, 0.99, "mistake"),
        (0.999, 1, "mistake"),
        (0.5, 0.45, "best"),
    ],
)
def test_the_verdict_follows_the_loss(made, best, verdict):
    (play,) = review_plays(Lottery([made, 0, best], plays=1, noise=0), 1)[1]
    assert (play.verdict, play.best) == (verdict, "0" if made > best else "2")
    assert play.chance == pytest.approx(max(made, best))
    assert play.loss.size == pytest.approx(max(best - made, 0))
    assert play.others == pytest.approx({"weak": max(made, best), "strong": max(made - best, 0)})


def test_a_large_loss_within_its_noise_is_not_marked():
    plays = review_plays(Lottery([0.45, 0.5, 0.5], noise=0.5), 0.1)[1]
    assert "unclear" in {play.verdict for play in plays}
    assert not [play for play in plays if play.verdict in MARKS]


def test_a_loss_that_only_short_trials_show_is_not_marked():
    plays = review_plays(Lottery([0.5, 0.5, 0.5], noise=0, flattery=0.4), 1)[1]
    assert {play.verdict for play in plays} == {"best"}
