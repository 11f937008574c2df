"""The board as a schematic: where countries fall, or one position."""

from __future__ import annotations

import math
import re
import textwrap
from collections.abc import Mapping
from typing import Any

import polars as pl
from matplotlib.axes import Axes

from labsim.analysis.sample import with_share
from labsim.analysis.summaries import MatchupSummary
from labsim.core.board_layout import Layout, Space
from labsim.core.game import Game
from labsim.plots import canvas as draw
from labsim.plots.board_geometry import (
    HALF_TALL,
    HALF_WIDE,
    STUB,
    area_boxes,
    area_label,
    arranged,
    link_lines,
    routes,
    tile_box,
)
from labsim.plots.canvas import Bar, Canvas, Chart, Key, Pair
from labsim.plots.colours import (
    FAINT_INK,
    INK,
    NEITHER,
    PAPER,
    RULE,
    WASH,
    colour_of,
    ink_on,
    leaning,
    mixed,
)
from labsim.runs.optional_parts import inapplicable
from labsim.wording import capital, percent, points, series

LONG_NAME, LONG_LINE = 12, 13
RANKED = 10


def country_map(matchup: MatchupSummary) -> Chart:
    game, data, figure = matchup.run.game, matchup.fates, Canvas()
    title, colours = "Where the war is won and lost", _fate_colours(game)
    note = "Share of games in which it happens at least once. A star: the country can start so."
    step = max(1.0, 0.47 * len(game.fates)), 0.72
    layout = arranged(matchup.sample.layout)
    axes = _board(figure, layout, title, note, _fates_key(game), step)
    cells = {(row["country"], row["fate"]): row for row in data.to_dicts()}
    tiles: list[Bar] = []
    for space in layout.spaces:
        left, right, top, bottom = tile_box(space)
        tiles.append((left, right, top, bottom, PAPER if space.contested else WASH))
        if not space.contested:
            _write(axes, space.x, space.y, name_lines(space), 7.5, 0.18, color=FAINT_INK)
            continue
        divide, wide = space.y + 0.07, (right - left) / len(game.fates)
        _write(axes, space.x, (top + divide) / 2, name_lines(space), 8, 0.18)
        for place, fate in enumerate(game.fates):
            cell, x = cells[space.id, fate.label], left + wide * place
            # The root keeps a rare thing visible beside a common one.
            colour = mixed(PAPER, colours[fate.label], cell["share"] ** 0.6)
            tiles.append((x, x + wide, divide, bottom, colour))
            text = percent(cell["share"]) + ("*" if cell["at_start"] else "")
            _write(axes, x + wide / 2, (divide + bottom) / 2, [text], 8, 0, color=ink_on(colour))
    draw.bars(axes, tiles, edgecolors=NEITHER, linewidths=0.6, zorder=2)
    return Chart("map", figure, data, f"Map of the board. {most_often(matchup)}")


def worth_map(
    layout: Layout, rows: Mapping[str, Mapping[str, Any]], sides: Mapping[str, str]
) -> Canvas:
    """Each country's `effect` with its interval, coloured if it is `significant`."""
    figure, layout, first = Canvas(), arranged(layout), next(iter(sides.values()))
    note = (
        f"Points of {first} win rate from one step better, and the 95% interval; white if unclear"
    )
    key: Key = [(f"Helps the {name}", colour_of(s, sides), "block") for s, name in sides.items()]
    axes = _board(figure, layout, "What each country is worth", note, key, (1.0, 0.85))
    largest = max((abs(row["effect"]) for row in rows.values() if row["significant"]), default=1)
    tiles: list[Bar] = []
    for space in layout.spaces:
        if (row := rows.get(space.id)) is None:
            tiles.append((*tile_box(space), WASH))
            _write(axes, space.x, space.y, name_lines(space), 7.5, 0.15, color=FAINT_INK)
            continue
        lean = math.copysign(0.2 + 0.8 * abs(row["effect"]) / largest, row["effect"])
        colour = leaning(lean) if row["significant"] else PAPER
        tiles.append((*tile_box(space), colour))
        ink, weight = ink_on(colour), "bold" if row["significant"] else "normal"
        ends = " to ".join(points(row[end], 0) for end in ("ci_low", "ci_high"))
        _write(axes, space.x, space.y - 0.17, name_lines(space), 7.5, 0.13, color=ink)
        _write(
            axes, space.x, space.y + 0.08, [points(row["effect"])], 9, 0, color=ink, weight=weight
        )
        _write(axes, space.x, space.y + 0.25, [ends], 7.2, 0, color=ink)
    draw.bars(axes, tiles, edgecolors=NEITHER, linewidths=0.6, zorder=2)
    return figure


