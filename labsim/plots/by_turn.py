"""The course of a matchup's games: its tracks and the chance of winning, turn by turn."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import polars as pl
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from labsim.analysis.chances import DECIDED
from labsim.analysis.summaries import MatchupSummary
from labsim.core.tables import Track
from labsim.plots import canvas as draw
from labsim.plots.canvas import DASHES, Canvas, Chart, Key
from labsim.plots.colours import FAINT_INK, FIRST, INK, NEITHER, colour_of
from labsim.wording import capital, percent, series

Lines = dict[str, pl.DataFrame]
"""A row for each turn, by the winner of the games."""
FEW_GAMES = 20
"""A line stops when fewer games are left, or under a tenth of those that it began with."""


def track(matchup: MatchupSummary, track: Track) -> Chart:
    data, figure = matchup.tracks.filter(pl.col("track") == track.column), Canvas()
    lines = _lines(matchup, data, "games")
    note = f"Mean, and the middle half of the games that reach each {matchup.words.turn}"
    axes = figure.prepare(track.name, note, _key(matchup, lines), tall=1.6, left=0.38)
    values = [v for rows in lines.values() for name in ("p25", "mean", "p75") for v in rows[name]]
    low, high = min(track.low, *values), max(track.high, *values)
    step = next((step for step in (1, 2, 3, 5, 10) if high - low <= 5 * step), int(high - low) // 4)
    ticks = [tick for tick in range(int(low), int(high) + 1) if (tick - track.low) % step == 0]
    if high - ticks[-1] > step / 2:
        ticks.append(int(high))
    pad = (high - low) * 0.03
    draw.scale(axes, "y", ticks, limits=(low - pad, high + pad))
    _bands(matchup, axes, lines)
    means = _describe_means(matchup, lines, "{:.1f}".format)
    alt = f"Line chart of {track.name} by {matchup.words.turn}. {means}"
    return Chart(f"track-{track.column.replace('_', '-')}", figure, data, alt)


def chances(matchup: MatchupSummary) -> Chart:
    data, figure = matchup.forecast.by_turn(), Canvas()
    lines = _lines(matchup, data, "still_going")
    title = f"The {matchup.overall.first} chance to win"
    note = "Mean, and the middle half of the games still going"
    axes = figure.prepare(title, note, _key(matchup, lines, "In "))
    draw.percent_scale(axes, "y")
    _bands(matchup, axes, lines)
    alt = f"{title}, by {matchup.words.turn}. {_describe_means(matchup, lines, percent)}"
    return Chart("chances", figure, data, alt)


def decided(matchup: MatchupSummary) -> Chart:
    data, figure = matchup.forecast.deciding_turns(), Canvas()
    whose = "result" if matchup.run.has_draws else "winner"
    axes = figure.prepare(
        "When games are decided",
        f"Decided: the {whose}'s chance stays at {percent(DECIDED)} or more",
        [("Decided", INK, "solid"), ("Over", NEITHER, "dashed")],
    )
    draw.percent_scale(axes, "y")
    turns, settled, over = (data[n].to_list() for n in ("turn", "decided_by_now", "ended_by_now"))
    draw.turn_scale(axes, 0, turns[-1], _after_turn(matchup))
    _band(axes, turns, over, settled, NEITHER)
    axes.plot(turns, over, color=NEITHER, linewidth=2, dashes=DASHES, clip_on=False)
    axes.plot(turns, settled, color=INK, linewidth=2, clip_on=False)
    halves = [next(t for t in turns if shares[t] >= 0.5) for shares in (settled, over)]
    by_then, by_end = (f"{matchup.words.turn} {half}" for half in halves)
    alt = f"Line chart: half of the games are decided by {by_then}, and half are over by {by_end}."
    return Chart("decided", figure, data, alt)


def comebacks(matchup: MatchupSummary) -> Chart:
    data, figure = matchup.forecast.comebacks(), Canvas()
    rows = data.to_dicts()
    labels = [f"{matchup.sides[row['side']]} below {percent(row['below'])}" for row in rows]
    records = [f"{row['comebacks']:,} of {row['games_behind']:,}" for row in rows]
    note = f"How often a side wins after its chance was this low after a {matchup.words.turn}"
    key: Key = [("95% interval", INK, "solid")]
    right = draw.room_for(records, 0.15)
    axes = figure.prepare_rows("Comebacks", note, key, labels, right=right, below=0.45)
    behind = [(y, row) for y, row in enumerate(rows) if row["games_behind"]]
    ticks = draw.round_numbers(0, max((row["ci_high"] for _, row in behind), default=1))
    draw.percent_scale(axes, "x", ticks, name="Share of those games won")
    colours = {side: colour_of(side, matchup.sides) for side in matchup.sides}
    draw.bars(
        axes, [(0, r["comeback_rate"], y - 0.25, y + 0.25, colours[r["side"]]) for y, r in behind]
    )
    draw.strokes(axes, [[(row["ci_low"], y), (row["ci_high"], y)] for y, row in behind])
    for y, record in enumerate(records):
        draw.beside(axes, y, record, "right", color=FAINT_INK)
    parts = (f"{label}, {record} won" for label, record in zip(labels, records, strict=True))
    return Chart("comebacks", figure, data, f"Bar chart of comebacks: {series(parts)}.")


def calibration(matchup: MatchupSummary) -> Chart:
    data, figure, side = matchup.forecast.calibration(), Canvas(), matchup.overall.first
    axes = figure.prepare(
        "Can the chances be trusted?",
        f"How often the {side} went on to win, in games the model never saw",
        [("Result, with 95% interval", FIRST, "dot"), ("Exactly right", FAINT_INK, "dashed")],
    )
    draw.percent_scale(axes, "y")
    draw.percent_scale(axes, "x", rules=False, name=f"{side} chance that the model gave")
    axes.plot([0, 1], [0, 1], color=FAINT_INK, linewidth=1, dashes=(4, 3))
    points = data.select("mean_chance", "us_win_rate", "ci_low", "ci_high").rows()
    draw.strokes(axes, [[(x, low), (x, high)] for x, _, low, high in points], colors=FIRST)
    axes.plot(data["mean_chance"], data["us_win_rate"], "o", color=FIRST, ms=4.5, clip_on=False)
    parts = (f"{percent(won)} at {percent(chance)}" for chance, won, _, _ in points)
    alt = f"Chart of results against the model's chances. The {side} won {series(parts, 10)}."
    return Chart("calibration", figure, data, alt)


def _describe_means(matchup: MatchupSummary, lines: Lines, form: Callable[[float], str]) -> str:
    courses = (
        f"from {form(rows['mean'][0])} to {form(rows['mean'][-1])} after {matchup.words.turn} "
        f"{rows['turn'][-1]} in {matchup.wins_of(winner)}"
        for winner, rows in lines.items()
    )
    return f"The mean goes {series(courses)}."


def _after_turn(matchup: MatchupSummary) -> str:
    return f"After {matchup.words.turn} (0 is the set-up)"


def _lines(matchup: MatchupSummary, data: pl.DataFrame, games: str) -> Lines:
    enough = pl.col(games) >= pl.min_horizontal(FEW_GAMES, pl.col(games).max() / 10)
    lines = {w: data.filter(pl.col("winner") == w).filter(enough) for w in matchup.wins}
    return {winner: rows for winner, rows in lines.items() if len(rows)}


def _key(matchup: MatchupSummary, lines: Lines, before: str = "") -> Key:
    return [
        (
            capital(f"{before}{matchup.wins_of(winner)} ({matchup.wins[winner]:,})"),
            colour_of(winner, matchup.sides),
            "solid" if colour_of(winner, matchup.sides) == FIRST else "dashed",
        )
        for winner in lines
    ]


def _bands(matchup: MatchupSummary, axes: Axes, lines: Lines) -> None:
    last = max((rows["turn"][-1] for rows in lines.values()), default=0)
    draw.turn_scale(axes, 0, last, _after_turn(matchup))
    for winner, rows in lines.items():
        colour, turns = colour_of(winner, matchup.sides), rows["turn"].to_list()
        _band(axes, turns, rows["p25"].to_list(), rows["p75"].to_list(), colour)
        style: dict[str, Any] = {"clip_on": False, "dashes": () if colour == FIRST else DASHES}
        marker = "o" if len(turns) == 1 else ""
        axes.plot(turns, rows["mean"].to_list(), color=colour, linewidth=2, marker=marker, **style)


def _band(axes: Axes, turns: list[int], low: list[float], high: list[float], colour: str) -> None:
    outline = list(zip(turns + turns[::-1], low + high[::-1], strict=True))
    band = PolyCollection([outline], facecolors=colour, alpha=0.18, linewidths=0)
    axes.add_collection(band, autolim=False)
