"""How the sides spend their means, and what early play goes with winning."""

from __future__ import annotations

import polars as pl

from labsim.analysis.card_uses import EARLY_TURN
from labsim.analysis.summaries import MatchupSummary
from labsim.plots import canvas as draw
from labsim.plots.canvas import Canvas, Chart, Key
from labsim.plots.colours import INK, PAPER, colour_of
from labsim.wording import percent, points, series


def card_uses(matchup: MatchupSummary, side: str) -> Chart:
    data, figure = matchup.uses.filter(pl.col("side") == side), Canvas()
    times = (pl.col("per_game") * pl.col("games")).sum().alias("times")
    totals = data.group_by("use", maintain_order=True).agg(times).filter(pl.col("times") > 0)
    totals = totals.sort("times", descending=True, maintain_order=True)
    uses, winners = totals["use"].to_list(), [w for w, wins in matchup.wins.items() if wins]
    title = f"How the {matchup.sides[side]} spends its {matchup.words.spent}"
    colours = [colour_of(winner, matchup.sides) for winner in winners]
    key: Key = [(f"In {matchup.wins_of(w)}", colour_of(w, matchup.sides), "block") for w in winners]
    tall = max(2.4, 0.085 * len(uses) * max(len(winners), 2))
    axes = figure.prepare_rows(title, f"Share of its {matchup.words.uses}", key, uses, tall=tall)
    if not uses:
        draw.nothing(axes, "It spent none.")
        return Chart(f"uses-{side}", figure, data, f"{title}: it spent none.")
    shown = data.filter(pl.col("use").is_in(uses)).select("use", "winner", "share").drop_nulls()
    draw.percent_scale(axes, "x", draw.round_numbers(0, max(shown["share"])))
    shares = ((uses.index(use), winners.index(won), share) for use, won, share in shown.rows())
    draw.grouped_bars(axes, shares, colours)
    parts = (f"{use} {percent(times / totals['times'].sum())}" for use, times in totals.rows())
    return Chart(f"uses-{side}", figure, data, f"{title}: {series(parts, 10)}.")


def early_play(matchup: MatchupSummary, side: str) -> Chart:
    every, figure, first = matchup.early_play, Canvas(), matchup.overall.first
    data = every.filter(pl.col("side") == side).sort("association", "use", descending=True)
    rows, name = data.to_dicts(), f"early-play-{side}"
    labels = [f"{row['use']}, {row['at_least']} or more" for row in rows]
    axes = figure.prepare_rows(
        f"Early {matchup.sides[side]} play, and who wins",
        f"By {matchup.words.turn} {EARLY_TURN}, against games with fewer: association, not cause",
        [("Clear", INK, "dot"), ("Could be luck", INK, "ring"), ("95% interval", INK, "solid")],
        labels,
        tall=max(2.1, 0.19 * len(rows)),
        below=0.45,
    )
    if not rows:
        draw.nothing(axes, "Too few games differ in their early play.")
        return Chart(name, figure, data, "Too few games differ in their early play.")
    ticks = draw.round_numbers(min(0, *every["ci_low"]), max(0, *every["ci_high"]), 5)
    unit = f"{first} win rate, points"
    draw.scale(axes, "x", ticks, [points(tick, None) for tick in ticks], name=unit)
    draw.upright(axes, 0)
    draw.intervals(axes, rows)
    for clear, face in ((True, INK), (False, PAPER)):
        ys = [y for y, row in enumerate(rows) if row["clear"] == clear]
        xs = [rows[y]["association"] for y in ys]
        axes.plot(xs, ys, "o", color=INK, markerfacecolor=face, markersize=4.5, clip_on=False)
    parts = (
        f"{label}: {points(row['association'], 0)}"
        for label, row in zip(labels, rows, strict=True)
        if row["clear"]
    )
    alt = f"Early play against the {first} win rate, in points. Clear: {series(parts) or 'none'}."
    return Chart(name, figure, data, alt)