def countries(matchup: MatchupSummary) -> Chart:
    """The map's numbers in order, for a screen too narrow for it."""
    game, figure = matchup.run.game, Canvas()
    names = {space.id: space.name for space in matchup.sample.layout.spaces}
    totals = matchup.fates.group_by("country", maintain_order=True).agg(pl.col("games").sum())
    order = totals.sort("games", descending=True, maintain_order=True)["country"][:RANKED].to_list()
    data = matchup.fates.filter(pl.col("country").is_in(order))
    title = "The countries most often in play"
    note, tall = "Share of games in which it happens at least once", 1.2 * max(len(game.fates), 2)
    labels, colours = [names[country] for country in order], _fate_colours(game)
    axes = figure.prepare_rows(title, note, _fates_key(game), labels, tall=tall)
    draw.percent_scale(axes, "x", draw.round_numbers(0, max(0.01, *data["share"])))
    rows = data.select("country", "fate", "share").rows()
    shares = ((order.index(each), list(colours).index(fate), share) for each, fate, share in rows)
    draw.grouped_bars(axes, shares, list(colours.values()))
    return Chart("countries", figure, data, f"Bar chart of countries. {most_often(matchup)}")


def _fate_colours(game: Game) -> dict[str, str]:
    """By label: its side's colour, and a darker one for each later fate of that side."""
    colours = {}
    for place, fate in enumerate(game.fates):
        earlier = sum(other.side == fate.side for other in game.fates[:place])
        colours[fate.label] = mixed(colour_of(fate.side, game.sides), "#000000", 0.4 * earlier)
    return colours


def _fates_key(game: Game) -> Key:
    return [(capital(f.verb), _fate_colours(game)[f.label], "block") for f in game.fates]


def stakes(matchup: MatchupSummary) -> Chart:
    """How the games went in which the commonest changes on the map happened."""
    game, figure, first = matchup.run.game, Canvas(), matchup.overall.first
    names = {space.id: space.name for space in matchup.sample.layout.spaces}
    fates = {fate.label: fate.name for fate in game.fates}
    met = _commonest(matchup).head(RANKED).sort("us_win_rate", descending=True, maintain_order=True)
    wins = (pl.col("us_win_rate") * pl.col("games")).round().cast(pl.Int64)
    data = met.select("country", "fate", "side", "games", us_wins=wins)
    data = with_share(data, "us_wins", "games", "us_win_rate")
    rows, overall = data.to_dicts(), matchup.overall.rates[matchup.name.matchup].rate
    labels = [f"{names[row['country']]}: {fates[row['fate']]}" for row in rows]
    note = f"{first} win rate in those games: association, not cause"
    key: Key = [("95% interval", INK, "solid"), ("In all games", FAINT_INK, "dashed")]
    axes = figure.prepare_rows("Who wins when it happens", note, key, labels, tall=2.4)
    if not rows:
        draw.nothing(axes, "No country changes hands.")
        return Chart("stakes", figure, data, "No country changes hands in any game.")
    draw.percent_scale(axes, "x", draw.share_ticks(max(overall, *data["ci_high"]), 2))
    draw.upright(axes, overall, linestyles="dashed")
    draw.intervals(axes, rows)
    for side in matchup.sides:
        ys = [y for y, row in enumerate(rows) if row["side"] == side]
        colour = colour_of(side, matchup.sides)
        axes.plot([rows[y]["us_win_rate"] for y in ys], ys, "o", color=colour, ms=5, clip_on=False)
    parts = (f"{label}, {percent(r['us_win_rate'])}" for label, r in zip(labels, rows, strict=True))
    return Chart(
        "stakes", figure, data, f"Chart of the {first} win rate after {series(parts, 10)}."
    )


def _commonest(matchup: MatchupSummary) -> pl.DataFrame:
    """The fates that countries meet, from the most frequent."""
    met = matchup.fates.filter(pl.col("games") > 0)
    return met.sort("games", descending=True, maintain_order=True)


def most_often(matchup: MatchupSummary) -> str:
    names = {space.id: space.name for space in matchup.sample.layout.spaces}
    sentences = []
    for fate in matchup.run.game.fates:
        top = _commonest(matchup).filter(fate=fate.label).select("country", "share")
        parts = [f"{names[country]} ({percent(share)})" for country, share in top.head(3).rows()]
        then = f", then {series(parts[1:])}" if parts[1:] else ""
        sentences.append(
            f"The country that most often {fate.verb} is {parts[0]}{then}."
            if parts
            else f"No country {fate.verb} in any game."
        )
    return " ".join(sentences)


