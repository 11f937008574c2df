"""Fitting a policy's weights by simulation, with CMA-ES."""

from __future__ import annotations

import dataclasses
import html
import itertools
import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from labsim.analysis.precision import first_look, next_look
from labsim.analysis.scores import scores
from labsim.core.game import Tuning
from labsim.core.policy import BuiltIn, Policy
from labsim.core.tables import DRAW
from labsim.errors import BadInput
from labsim.runs.execute.runner import play_matchups
from labsim.runs.execute.workers import Workers
from labsim.runs.limits import MAX_TRIALS, whole_number
from labsim.runs.optional_parts import has_draws
from labsim.runs.plan.study import Matchup, Study
from labsim.runs.policies.loading import built_in_player
from labsim.stats.paired import Pairs

FIRST_TRAINING_ID = 10**12
"""Beyond the game ids of any study, so that no run is ever played on luck that training saw."""
MATCHUPS_A_GENERATION = 3
LEAD_SHARE = 0.35
"""How much the final standing counts beside the result itself."""


@dataclass(frozen=True)
class Schedule:
    generations: int
    population: int
    games: int
    """For each candidate in each generation, shared out among its matchups."""
    step: float
    """What each feature's own step is multiplied by."""

    def games_in_each(self, matchups: int) -> int:
        return math.ceil(self.games / min(matchups, MATCHUPS_A_GENERATION))

    def total_games(self, matchups: int) -> int:
        each = self.games_in_each(matchups) * min(matchups, MATCHUPS_A_GENERATION)
        return self.generations * self.population * each


def with_weights(
    matchup: Matchup, side: str, section: str, weights: Mapping[str, float]
) -> Matchup:
    """Return the matchup with one side played by the heuristic with these weights."""
    policy = matchup.game.policy(side, "heuristic", {"weights": {section: weights}})
    return with_policy(matchup, side, policy)


def with_policy(matchup: Matchup, side: str, policy: Policy) -> Matchup:
    """Return the matchup with one side played by a built-in policy, under that policy's name."""
    game = matchup.game
    assert isinstance(policy, BuiltIn)
    player = built_in_player(game, side, policy.name, policy)
    players = [player if s == side else p for s, p in zip(game.sides, matchup.players, strict=True)]
    return dataclasses.replace(matchup, players=tuple(players))


def fit_weights(
    workers: Workers,
    matchups: Sequence[Matchup],
    side: str,
    tuning: Tuning,
    schedule: Schedule,
    *,
    seed: int,
    advance: Callable[[int], None],
) -> dict[str, float]:
    """Return the best weights found. Candidates share their games, and each generation has new.

    Noise keeps the optimiser's mean wandering round the best weights, so the result is its average
    over the last third of the generations.
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about plotting, which is not used
        import cma

    game, names = matchups[0].game, list(tuning.weights)
    start = np.array([tuning.weights[name] for name in names])
    steps = np.array([tuning.steps[name] for name in names])

    def weights_at(point: np.ndarray) -> dict[str, float]:
        return {
            name: round(float(w), 3) for name, w in zip(names, start + point * steps, strict=True)
        }

    generator = np.random.default_rng(seed)
    optimiser = cma.CMAEvolutionStrategy(
        np.zeros(len(names)),
        schedule.step,
        {
            "popsize": schedule.population,
            "CMA_diagonal": True,
            "randn": lambda *shape: generator.standard_normal(shape),
            "seed": np.nan,
            "verbose": -9,
        },
    )
    rotation = itertools.cycle([matchups[i] for i in generator.permutation(len(matchups))])
    games = schedule.games_in_each(len(matchups))
    sign = 1 if side == game.sides[0] else -1
    means = []
    for generation in range(schedule.generations):
        due = list(itertools.islice(rotation, min(len(matchups), MATCHUPS_A_GENERATION)))
        points = optimiser.ask()
        trials = [with_weights(m, side, tuning.section, weights_at(p)) for p in points for m in due]
        first = FIRST_TRAINING_ID + generation * games
        played = play_matchups(
            workers, trials, range(first, first + games), seed=seed, advance=advance
        )
        merits = [
            float(scores(table.lazy(), side).mean())
            + sign * LEAD_SHARE * float(np.mean(game.lead(table.to_dict())))
            for table in (tables["games"] for tables in played)
        ]
        optimiser.tell(points, list(-np.reshape(merits, (len(points), len(due))).mean(axis=1)))
        means.append(np.array(optimiser.mean))
    return weights_at(np.mean(means[-math.ceil(len(means) / 3) :], axis=0))


@dataclass(frozen=True)
class Training:
    """The result of `labsim.train`.

    Example:
        >>> training = labsim.train(generations=1, population=4, games=2, test_games=2)
        >>> trained = labsim.Heuristic(training.weights)
    """

    weights: dict[str, dict[str, float]]
    """What a weights file holds: `labsim.Heuristic(weights)` plays it. Empty for networks."""
    gains: pl.DataFrame
    """For each matchup, the trained side's win rate before and after, on games it never saw."""
    notice: str | None = None
    """The line that says so, if these are games of a reconstruction."""
    rounds: pl.DataFrame | None = None
    """For networks: the test of the starting player, and of each round."""

    @property
    def verdict(self) -> str:
        """A sentence on whether the gain is more than luck.

        Example:
            >>> labsim.train(generations=1, population=4, games=2, test_games=2).verdict
            'No gain is shown: the interval includes 0.'
        """
        rows = len(self.gains)
        better, worse = (self.gains["ci_low"] > 0).sum(), (self.gains["ci_high"] < 0).sum()
        if not better and not worse:
            return f"No gain is shown: {'the' if rows == 1 else 'every'} interval includes 0."
        if rows in (better, worse):
            return f"It plays {'better' if better else 'worse'} than the player it started from."
        return (
            f"A gain shows in {better} of the {rows} rows, and a loss in {worse}. By luck "
            "alone, 1 in 40 would show each."
        )

    def _repr_html_(self) -> str:
        notice = f"<p>{html.escape(self.notice)}</p>" if self.notice else ""
        return f"{notice}{self.gains._repr_html_()}<p>{self.verdict}</p>"


def games_to_test(study: Study, test_games: int | str | None, default: int) -> int:
    """How many games of each matchup `measure_gain` begins with."""
    if test_games is None:
        return first_look(study.precision) if study.precision else default
    if study.precision:
        raise BadInput("precision: takes the place of test_games; give one of the two")
    return whole_number("test_games", test_games, 1, MAX_TRIALS)


def measure_gain(
    workers: Workers,
    pair: Sequence[Matchup],
    side: str,
    study: Study,
    games: int,
    advance: Callable[[int], None],
) -> dict[str, Any]:
    """Compare two matchups, before and after training, over `games` or to the study's precision."""
    before, after = pl.Series(dtype=pl.String), pl.Series(dtype=pl.String)
    while len(before) < games:
        ids = range(len(before), games)
        played = play_matchups(workers, pair, ids, seed=study.seed, advance=advance)
        for winners, tables in zip((before, after), played, strict=True):
            winners.append(tables["games"]["winner"])
        pairs = Pairs.of((before == side).to_numpy(), (after == side).to_numpy())
        low, high = pairs.interval()
        if study.precision:
            games = next_look(games, (low, high), study.precision)
    gain: dict[str, Any] = {"games": games, "before": (before == side).mean()}
    gain |= {"after": (after == side).mean(), "gain": pairs.difference}
    gain |= {"ci_low": low, "ci_high": high}
    if has_draws(study.game.endings):
        gain |= {"draws_before": (before == DRAW).mean(), "draws_after": (after == DRAW).mean()}
    return gain
