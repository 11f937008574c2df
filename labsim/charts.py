"""Every chart of a report, as a function that gives a matplotlib figure.

`run` is a run or its folder. `matchup` is an id, enough of one to tell (`"anaconda/potent"`) or a
row of `run.matchups`; a run of one matchup needs none. The figures do not belong to pyplot: they
need no closing, show as the last value of a notebook's cell, and are saved with `savefig`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

import polars as pl
from matplotlib.figure import Figure

from labsim.analysis.run import Run
from labsim.api.arguments import PathLike
from labsim.api.studies import as_run
from labsim.engine.errors import BadInput
from labsim.engine.names import Names
from labsim.games import GAMES
from labsim.games.scenarios import load_scenario
from labsim.reporting.charts import board, course, rates, uses
from labsim.reporting.charts import endings as ends
from labsim.reporting.charts import sweep as sweeps
from labsim.reporting.charts.canvas import Chart, house_style
from labsim.reporting.names import Name
from labsim.reporting.subject import Subject, Whole
from labsim.runs.inputs import count, listed
from labsim.runs.study import ScenarioLike

__all__ = [
    "calibration",
    "card_uses",
    "chances",
    "comebacks",
    "countries",
    "country_map",
    "decided",
    "early_play",
    "endings",
    "grid",
    "lengths",
    "outcomes",
    "position",
    "stakes",
    "sweep",
    "track",
    "win_rates",
]

_Run: TypeAlias = Run | PathLike
_Matchup: TypeAlias = str | int | None


def grid(run: _Run) -> Figure:
    """The win rate of each scenario at each difficulty, with its interval."""
    whole = Whole(as_run(run))
    _check_rows(whole.ladders if whole.played else [])
    with house_style():
        return _signed(rates.grid(whole), rates.source(whole, whole.played))


def win_rates(run: _Run, matchups: _Matchup | Sequence[str | int] = None) -> Figure:
    """A dot and an interval for each of these matchups, by default all."""
    whole, names = _several(run, matchups)
    with house_style():
        return _signed(rates.win_rates(whole, names, _title(names), ""), rates.source(whole, names))


def outcomes(run: _Run, matchups: _Matchup | Sequence[str | int] = None) -> Figure:
    """A bar for each of these matchups, by default all, divided by how its games end."""
    whole, names = _several(run, matchups)
    with house_style():
        return _signed(rates.outcomes(whole, names, _title(names), ""), rates.source(whole, names))


def endings(run: _Run, matchup: _Matchup = None) -> Figure:
    """How games end."""
    return _one(run, matchup, ends.endings)


def lengths(run: _Run, matchup: _Matchup = None) -> Figure:
    """The turn in which games end, by winner."""
    return _one(run, matchup, ends.lengths)


def track(run: _Run, track: str, matchup: _Matchup = None) -> Figure:
    """One of `run.tracks`, such as `"prestige"`, by turn: wins against losses."""
    run = as_run(run)
    known = Names("track", {t.column: t for t in run.tracks}, {t.name: t for t in run.tracks})
    return _one(run, matchup, lambda subject: course.track(subject, known.find(track)))


def chances(run: _Run, matchup: _Matchup = None) -> Figure:
    """The chance of winning by turn: wins against losses."""
    return _one(run, matchup, course.chances)


def decided(run: _Run, matchup: _Matchup = None) -> Figure:
    """How many games are decided, and how many over, by each turn."""
    return _one(run, matchup, course.decided)


def comebacks(run: _Run, matchup: _Matchup = None) -> Figure:
    """How often each side wins after its chance has been low."""
    return _one(run, matchup, course.comebacks)


def calibration(run: _Run, matchup: _Matchup = None) -> Figure:
    """The chances of winning against the results of held-out games."""
    return _one(run, matchup, course.calibration)


def country_map(run: _Run, matchup: _Matchup = None) -> Figure:
    """The board, with how often each country falls and turns Good."""
    return _one(run, matchup, board.country_map)


def countries(run: _Run, matchup: _Matchup = None) -> Figure:
    """The countries that most often fall or turn Good, as bars."""
    return _one(run, matchup, board.countries)


def stakes(run: _Run, matchup: _Matchup = None) -> Figure:
    """The win rate in games where a country falls or turns Good: association only."""
    return _one(run, matchup, board.stakes)


def card_uses(run: _Run, side: str, matchup: _Matchup = None) -> Figure:
    """How a side spends its cards: wins against losses."""
    return _one(run, matchup, lambda subject: uses.card_uses(subject, _side(subject, side)))


def early_play(run: _Run, side: str, matchup: _Matchup = None) -> Figure:
    """Which of a side's uses of cards in the first turns go with winning: association only."""
    return _one(run, matchup, lambda subject: uses.early_play(subject, _side(subject, side)))


def sweep(result: pl.DataFrame | _Run) -> Figure:
    """The curve or heat map of what `labsim.sweep` gave, or of a run that it kept."""
    if isinstance(result, pl.DataFrame):
        rows = result.to_dicts()
    else:
        found = as_run(result).experiment
        rows = found.rows if found and found.kind == "sweep" else []
    games = [game for game in GAMES.values() if rows and set(game.sides) <= rows[0].keys()]
    if not games or not sweeps.is_sweep(rows):
        raise BadInput("this chart needs the rows of `labsim.sweep`, or the run of a finished one")
    with house_style():
        return _signed(sweeps.sweep(rows, games[0].side_names[0]), sweeps.source(rows))


def position(scenario: ScenarioLike) -> Figure:
    """The board of a scenario, or of any position from `replay` or `resolve`."""
    with house_style():
        return board.position(*load_scenario(scenario)).figure


def _one(run: _Run, matchup: _Matchup, draw: Callable[[Subject], Chart]) -> Figure:
    subject = Subject(Whole(as_run(run)), matchup)
    if not subject.sample.size:
        raise BadInput(f"{subject.name.matchup} has no games yet; resume the run")
    name, games = subject.name, count(subject.sample.size, "game")
    with house_style():
        return _signed(draw(subject), f"{name.title}: {name.players}, {games}")


def _side(subject: Subject, side: str) -> str:
    return Names("side", {side: side for side in subject.sides}).find(side)


def _several(run: _Run, matchups: _Matchup | Sequence[str | int]) -> tuple[Whole, list[Name]]:
    whole = Whole(as_run(run))
    asked = [Subject(whole, matchup).name for matchup in listed(matchups)] or whole.names
    names = [name for name in asked if name.matchup in whole.rates]
    _check_rows(names)
    return whole, names


def _check_rows(rows: Sequence[object]) -> None:
    if not rows:
        raise BadInput("there are no games to draw yet; resume the run")
    if len(rows) > rates.MOST_ROWS:
        raise BadInput(f"this chart would have {len(rows):,} rows; the limit is {rates.MOST_ROWS}")


def _title(names: list[Name]) -> str:
    return names[0].ladder if len({name.row for name in names}) == 1 else "Matchups compared"


def _signed(chart: Chart, source: str) -> Figure:
    chart.figure.sign(source)
    return chart.figure
