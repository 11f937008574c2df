"""Matchups side by side."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from labsim.analysis.endings import ways_of_ending
from labsim.analysis.matchup_names import MatchupName
from labsim.analysis.rates import Rate
from labsim.analysis.sample import each_matchup
from labsim.analysis.summaries import RunSummary
from labsim.analysis.verdicts import Verdict
from labsim.core.tables import DRAW
from labsim.errors import BadInput
from labsim.plots import canvas as draw
from labsim.plots.canvas import SMALL, Bar, Canvas, Chart, Key
from labsim.plots.colours import (
    FAINT_INK,
    FIRST,
    NEITHER,
    PAPER,
    colour_of,
    ink_on,
    leaning,
    shades,
)
from labsim.wording import count, decimals_for, drawn, interval, percent, plural, series

MOST_SHADES = 5
"""Of one colour; more could not be told apart."""
MOST_ROWS = 200
"""A taller chart is of no use, and soon too large for an image."""


def grid(summary: RunSummary) -> Chart:
    """With other levels of skill, a ladder has a row for each and then one of verdicts."""
    figure, levels, skilled = Canvas(), summary.levels, bool(summary.others)
    rows = [
        (ladder, player)
        for ladder in summary.ladders
        for player in (*summary.skill_rates(ladder[0]), *[None] * skilled)
    ]
    labels = [
        summary.every_level
        if player is None
        else _fitted(row[0].played_by(player) if skilled else row[0], 3.5 if skilled else 3.2)
        for row, player in rows
    ]
    left, column = draw.room_for(labels), 0.95
    width = max(left + column * len(levels) + 0.1, draw.WIDTH)
    title, note = f"How often the {summary.first} wins", "Share of games, with its 95% interval"
    tall = (0.66 if summary.run.has_draws else 0.46 if skilled else 0.52) * len(rows)
    right = width - left - column * len(levels)
    axes = figure.prepare_rows(title, note, [], labels, tall=tall, width=width, right=right)
    draw.columns(axes, levels)
    cells: list[Bar] = []
    for y, (ladder, player) in enumerate(rows):
        for name in ladder:
            x = levels.index(name.level)
            if player is None:
                words = draw.wrapped(summary.verdict(name).label, column - 0.1, 8)
                for number, line in enumerate(words):
                    level = y + 0.06 + 0.3 * (number - (len(words) - 1) / 2)
                    axes.text(x, level, line, size=8, ha="center")
            elif rate := summary.skill_rates(name)[player]:
                lines = rate.text, rate.interval, rate.drawn
                cells.append(draw.cell(axes, x, y, leaning(rate.lean), lines, (12, 7.5)))
    draw.bars(axes, cells, edgecolors=PAPER, linewidths=2)
    alt = f"Grid of win rates: {_list_rates(_each_skill(summary, summary.played))}."
    return Chart("grid", figure, summary.win_rates_by_skill, alt)


def verdict_colour(summary: RunSummary, verdict: Verdict) -> str:
    """Paper where there is no verdict, so that it cannot be taken for the grey of an even one."""
    lean = {"even": 0.0, "ahead": 0.2, "leaning": 0.45, "lopsided": 0.8}.get(verdict.kind)
    return PAPER if lean is None else leaning(lean if verdict.leader == summary.first else -lean)


def _each_skill(summary: RunSummary, names: list[MatchupName]) -> list[tuple[MatchupName, Rate]]:
    return [
        (name.played_by(player) if summary.others else name, rate)
        for name in names
        for player, rate in summary.skill_rates(name).items()
        if rate
    ]


def rate_cell(row: Mapping[str, Any]) -> tuple[str, list[str]]:
    """The colour and the lines of a heat map's cell for a win rate. A draw pulls neither way."""
    rate, digits = row["us_win_rate"], decimals_for(row["games"])
    span = interval(row["ci_low"], row["ci_high"], digits)
    colour = leaning(rate - row.get("loss_rate", 1 - rate))
    return colour, [percent(rate, digits), span, drawn(row, digits)]


def win_rates(summary: RunSummary, names: list[MatchupName], title: str, stem: str) -> Chart:
    """A dot and an interval for each matchup, at each level of skill."""
    figure, shown = Canvas(), _each_skill(summary, names)
    labels, rates = _labels([name for name, _ in shown]), [rate for _, rate in shown]
    draws = [rate.draws / rate.games for rate in rates if rate.draws is not None]
    note = f"How often the {summary.first} wins, with the 95% interval"
    key: Key = [("Wins", FIRST, "dot"), ("Draws", NEITHER, "ring")] if draws else []
    tall, width = 0.24 * len(shown), max(draw.WIDTH, draw.room_for(labels) + 3.4)
    axes = figure.prepare_rows(title, note, key, labels, tall=tall, width=width, right=0.7)
    ticks = draw.share_ticks(max([*(rate.high for rate in rates), *draws]))
    draw.percent_scale(axes, "x", ticks)
    if draws:
        axes.plot(draws, range(len(draws)), "o", color=NEITHER, mfc=PAPER, ms=4.5, clip_on=False)
    elif ticks[-1] == 1:
        draw.upright(axes, 0.5)
    spans = [[(rate.low, y), (rate.high, y)] for y, rate in enumerate(rates)]
    draw.strokes(axes, spans, colors=FIRST, linewidths=2)
    axes.plot([r.rate for r in rates], range(len(rates)), "o", color=FIRST, ms=4.5, clip_on=False)
    for y, rate in enumerate(rates):
        draw.beside(axes, y, rate.text, "right", color=FAINT_INK)
    data = summary.win_rates_by_skill.filter(
        pl.col("matchup").is_in([name.matchup for name in names])
    )
    alt = f"Chart of {summary.first} win rates: {_list_rates(shown)}."
    return Chart(stem, figure, data, alt)


