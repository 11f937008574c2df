"""`bench`: speed, always as a ratio to something measured in the same run."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from functools import partial
from importlib.util import find_spec
from statistics import median
from typing import Any

import polars as pl

from labsim import _loader
from labsim.api.benchmark_full import Row, run_python, slow_rows
from labsim.api.benchmark_stepping import stepping, stepping_hearts
from labsim.core.fast.decision import Decision
from labsim.core.game import Absent, Game
from labsim.core.policy import Option, Policy
from labsim.core.tables import Log
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.runs.cleanup import scratch_folder
from labsim.runs.execute.runner import open_rounds
from labsim.runs.execute.workers import Workers
from labsim.runs.plan.planner import default_scenario, only_matchup, plan
from labsim.runs.plan.request import Request
from labsim.runs.plan.study import Study
from labsim.runs.progress import mention_slow_engine, notify

ROUNDS = 5
SCHEMA = {"what": str, "value": float, "unit": str, "ratio": float, "against": str}

HEARTS = "OpenSpiel hearts, random bots"
HEARTS_STEPPED = "hearts: stepped with its information tensor"
HEARTS_OBSERVED = "the same, through an observer"
LOGGED = "heuristic, --log turns"
PLAYS = "heuristic, --log plays"
UNLOGGED = "heuristic, --log games"
RANDOM = "two-player random, --log games"
PYTHON = "the same, US in plain Python"
INTERPRETED = "heuristic, interpreted"
MEASURE_INTERPRETED = """
from labsim.api.benchmark import ROUNDS, rates, workload
print(rates({{"": workload("turns", {scenario!r}, {policies!r})}}, {seconds} / ROUNDS)[""])
"""


class PlainRandom(Policy):
    """A random policy in plain Python, to measure the cost of calling a user's policy."""

    def choose(self, view: Any, decision: Decision) -> Option:
        option: Option = view.rng.choice(decision.options)
        return option


def bench(*, seconds: float = 3.0, full: bool = False, progress: bool = True) -> pl.DataFrame:
    """Measure labsim's speed on this computer.

    Args:
        seconds: The CPU time for each row, up to 600.
        full: Add the slow rows: start-up, two jobs against one, scale, the report and memory.
        progress: `False` hides what is being measured.

    Returns:
        A row for each measurement, with its `ratio` to another one of the same call.

    Example:
        >>> labsim.bench(seconds=0.01).columns
        ['what', 'value', 'unit', 'ratio', 'against']
    """
    if not 0 < seconds <= 600:
        raise BadInput(f"seconds: expected a number above 0, up to 600, not {seconds}")
    mention_slow_engine()
    say: Callable[[str], None] = notify if progress else lambda message: None
    first, *others = GAMES.values()
    at_random = dict.fromkeys(first.deciding_sides, "random")
    loads = {
        LOGGED: workload("turns", None, _heuristic(first)),
        UNLOGGED: workload("games", None, _heuristic(first)),
        PLAYS: workload("plays", None, _heuristic(first)),
        RANDOM: workload("games", None, at_random),
        PYTHON: workload("games", None, {**at_random, first.sides[0]: PlainRandom()}),
    }
    against = {LOGGED: HEARTS, UNLOGGED: LOGGED, RANDOM: HEARTS, PYTHON: RANDOM}
    against[INTERPRETED] = against[PLAYS] = LOGGED
    interpreted = {INTERPRETED: first}
    for game in others:
        ways = ("--log turns", "--log plays", "interpreted")
        usual, plays, slow = (f"{game.id}: default matchup, {how}" for how in ways)
        loads[usual], interpreted[slow] = workload("turns", default_scenario(game)), game
        loads[plays] = workload("plays", default_scenario(game))
        against[usual], against[plays] = slow, usual
    stepped = {
        f"{game.id}: stepped with an observation": stepping(default_scenario(game))
        for game in GAMES.values()
        if not isinstance(game.stepping, Absent)
    }
    against |= dict.fromkeys([*stepped, HEARTS_OBSERVED], HEARTS_STEPPED)
    if find_spec("pyspiel"):
        loads = {HEARTS: _hearts(), **loads}
        hearts = {HEARTS_STEPPED: stepping_hearts(False), HEARTS_OBSERVED: stepping_hearts(True)}
        stepped = hearts | stepped
    else:
        say("OpenSpiel is not installed, so there is no ratio to hearts: pip install open_spiel")
    say(f"Measuring the {'compiled' if _loader.COMPILED else 'interpreted'} engine")
    rate = rates(loads | stepped, seconds / ROUNDS)
    for what, game in interpreted.items() if _loader.COMPILED else ():
        code = MEASURE_INTERPRETED.format(
            seconds=seconds,
            scenario=default_scenario(game),
            policies=_heuristic(game) if game is first else {},
        )
        rate[what] = float(run_python("-c", code, LABSIM_INTERPRETED="1"))
    rows: list[Row] = []
    for what, value in rate.items():
        other = against.get(what, "")
        ratio = value / rate[other] if other in rate else None
        unit = "steps/CPU s" if what in stepped else "games/CPU s"
        rows.append((what, value, unit, ratio, other if ratio else None))
    if _loader.COMPILED:  # Interpreted, a single game of each matchup would take a minute.
        rows.append(_cost_of_expert(first, seconds))
    if full:
        rows += slow_rows(round(rate[LOGGED] * seconds * 10) + 2, say)
    return pl.DataFrame(rows, schema=SCHEMA, orient="row")


