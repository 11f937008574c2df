"""Every chart of a report, as a function that returns a matplotlib figure.

A `matchup` is an id, enough of one to tell (`"anaconda/potent"`) or a row number of `run.matchups`.
The figures ignore your matplotlib settings and do not belong to pyplot: they need no closing, show
as the last value of a notebook's cell, and are saved with `savefig`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from matplotlib.figure import Figure

from labsim.analysis.analysed_run import MatchupLike, RunLike, analysed
from labsim.analysis.matchup_names import MatchupName
from labsim.analysis.summaries import MatchupSummary, RunSummary
from labsim.errors import BadInput
from labsim.experiments.cards.charts import cards
from labsim.experiments.compare.charts import comparison, moved_endings
from labsim.experiments.guide.result import guide
from labsim.experiments.rebalance.charts import rebalance
from labsim.experiments.reconstructions.charts import doubts, ranges
from labsim.experiments.sensitivity.charts import rivals, tornado
from labsim.experiments.sweep.charts import sweep
from labsim.experiments.tournament.charts import ratings, tournament
from labsim.games.scenarios import load_scenario
from labsim.input.names import Names
from labsim.plots import board
from labsim.plots import by_turn as course
from labsim.plots import card_uses as uses
from labsim.plots import endings as ends
from labsim.plots import win_rates as rates
from labsim.plots.canvas import Chart, house_style
from labsim.runs.limits import some
from labsim.runs.optional_parts import inapplicable, side_named
from labsim.runs.plan.study import ScenarioLike
from labsim.wording import count

__all__ = [
    "calibration",
    "card_uses",
    "cards",
    "chances",
    "comebacks",
    "comparison",
    "countries",
    "country_map",
    "decided",
    "doubts",
    "early_play",
    "endings",
    "grid",
    "guide",
    "lengths",
    "moved_endings",
    "outcomes",
    "position",
    "ranges",
    "ratings",
    "rebalance",
    "rivals",
    "stakes",
    "sweep",
    "tornado",
    "tournament",
    "track",
    "win_rates",
]


def grid(run: RunLike) -> Figure:
    """Draw the win rate of each scenario at each difficulty and level of skill, with its interval.

    Args:
        run: A run or its folder.

    Example:
        >>> figure = labsim.charts.grid(run)
    """
    summary = RunSummary(analysed(run))
    rates.check_rows(summary.ladders if summary.played else [])
    with house_style():
        return _signed(rates.grid(summary), rates.source(summary, summary.played), summary)


def win_rates(run: RunLike, matchups: MatchupLike | Sequence[str | int] = None) -> Figure:
    """Draw each matchup's win rate as a dot with its interval.

    Args:
        run: A run or its folder.
        matchups: One matchup or up to 200; by default all.

    Example:
        >>> figure = labsim.charts.win_rates(run)
    """
    return _several(run, matchups, rates.win_rates)


def outcomes(run: RunLike, matchups: MatchupLike | Sequence[str | int] = None) -> Figure:
    """Draw a bar for each matchup, divided by how its games end.

    Args:
        run: A run or its folder.
        matchups: One matchup or up to 200; by default all.

    Example:
        >>> figure = labsim.charts.outcomes(run)
    """
    return _several(run, matchups, rates.outcomes)


def endings(run: RunLike, matchup: MatchupLike = None) -> Figure:
    """Draw the share of games that end in each way.

    Args:
        run: A run or its folder.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.endings(run)
    """
    return _one(run, matchup, ends.endings)


def lengths(run: RunLike, matchup: MatchupLike = None) -> Figure:
    """Draw the turns in which games end, by winner.

    Args:
        run: A run or its folder.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.lengths(run)
    """
    return _one(run, matchup, ends.lengths)


def track(run: RunLike, track: str, matchup: MatchupLike = None) -> Figure:
    """Draw a track by turn, in wins against losses.

    Args:
        run: A run or its folder.
        track: One of `run.tracks`, by its column or name.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.track(run, "prestige")
    """
    run = analysed(run)
    known = Names("track", {t.column: t for t in run.tracks}, {t.name: t for t in run.tracks})
    return _one(run, matchup, lambda chosen: course.track(chosen, known.find(track)))


def chances(run: RunLike, matchup: MatchupLike = None) -> Figure:
    """Draw the chance of winning by turn, in wins against losses.

    Args:
        run: A run or its folder.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.chances(run)
    """
    return _one(run, matchup, course.chances)


def decided(run: RunLike, matchup: MatchupLike = None) -> Figure:
    """Draw how many games are decided, and how many are over, by each turn.

    Args:
        run: A run or its folder.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.decided(run)
    """
    return _one(run, matchup, course.decided)


def comebacks(run: RunLike, matchup: MatchupLike = None) -> Figure:
    """Draw how often each side wins after its chance has been low.

    Args:
        run: A run or its folder.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.comebacks(run)
    """
    return _one(run, matchup, course.comebacks)


def calibration(run: RunLike, matchup: MatchupLike = None) -> Figure:
    """Draw the estimated chances of winning against the results of held-out games.

    Args:
        run: A run or its folder.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.calibration(run)
    """
    return _one(run, matchup, course.calibration)


def country_map(run: RunLike, matchup: MatchupLike = None) -> Figure:
    """Draw the board, with how often each country meets each fate, such as Islamist Rule.

    Args:
        run: A run or its folder.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.country_map(run)
    """
    return _one(run, matchup, board.country_map)


def countries(run: RunLike, matchup: MatchupLike = None) -> Figure:
    """Draw bars for the countries that most often meet a fate.

    Args:
        run: A run or its folder.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.countries(run)
    """
    return _one(run, matchup, board.countries)


def stakes(run: RunLike, matchup: MatchupLike = None) -> Figure:
    """Draw the win rate in games where a country meets a fate: association, not cause.

    Args:
        run: A run or its folder.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.stakes(run)
    """
    return _one(run, matchup, board.stakes)


def card_uses(run: RunLike, side: str, matchup: MatchupLike = None) -> Figure:
    """Draw how a side spends its cards, or the game's other means, in wins against losses.

    Args:
        run: A run or its folder.
        side: A side's id.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.card_uses(run, "us")
    """
    return _one(run, matchup, lambda chosen: uses.card_uses(chosen, _side(chosen, side)))


def early_play(run: RunLike, side: str, matchup: MatchupLike = None) -> Figure:
    """Draw which of a side's uses in the first turns go with winning: association, not cause.

    Args:
        run: A run or its folder.
        side: A side's id.
        matchup: Which matchup, if the run has several.

    Example:
        >>> figure = labsim.charts.early_play(run, "us")
    """
    return _one(run, matchup, lambda chosen: uses.early_play(chosen, _side(chosen, side)))


def position(scenario: ScenarioLike) -> Figure:
    """Draw the board of a scenario, or of any position from `replay` or `resolve`.

    Args:
        scenario: A built-in name, a file or a dict.

    Example:
        >>> figure = labsim.charts.position("anaconda")
    """
    with house_style():
        return board.position(*load_scenario(scenario)).figure


def _one(run: RunLike, matchup: MatchupLike, draw: Callable[[MatchupSummary], Chart]) -> Figure:
    chosen = MatchupSummary(RunSummary(analysed(run)), matchup)
    if not chosen.sample.size:
        raise BadInput(f"{chosen.name.matchup} has no games yet; resume the run")
    name, games = chosen.name, count(chosen.sample.size, "game")
    with house_style():
        return _signed(draw(chosen), f"{name.title}: {name.players}, {games}", chosen.overall)


def _side(matchup: MatchupSummary, side: str) -> str:
    side = side_named(matchup.run.game, side)
    if side not in matchup.spenders:
        why = f"the {matchup.sides[side]} has no {matchup.words.spent} to spend"
        raise inapplicable(f"this chart of {side}", matchup.run.game, why)
    return side


def _several(
    run: RunLike, matchups: MatchupLike | Sequence[str | int], draw: Callable[..., Chart]
) -> Figure:
    summary = RunSummary(analysed(run))
    asked = [
        MatchupSummary(summary, matchup).name for matchup in some("matchups", matchups)
    ] or summary.names
    names = [name for name in asked if name.matchup in summary.rates]
    rates.check_rows(names)
    with house_style():
        chart = draw(summary, names, _title(names), "")
        source = rates.source(summary, names, skills=draw is rates.win_rates)
        return _signed(chart, source, summary)


def _title(names: list[MatchupName]) -> str:
    """What the matchups have in common."""
    if len({name.row for name in names}) == 1:
        return names[0].ladder
    scenarios = dict.fromkeys(name.scenario for name in names)
    levels = dict.fromkeys(name.level for name in names)
    where = names[0].scenario if len(scenarios) == 1 else count(len(scenarios), "scenario")
    return f"{where} {names[0].at_level}" if len(levels) == 1 else where


def _signed(chart: Chart, source: str, summary: RunSummary) -> Figure:
    chart.figure.sign(source, bool(summary.run.notice))
    return chart.figure
