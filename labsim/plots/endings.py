"""How and when a matchup's games end."""

from __future__ import annotations

import polars as pl

from labsim.analysis.summaries import MatchupSummary
from labsim.plots import canvas as draw
from labsim.plots.canvas import Bar, Canvas, Chart, Key
from labsim.plots.colours import FAINT_INK, colour_of
from labsim.wording import capital, decimals_for, percent, series


def winners_key(matchup: MatchupSummary) -> Key:
    return [
        (capital(matchup.wins_of(w)), colour_of(w, matchup.sides), "block") for w in matchup.wins
    ]


def endings(matchup: MatchupSummary) -> Chart:
    data, figure = matchup.endings, Canvas()
    rows, decimals = data.to_dicts(), decimals_for(matchup.sample.size)
    labels, note = data["ending"].to_list(), "Share of games, with its 95% interval"
    key, tall = winners_key(matchup), max(0.25 * len(rows), 2.0)
    axes = figure.prepare_rows("How games end", note, key, labels, tall=tall, right=0.68)
    draw.percent_scale(axes, "x", draw.round_numbers(0, max(data["ci_high"])))
    bars: list[Bar] = []
    for y, row in enumerate(rows):
        bars.append((0, row["share"], y - 0.32, y + 0.32, colour_of(row["winner"], matchup.sides)))
        draw.beside(axes, y, percent(row["share"], decimals), "right", color=FAINT_INK)
    draw.bars(axes, bars)
    draw.intervals(axes, rows)
    seen = sorted((row for row in rows if row["games"]), key=lambda row: -row["games"])
    parts = (f"{row['ending']} {percent(row['share'])}" for row in seen)
    return Chart("endings", figure, data, f"Bar chart of how games end: {series(parts, 9)}.")


def lengths(matchup: MatchupSummary) -> Chart:
    data, figure = matchup.lengths, Canvas()
    word = matchup.words.turn
    note = f"Share of games that end in each {word}"
    axes = figure.prepare("When games end", note, winners_key(matchup))
    heights: dict[int, float] = {}
    bars: list[Bar] = []
    for winner in matchup.wins:
        for turn, share in data.filter(pl.col("winner") == winner).select("turns", "share").rows():
            below = heights.get(turn, 0)
            heights[turn] = below + share
            colour = colour_of(winner, matchup.sides)
            bars.append((turn - 0.38, turn + 0.38, below, below + share, colour))
    draw.percent_scale(axes, "y", draw.round_numbers(0, min(max(heights.values()), 1)))
    draw.turn_scale(axes, min(1, *heights), max(heights), f"Final {word}", pad=0.6)
    draw.bars(axes, bars)
    usual = max(sorted(heights), key=lambda turn: heights[turn])
    alt = (
        f"Bar chart of the {word} in which games end, by winner: from {min(heights)} to "
        f"{max(heights)}, and most often {word} {usual} ({percent(min(heights[usual], 1))})."
    )
    return Chart("lengths", figure, data, alt)
