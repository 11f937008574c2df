"""`labsim.train` with a `.npz` file for `out`: checking its arguments, and running the training."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from labsim._version import VERSION
from labsim.core.game import Learning
from labsim.core.networks import Networks
from labsim.core.policy import BuiltIn
from labsim.errors import BadInput
from labsim.input.problems import quoted
from labsim.input.spelling import number_in, word
from labsim.learning import schedule as usual
from labsim.learning.checkpoints import open_checkpoint
from labsim.learning.network_fitting import random_network
from labsim.learning.network_training import Course, Trainer
from labsim.learning.networks_file import add_networks, networks_to_keep
from labsim.learning.schedule import Schedule
from labsim.learning.weight_training import Training, games_to_test, measure_gain
from labsim.runs.arguments import Options, plan_unlogged, shows_progress, workers_for
from labsim.runs.execute.policy_repeat_check import check_policies
from labsim.runs.limits import MAX_GAMES, MAX_TRIALS, whole_number
from labsim.runs.optional_parts import check_deciding, needed, side_named
from labsim.runs.plan.changes import as_typed
from labsim.runs.plan.planner import plan
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Matchup
from labsim.runs.progress import notify, progress_bar
from labsim.wording import count, series, shortened

FEWEST_GAMES = 100
"""Of each matchup in the last test, by default."""


def train_networks(
    asked: Request, path: Path, settings: Mapping[str, Any], options: Options
) -> Training:
    """`settings` are `train`'s own keywords, and `games`."""
    game, progress = plan_unlogged("train", asked).game, shows_progress(options)
    learning = needed(game.learning, game, "training a .npz file")
    named = settings["side"] or game.sides[0]
    sides = game.sides if word(named) == "both" else (side_named(game, named),)
    for side in sides:
        check_deciding(game, side, f"training {side}")
    policies = {side: asked.policies.get(side) or [learning.policy] for side in sides}
    study = plan(dataclasses.replace(asked, policies={**asked.policies, **policies}))
    matchups, seats = study.matchups, study.matchups[0].seats
    start = _start(learning, matchups, sides, study.seed if settings["from_scratch"] else None)
    schedule = _schedule(settings, seats)
    share = math.ceil(_in_time(usual.TEST_GAMES[seats], schedule.minutes) / len(matchups))
    tests = games_to_test(study, settings["test_games"], max(share, FEWEST_GAMES))
    networks_to_keep(learning.design, path)
    course = Course(matchups, sides, start, bool(settings["variations"]), schedule, study.seed)

    total, rows = 2 * tests * len(matchups) * len(sides), []
    with workers_for(options) as workers, open_checkpoint(path, course.plain()) as checkpoint:
        check_policies(study, workers, paired=True)
        if progress:
            limit = f"{schedule.minutes:g} min" if schedule.minutes else f"{schedule.rounds} rounds"
            notify(f"Training {series(f'[{name}]' for name in start.sections)} for up to {limit}")
        trainer = Trainer(course, workers, checkpoint, progress=progress)
        trained, standing = trainer.run(total), trainer.standing
        if progress:
            notify(f"Stopped, since {standing.ending}. Measuring the gain in {total:,} games")
        with progress_bar(total, shown=progress) as advance:
            for matchup in matchups:
                before = course.played_by(matchup, dict.fromkeys(sides, start))
                for side in sides:
                    pair = [before, course.played_by(before, {side: trained})]
                    gain = measure_gain(workers, pair, side, study, tests, advance)
                    rows.append({**matchup.columns, "side": side, **gain})
        origin = "scratch" if settings["from_scratch"] else ""
        about = {
            learning.section(side, matchups[0].scenario): _about(
                course, asked, origin or matchups[0].columns[side], standing.rounds
            )
            for side in sides
        }
        add_networks(learning.design, path, dataclasses.replace(trained, about=about))
    return Training({}, pl.DataFrame(rows), rounds=pl.DataFrame(standing.rounds))


def _start(
    learning: Learning, matchups: Sequence[Matchup], sides: Sequence[str], scratch_seed: int | None
) -> Networks:
    """The networks to train: those of the sides' policies, or with a seed random ones."""
    game, design, sections = matchups[0].game, learning.design, {}
    for side in sides:
        first, *others = (matchup.players[game.sides.index(side)] for matchup in matchups)
        if first.record.get("built_in") != learning.policy:
            raise BadInput(
                f"{side}: a .npz file is trained from `{learning.policy}` or another .npz file, "
                f"not from {first.name}"
            )
        if not all(map(first.is_same, others)):
            raise BadInput(f"train fits one network for a side: give one {side} policy")
        name, *more = dict.fromkeys(learning.section(side, m.scenario) for m in matchups)
        if more:
            raise BadInput(
                f"train fits one network for a side, but these matchups play by [{name}] and "
                f"[{more[0]}]; train each apart"
            )
        assert isinstance(first.policy, BuiltIn)
        if scratch_seed is None:
            sections[name] = learning.network(first.policy, name)
        elif first.policy.networks:
            raise BadInput(f"from_scratch: leaves no use for {side}'s file; give one of the two")
        else:
            sections[name] = random_network(design.inputs, scratch_seed)
    return Networks(game.id, design.inputs, sections)


def _schedule(settings: Mapping[str, Any], seats: int) -> Schedule:
    def whole(key: str, most: int) -> int | None:
        return None if settings[key] is None else whole_number(key, settings[key], 1, most)

    def real(key: str, default: float, low: float, high: float) -> float:
        number = default if settings[key] is None else number_in(settings[key])
        if number is None or not low <= number <= high:
            given = quoted(settings[key])
            raise BadInput(f"{key}: must be a number from {low:g} to {high:g}, not {given}")
        return number

    rounds = whole("rounds", 500)
    timed = rounds is None or settings["minutes"] is not None
    minutes = real("minutes", usual.MINUTES, 0.001, 100_000) if timed else None
    first, final = usual.RATES_FROM_SCRATCH if settings["from_scratch"] else usual.RATES
    rate = real("rate", first, 1e-7, 0.01)
    return Schedule(
        minutes=minutes,
        rounds=rounds,
        positions=whole("positions", MAX_GAMES) or usual.ROUND_POSITIONS[seats],
        games=whole("games", MAX_TRIALS) or _in_time(usual.ROUND_GAMES[seats], minutes),
        patience=whole("patience", 500) or usual.PATIENCE,
        rate=rate,
        final_rate=real("final_rate", max(rate * final / first, 1e-7), 1e-7, rate),
        trace=real("trace", usual.TRACE, 0, 1),
    )


def _in_time(games: int, minutes: float | None) -> int:
    """A short training has short tests."""
    return math.ceil(games * min(1, (minutes or math.inf) / usual.MINUTES))


def _about(course: Course, asked: Request, origin: str, rounds: list[dict[str, float]]) -> str:
    subject = series(matchup.id for matchup in course.matchups)
    if changes := [f"{key}={as_typed(value)}" for key, value in asked.changes.items()]:
        subject += f" with {series(changes, 12)}"
    if course.variations:
        subject = "random variations of the game"
    positions = sum(row["positions"] for row in rounds)
    done = f"{positions:,} positions in {count(len(rounds) - 1, 'round')}"
    return shortened(f"trained by labsim {VERSION} from {origin} on {subject}: {done}", 2000)