def position(game: Game, scenario: Mapping[str, Any]) -> Chart:
    if not game.layout.spaces:
        raise inapplicable("a chart of a position", game, "it has no map")
    figure, shown = Canvas(), game.tiles(dict(scenario))
    goals = {fate.side: fate.name for fate in reversed(game.fates)}
    key: Key = [(goals[s], colour_of(s, game.sides), "block") for s in game.sides if s in goals]
    title, note = scenario.get("name") or game.name, "A paler country is on its way to that colour."
    layout = arranged(game.layout_of(dict(scenario)))
    axes = _board(figure, layout, title, note, key, (1.25, 0.9))
    tiles: list[Bar] = []
    for space in layout.spaces:
        tile, name = shown[space.id], name_lines(space)
        colour = leaning(tile.lean)
        tiles.append((*tile_box(space), colour))
        gap, ink = 0.135, ink_on(colour)
        upper, lower = space.y - gap * len(tile.lines) / 2, space.y + gap * len(name) / 2
        _write(axes, space.x, upper, name, 7.5, gap, color=ink, weight="bold")
        _write(axes, space.x, lower, list(tile.lines), 7.2, gap, color=ink)
    draw.bars(axes, tiles, edgecolors=NEITHER, linewidths=0.6, zorder=2)
    if game.notice(dict(scenario)):
        figure.sign("", reconstruction=True)
    parts = [(space.name, ", ".join(shown[space.id].lines)) for space in layout.spaces]
    data = pl.DataFrame(parts, schema=["country", "state"], orient="row")
    alt = "; ".join(f"{name}: {state}" for name, state in parts if state)
    return Chart("position", figure, data, f"Map of the board. {alt}.")


def _board(figure: Canvas, layout: Layout, title: str, note: str, key: Key, step: Pair) -> Axes:
    """The links and areas, ready for tiles. `step` is the inches to a step of the layout."""
    spaces = {space.id: space for space in layout.spaces}
    xs, ys = [space.x for space in layout.spaces], [space.y for space in layout.spaces]
    left, right, top, bottom = min(xs) - 0.5, max(xs) + 0.55, min(ys) - 0.5, max(ys) + 0.45
    width, tall = step[0] * (right - left), step[1] * (bottom - top)
    spare = max(draw.width_of(note, draw.NOTE) + 0.2 - width, 0)
    key = [*key, ("Added link", INK, "dashed")] if layout.new_links else key
    axes = figure.prepare(
        title, note, key, tall=tall, width=width + spare, left=0, right=spare, below=0.03
    )
    axes.set(xlim=(left, right), ylim=(bottom, top))
    axes.set_axis_off()
    draw.strokes(axes, link_lines(layout), colors=FAINT_INK, linewidths=1.1, zorder=1)
    for area, box in zip(layout.areas, area_boxes(layout).values(), strict=True):
        draw.bars(axes, [(*box, RULE)], edgecolors=FAINT_INK, linewidths=1.1, zorder=1)
        label = area_label(box)
        corner = label[0] + HALF_WIDE, label[2] + HALF_TALL
        _write(axes, *corner, [f"{area.name}:", area.note], 8, 0.18, style="italic")
    draw.strokes(axes, routes(layout), linewidths=1.1, linestyles="dashed", zorder=1.5)
    stubs = []
    for link in layout.far_links:
        for here, there in (link, link[::-1]):
            x, y = spaces[here].x, spaces[here].y + HALF_TALL
            stubs.append([(x, y), (x, y + STUB)])
            lines = ["to", *spaces[there].name.split()]
            lines[:2] = [" ".join(lines[:2])]
            _write(axes, x, y + STUB + 0.09 * len(lines) + 0.03, lines, 7.5, 0.18, style="italic")
    draw.strokes(axes, stubs, colors=FAINT_INK, linewidths=1.1, linestyles="dotted")
    return axes


def name_lines(space: Space) -> list[str]:
    if len(space.name) <= LONG_NAME:
        return [space.name]
    lines = re.split("(?<=/)| ", space.name, maxsplit=1)
    if max(map(len, lines)) <= LONG_LINE:
        return lines
    first, *rest = textwrap.wrap(space.name, LONG_LINE)
    second = " ".join(rest)
    return [first, second if len(second) <= LONG_LINE else f"{second[: LONG_LINE - 1]}\u2026"]


def _write(
    axes: Axes, x: float, y: float, lines: list[str], size: float, gap: float, **style: Any
) -> None:
    """Centre lines on a point, each as a text of its own, which stays centred in any font."""
    for number, line in enumerate(lines):
        level = y + gap * (number - (len(lines) - 1) / 2)
        axes.text(x, level, line, size=size, ha="center", va="center_baseline", **style)
