"""`labsim.train`: checking its arguments, and running the training."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

import polars as pl

from labsim.analysis.precision import first_look
from labsim.core.game import Tuning
from labsim.errors import BadInput
from labsim.learning.weight_training import (
    Schedule,
    Training,
    fit_weights,
    measure_gain,
    with_weights,
)
from labsim.learning.weights_file import check_writable, write_weights
from labsim.runs.arguments import (
    Options,
    PathLike,
    Scenarios,
    plan_unlogged,
    request,
    shows_progress,
    takes_options,
    workers_for,
)
from labsim.runs.execute.policy_repeat_check import check_policies
from labsim.runs.limits import MAX_TRIALS, whole_number
from labsim.runs.optional_parts import RECONSTRUCTION, check_deciding, shared_notice, side_named
from labsim.runs.plan.default_games import SLOW_PLAYER
from labsim.runs.plan.planner import plan
from labsim.runs.plan.study import Matchup
from labsim.runs.progress import notify, progress_bar

CANDIDATE_GAMES = 400
TEST_GAMES = 5000


@takes_options
def train(
    scenarios: Scenarios = None,
    *,
    out: PathLike | None = None,
    side: str | None = None,
    generations: int = 30,
    population: int = 24,
    test_games: int | str | None = None,
    step: float = 0.7,
    from_scratch: bool = False,
    **options: Unpack[Options],
) -> Training:
    """Fit one side's heuristic weights to some matchups with CMA-ES, and measure the gain.

    Args:
        scenarios: As for `simulate`. They must all use the same section of the weights.
        out: The weights file to write. An existing one keeps its other sections and its comments.
        side: The side to train; by default the US. Its policy is where training starts.
        generations: The rounds of the search.
        population: The candidates in each generation, from 4 to 1,000.
        test_games: The unseen games on which the gain is measured: 5,000 if no `precision` is set.
        step: How far the first candidates lie from the start, as a factor up to 10.
        from_scratch: Start from untrained weights.
        **options: The shared `Options`; 400 `games` for each candidate by default.

    Returns:
        The weights, and what they gain in each matchup.

    Example:
        >>> _ = labsim.train(out="us.toml", generations=1, population=4, games=2, test_games=2)
        >>> labsim.check("us.toml")
        'valid weights for us in Labyrinth: The War on Terror'
    """
    games, progress = options.pop("games", None), shows_progress(options)
    asked = request(scenarios, **options)
    study = plan_unlogged("train", asked)
    game, matchups = study.game, study.matchups
    side = side_named(game, side or game.sides[0])
    check_deciding(game, side, f"training {side}")
    # Weights start from `heuristic`, and by default meet it: `expert` would take far longer.
    heuristics = {
        each: ["heuristic"]
        for each, player in zip(game.sides, matchups[0].players, strict=True)
        if (each == side or player.name == SLOW_PLAYER) and not asked.policies.get(each)
        if "heuristic" in game.policy_names(each)
    }
    if heuristics:
        policies = {**asked.policies, **heuristics}
        matchups = plan(dataclasses.replace(asked, policies=policies)).matchups
    if not 0 < float(step) <= 10:
        raise BadInput(f"step: {step!r} is not a number above 0 and up to 10")
    schedule = Schedule(
        whole_number("generations", generations, 1, 100_000),
        whole_number("population", population, 4, 1000),
        whole_number("games", CANDIDATE_GAMES if games is None else games, 1, MAX_TRIALS),
        float(step),
    )
    if test_games is not None:
        if study.precision:
            raise BadInput("precision: takes the place of test_games; give one of the two")
        tests = whole_number("test_games", test_games, 1, MAX_TRIALS)
    else:
        tests = first_look(study.precision) if study.precision else TEST_GAMES
    tuning = _tuning(matchups, side, from_scratch)
    path = None if out is None else Path(os.path.expanduser(out))
    if path is not None:
        check_writable(game, side, path)

    total = schedule.total_games(len(matchups)) + 2 * len(matchups) * tests
    pool = workers_for(options)
    if progress:
        notify(f"Training {len(tuning.weights)} weights of [{tuning.section}] in {total:,} games")
    with pool as workers, progress_bar(total, shown=progress) as advance:
        check_policies(study, workers, paired=True)
        weights = fit_weights(
            workers, matchups, side, tuning, schedule, seed=study.seed, advance=advance
        )
        if path is not None:
            check_writable(game, side, path)  # It may have been edited meanwhile.
            write_weights(path, tuning, weights)
        rows = []
        for matchup in matchups:
            pair = [
                with_weights(matchup, side, tuning.section, w) for w in (tuning.weights, weights)
            ]
            gain = measure_gain(workers, pair, side, study, tests, advance)
            rows.append({**matchup.columns, "side": side, **gain})
    if notice := shared_notice(matchup.notice for matchup in matchups):
        rows = [row | {RECONSTRUCTION: True} for row in rows]
    return Training({tuning.section: weights}, pl.DataFrame(rows), notice)


def _tuning(matchups: Sequence[Matchup], side: str, from_scratch: bool) -> Tuning:
    game = matchups[0].game
    tunings = [
        game.tuning(side, m.scenario, m.players[game.sides.index(side)].policy) for m in matchups
    ]
    if len(sections := dict.fromkeys(f"[{tuning.section}]" for tuning in tunings)) > 1:
        raise BadInput(
            f"train fits one set of weights, but these matchups play by {' and '.join(sections)}; "
            "train each apart"
        )
    if any(tuning != tunings[0] for tuning in tunings):
        raise BadInput(f"train fits one set of weights: give one {side} policy")
    tuning = tunings[0]
    return dataclasses.replace(tuning, weights=tuning.untrained) if from_scratch else tuning