def _heuristic(game: Game) -> dict[str, str]:
    return {game.sides[0]: "heuristic"}


def _cost_of_expert(game: Game, seconds: float) -> Row:
    """CPU time a game over every scenario and difficulty, with no files written."""
    side = game.sides[0]
    studies = {
        name: plan(Request(game.id, {side: name}, "all")) for name in ("expert", "heuristic")
    }
    rate = rates({name: partial(_play, each) for name, each in studies.items()}, seconds / ROUNDS)
    matchups = len(studies["expert"].matchups)
    cost, ratio = 1000 / (matchups * rate["expert"]), rate["heuristic"] / rate["expert"]
    return f"expert, {matchups} solitaire matchups", cost, "CPU ms/game", ratio, "heuristic"


def _play(study: Study, games: int) -> None:
    for matchup in study.matchups:
        policies = [player.policy for player in matchup.players]
        names = [player.name for player in matchup.players]
        study.game.play(
            matchup.scenario, policies, names=names, seed=0, game_ids=range(games), log="games"
        )


def workload(
    log: Log, scenario: str | None = None, policies: Mapping[str, Any] | None = None
) -> Callable[[int], None]:
    """Return a function that plays some games as `labsim run` does, Parquet files included."""
    matchup = only_matchup(Request(scenario, policies or {}))

    def play(games: int, jobs: int = 1) -> None:
        with scratch_folder() as folder:
            study = Study((matchup,), games, log=log)
            with Workers(jobs) as pool, open_rounds(study, folder, pool, progress=False) as rounds:
                rounds.play([games])

    return play


def rates(loads: dict[str, Callable[[int], None]], seconds: float) -> dict[str, float]:
    """Games per CPU second: the median of rounds taken in turn, so that all meet the same noise."""
    sizes = {}
    for what, play in loads.items():
        play(1)
        games, fixed = 2, _cpu_seconds(play, 1)
        while (spent := _cpu_seconds(play, games)) < 2 * fixed + seconds / 4:
            games *= 3
        sizes[what] = max(1, round(games * seconds / (spent - fixed)))
    rounds = [
        {what: sizes[what] / _cpu_seconds(play, sizes[what]) for what, play in loads.items()}
        for _ in range(ROUNDS)
    ]
    return {what: median(each[what] for each in rounds) for what in loads}


def _cpu_seconds(play: Callable[[int], None], games: int) -> float:
    began = time.process_time()
    play(games)
    return max(time.process_time() - began, 1e-6)


def _hearts() -> Callable[[int], None]:
    import pyspiel

    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def play(games: int) -> None:
        for seed in range(games):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)

    return play
