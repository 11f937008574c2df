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

from labsim.analysis.precision import next_look
from labsim.analysis.scores import scores
from labsim.core.game import Tuning
from labsim.core.tables import DRAW
from labsim.runs.execute.runner import play_matchups
from labsim.runs.execute.workers import Workers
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
    game = matchup.game
    player = built_in_player(
        game, side, "trial", game.policy(side, "heuristic", {"weights": {section: weights}})
    )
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
    """What a weights file holds: `labsim.Heuristic(weights)` plays it."""
    gains: pl.DataFrame
    """For each matchup, the trained side's win rate before and after, on games it never saw."""
    notice: str | None = None
    """The line that says so, if these are games of a reconstruction."""

    def _repr_html_(self) -> str:
        notice = f"<p>{html.escape(self.notice)}</p>" if self.notice else ""
        return notice + self.gains._repr_html_()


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