def outcomes(summary: RunSummary, names: list[MatchupName], title: str, stem: str) -> Chart:
    """A bar for each matchup, divided by how its games end."""
    figure, labels = Canvas(), _labels(names)
    data = pl.concat(each_matchup(summary.run, name.matchup, ways_of_ending) for name in names)
    parts = _parts(summary)
    seen = set(data.filter(pl.col("games") > 0)["reason"])
    key: Key = [(part, colour, "block") for part, colour, reasons in parts if seen & reasons]
    rest = (
        "then draws, then losses" if summary.run.has_draws else f"{summary.second} wins right of it"
    )
    note = f"How games end: {summary.first} wins left of the line, {rest}"
    width = max(draw.WIDTH, draw.room_for(labels) + 2.9)
    axes = figure.prepare_rows(title, note, key, labels, tall=0.28 * len(names), width=width)
    draw.percent_scale(axes, "x")
    shares = {(row[0], row[1]): row[2] for row in data.select("matchup", "reason", "share").rows()}
    bars: list[Bar] = []
    for y, name in enumerate(names):
        x = 0.0
        for _, colour, reasons in parts:
            if share := sum(shares[name.matchup, reason] for reason in sorted(reasons)):
                bars.append((x, x + share, y - 0.39, y + 0.39, colour))
            if share >= 0.12:
                text, ink = percent(share), ink_on(colour)
                axes.text(x + share / 2, y + 0.13, text, size=SMALL - 1, ha="center", color=ink)
            x += share
    draw.bars(axes, bars, edgecolors=PAPER, linewidths=0.4)
    won = enumerate(summary.rates[name.matchup].rate for name in names)
    draw.strokes(axes, [[(x, y - 0.48), (x, y + 0.48)] for y, x in won], linewidths=1.5)
    usual = (
        f"{label}, {max(summary.run.endings, key=lambda e: shares[name.matchup, e.reason]).name}"
        for label, name in zip(labels, names, strict=True)
    )
    return Chart(stem, figure, data, f"{title}: how games end. The commonest: {series(usual, 8)}.")


def _parts(summary: RunSummary) -> list[tuple[str, str, set[str]]]:
    """A bar's parts in order, darkest at its ends: each a name, a colour and some endings.

    An ending keeps its shade throughout a run. A winner's rarest ones may have to share a part.
    """
    (first, second), parts = summary.sides, []
    for winner in (first, DRAW, second):
        endings = {e.reason: e.name for e in summary.run.endings if e.winner == winner}
        named = [(name, {reason}) for reason, name in endings.items()]
        if len(named) > MOST_SHADES:
            usual = [reason for reason in summary.reasons if reason in endings][: MOST_SHADES - 1]
            named = [(endings[reason], {reason}) for reason in usual]
            named.append((f"Other {plural(summary.result(winner))}", endings.keys() - usual))
        tints = shades(colour_of(winner, summary.sides), len(named))
        own = [(name, tint, reasons) for (name, reasons), tint in zip(named, tints, strict=False)]
        parts += own[:: -1 if winner == second else 1]
    return parts


def _labels(names: list[MatchupName]) -> list[str]:
    if len({(name.row, name.detail) for name in names}) == 1:
        return [name.level for name in names]
    one_level = len({name.level for name in names}) == 1
    return [_fitted(name, 3.2) + ("" if one_level else f", {name.level}") for name in names]


def _fitted(name: MatchupName, room: float) -> str:
    """Both parts are kept, since either may be what tells two rows apart."""
    if not name.detail:
        return draw.fitted(name.scenario, room)
    detail = draw.fitted(name.detail, max(room * 0.6, room - draw.width_of(name.scenario)))
    return f"{draw.fitted(name.scenario, room - draw.width_of(detail) + 0.01)} ({detail})"


def _list_rates(rates: list[tuple[MatchupName, Rate]]) -> str:
    return series((f"{name.title}, {rate.text}" for name, rate in rates), 25)


def source(summary: RunSummary, names: list[MatchupName], *, skills: bool = True) -> str:
    """What a chart of several matchups rests on, with or without the other levels of skill."""
    each = (summary.at_each_skill(name).values() if skills else [(summary, name)] for name in names)
    found = dict.fromkeys(at for own in each for at in own if at)
    games = count(sum(own.rates[name.matchup].games for own, name in found), "game")
    return f"{series(dict.fromkeys(name.players for _, name in found), 3)}; {games}"


def check_rows(rows: Sequence[object]) -> None:
    if not rows:
        raise BadInput("there are no games to draw yet; resume the run")
    if len(rows) > MOST_ROWS:
        raise BadInput(f"this chart would have {len(rows):,} rows; the limit is {MOST_ROWS}")
