"""`labsim.train`: checking its arguments, and running the training."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

import polars as pl

from labsim.api.network_training import train_networks
from labsim.core.game import Absent, Tuning
from labsim.core.networks import names_networks
from labsim.errors import BadInput
from labsim.learning.weight_training import (
    Schedule,
    Training,
    fit_weights,
    games_to_test,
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
from labsim.runs.plan.planner import plan
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Matchup, Study
from labsim.runs.progress import notify, progress_bar
from labsim.wording import series

CANDIDATE_GAMES = 400
GENERATIONS, POPULATION, STEP = 30, 24, 0.7
TEST_GAMES = 5000


@takes_options
def train(
    scenarios: Scenarios = None,
    *,
    out: PathLike | None = None,
    side: str | None = None,
    test_games: int | str | None = None,
    from_scratch: bool = False,
    generations: int | None = None,
    population: int | None = None,
    step: float | None = None,
    minutes: float | None = None,
    rounds: int | None = None,
    positions: int | str | None = None,
    patience: int | None = None,
    rate: float | None = None,
    final_rate: float | None = None,
    trace: float | None = None,
    variations: bool = False,
    **options: Unpack[Options],
) -> Training:
    """Fit a policy to some matchups, and measure the gain on games that training never saw.

    If `out` ends in `.npz`, it fits the networks of Labyrinth's `expert`, and the same call goes on
    after a kill. Otherwise it fits the weights of `heuristic` with CMA-ES.

    Args:
        scenarios: As for `simulate`. They must all use the same section of the file.
        out: The networks or weights file to write. An existing one keeps its other sections.
        side: The side to train, by default the US; for networks also `both`. Its policy is where
            training starts.
        test_games: The games of each matchup on which the gain is measured, if no `precision` is
            set: 5,000 for weights, and for networks at most that many in all.
        from_scratch: Start untrained.
        generations: For weights: the rounds of the search, by default 30.
        population: For weights: the candidates in each, from 4 to 1,000; by default 24.
        step: For weights: how far the first candidates lie from the start, up to 10; 0.7 is usual.
        minutes: For networks: the time allowed, tests included; 3 unless `rounds` is given.
        rounds: For networks: the most rounds, up to 500.
        positions: For networks: those that a round learns from, for each side.
        patience: For networks: the rounds without a point's gain that cut the rate; by default 1.
        rate: For networks: the first learning rate, up to 0.01.
        final_rate: For networks: the last.
        trace: For networks: the lambda of TD(lambda), from 0 to 1.
        variations: For networks: learn from randomly changed games; `scenarios` only test.
        **options: The shared `Options`. `games` are those of each candidate for weights, by default
            400, and those of each round's test for networks.

    Returns:
        What it gains in each matchup, and the weights or the rounds' tests.

    Example:
        >>> _ = labsim.train(out="us.toml", generations=1, population=4, games=2, test_games=2)
        >>> labsim.check("us.toml")
        'valid weights for us in Labyrinth: The War on Terror'
        >>> labsim.train(out="us.npz", rounds=1, positions=50, games=2, test_games=2).rounds.height
        2
    """
    shared: dict[str, Any] = {"side": side, "test_games": test_games, "from_scratch": from_scratch}
    shared |= {"games": options.pop("games", None)}
    for_weights = {"generations": generations, "population": population, "step": step}
    for_networks = {"minutes": minutes, "rounds": rounds, "positions": positions}
    for_networks |= {"patience": patience, "rate": rate, "final_rate": final_rate, "trace": trace}
    for_networks |= {"variations": variations or None}
    asked = request(scenarios, **options)
    path = None if out is None else Path(os.path.expanduser(out))
    if path is not None and names_networks(path):
        _refuse(for_weights, "the heuristic's weights (out NAME.toml); minutes bounds this one")
        return train_networks(asked, path, shared | for_networks, options)
    _refuse(
        for_networks,
        "the networks of Labyrinth's expert (out NAME.npz); generations bounds this one",
    )
    return _train_weights(asked, path, shared | for_weights, options)


def _refuse(settings: Mapping[str, Any], what: str) -> None:
    if given := [key for key, value in settings.items() if value is not None]:
        raise BadInput(f"{series(given, 8)}: only for a training of {what}")


def _train_weights(
    asked: Request, path: Path | None, settings: Mapping[str, Any], options: Options
) -> Training:
    def given(key: str, default: float) -> Any:
        return default if settings[key] is None else settings[key]

    study, progress = plan_unlogged("train", asked), shows_progress(options)
    game = study.game
    side = side_named(game, settings["side"] or game.sides[0])
    check_deciding(game, side, f"training {side}")
    study = _with_heuristics(study, asked, side)
    matchups, step = study.matchups, given("step", STEP)
    if not 0 < float(step) <= 10:
        raise BadInput(f"step: {step!r} is not a number above 0 and up to 10")
    schedule = Schedule(
        whole_number("generations", given("generations", GENERATIONS), 1, 100_000),
        whole_number("population", given("population", POPULATION), 4, 1000),
        whole_number("games", given("games", CANDIDATE_GAMES), 1, MAX_TRIALS),
        float(step),
    )
    tests = games_to_test(study, settings["test_games"], TEST_GAMES)
    tuning = _tuning(matchups, side, settings["from_scratch"])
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


def _with_heuristics(study: Study, asked: Request, side: str) -> Study:
    """By default weights start from `heuristic`, and meet it in place of a learned player."""
    game, policies = study.game, dict(asked.policies)
    learned = None if isinstance(game.learning, Absent) else game.learning.policy
    if "heuristic" in game.policy_names(side) and not policies.get(side):
        policies[side] = ["heuristic"]
        study = plan(dataclasses.replace(asked, policies=policies))
    for other in game.sides:
        if not policies.get(other) and learned in study.players(other):
            policies[other] = ["heuristic"]
            study = plan(dataclasses.replace(asked, policies=policies))
    return study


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
