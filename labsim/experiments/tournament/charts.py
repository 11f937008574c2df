"""A tournament's matrix and ratings."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from matplotlib.figure import Figure

from labsim.errors import BadInput
from labsim.experiments.common.chart_input import ChartInput, ResultLike
from labsim.experiments.tournament.tables import SETTING, Rows, Tables, by_setting, setting_of
from labsim.plots import canvas as draw
from labsim.plots.canvas import Bar, Canvas, Chart, house_style
from labsim.plots.colours import FAINT_INK, FIRST, NEITHER, PAPER, colour_of, leaning_of
from labsim.plots.estimates import Estimate, estimates
from labsim.runs.plan.changes import BASE_VARIANT
from labsim.runs.store.experiment_record import frame
from labsim.wording import count, decimals_for, drawn, interval, percent, series

WIDEST_COLUMN = 1.5


def tournament(result: Tables | ResultLike) -> Figure:
    """Draw the matrix of `labsim.tournament`, or its ranking against a side that does not decide.

    Args:
        result: The tournament, its run, or the rows of its `matrix` for one scenario and variant.

    Example:
        >>> result = labsim.tournament(us="random", jihadist="random", games=5)
        >>> figure = labsim.charts.tournament(result)
    """
    given = _one_setting(result, "matrix", "difficulty games us_win_rate ci_low ci_high")
    with house_style():
        if "rank" in given.rows[0]:
            return given.signed(draw_ranking(given.rows, given.sides, ""), _setting(given.rows))
        return given.signed(draw_matrix(given.rows, given.sides, ""), _setting(given.rows))


def ratings(result: Tables | ResultLike) -> Figure:
    """Draw the ratings of `labsim.tournament`, which only two-player matchups have.

    Args:
        result: The tournament, its run, or the rows of its `ratings` for one scenario and variant.

    Example:
        >>> result = labsim.tournament(us="random", jihadist="random", games=5)
        >>> figure = labsim.charts.ratings(result)
    """
    given = _one_setting(result, "ratings", "side policy rating rating_low rating_high")
    with house_style():
        return given.signed(draw_ratings(given.rows, given.sides, ""), _setting(given.rows))


def _one_setting(result: Tables | ResultLike, table: str, columns: str) -> ChartInput:
    rows = getattr(result, table) if isinstance(result, Tables) else result
    given = ChartInput.read(rows, "tournament", f"{' '.join(SETTING)} {columns}", table)
    if len(by_setting(given.rows)) > 1:
        raise BadInput(
            f"this tournament has several settings; filter its `{table}` to one "
            f"{series(SETTING)}, and give that"
        )
    return given


def _setting(rows: Rows) -> str:
    scenario, decks, variant = setting_of(rows[0])
    parts = [scenario, decks and count(decks, "deck"), variant != BASE_VARIANT and variant]
    return ", ".join(filter(None, parts))


def draw_matrix(rows: Rows, sides: Mapping[str, str], stem: str) -> Chart:
    """The matchups of one setting, the strongest of each side first and solitaire last."""
    (first, first_name), (second, second_name) = sides.items()
    down: dict[str, list[float]] = {}
    across: dict[tuple[str, str | None], list[float]] = {}
    for row in rows:
        down.setdefault(row[first], []).append(row["us_win_rate"])
        across.setdefault((row[second], row["difficulty"]), []).append(row["us_win_rate"])
    ys = sorted(down, key=lambda name: -sum(down[name]))
    xs = sorted(across, key=lambda pair: (bool(pair[1]), 0 if pair[1] else sum(across[pair])))
    labels = [draw.fitted(name, 2) for name in ys]
    columns = [draw.fitted(name, WIDEST_COLUMN) for name, _ in xs]
    left = 0.2 + max(map(draw.width_of, labels))
    wide = max(0.75, 0.05 + max(map(draw.width_of, columns))) * len(xs)
    figure = Canvas()
    axes = figure.prepare(
        f"How often the {first_name} wins",
        f"{first_name} policies down, {second_name} policies across; with 95% intervals",
        tall=(0.58 if "draw_rate" in rows[0] else 0.44) * len(ys),
        width=max(draw.WIDTH, left + wide + 0.1),
        left=left,
        right=0.1,
        below=0.45,
    )
    draw.rows(axes, labels)
    draw.scale(axes, "x", range(len(xs)), columns, limits=(-0.5, len(xs) - 0.5), rules=False)
    for x, (_, level) in enumerate(xs):
        if level:
            style: dict[str, Any] = {"size": 7.5, "ha": "center", "color": FAINT_INK}
            axes.text(x, len(ys) + 0.3, f"solo, {level}", **style)
    cells: list[Bar] = []
    for row in rows:
        x, y = xs.index((row[second], row["difficulty"])), ys.index(row[first])
        colour, digits = leaning_of(row), decimals_for(row["games"])
        cells.append((x - 0.5, x + 0.5, y - 0.5, y + 0.5, colour))
        rate, span = (
            percent(row["us_win_rate"], digits),
            interval(row["ci_low"], row["ci_high"], digits),
        )
        draw.cell(axes, x, y, colour, (rate, draw.TEXT), (span, 7), drawn(row, digits))
    draw.bars(axes, cells, edgecolors=PAPER, linewidths=1.5)
    told = (f"{name} {percent(sum(down[name]) / len(down[name]))}" for name in ys)
    alt = f"Heat map of the {first_name} win rate by policy. On average: {series(told, 10)}."
    return Chart(stem, figure, frame(rows), alt)


def draw_ranking(rows: Rows, sides: Mapping[str, str], stem: str) -> Chart:
    """The matchups of one setting, where the second side makes no decisions."""
    (first, side), _ = sides.items()
    several = len({row["difficulty"] for row in rows}) > 1
    marks = [
        Estimate(
            f"{row[first]}, {row['difficulty']}" if several else row[first],
            row["us_win_rate"],
            row["ci_low"],
            row["ci_high"],
            ", ".join(filter(None, (percent(row["us_win_rate"], 1), drawn(row, 1)))),
            NEITHER if row["clearly_behind"] else FIRST,
            not row["clearly_behind"],
        )
        for row in rows
    ]
    figure = estimates(
        f"How often each {side} policy wins",
        "From the best score down, with 95% intervals",
        [("Could be the best", FIRST, "dot"), ("Clearly behind", NEITHER, "ring")],
        marks,
        lambda tick: f"{100 * tick:.4g}%",
    )
    told = series((f"{mark.label} {mark.text}" for mark in marks), 16)
    return Chart(stem, figure, frame(rows), f"Chart of {side} win rates by policy: {told}.")


def draw_ratings(rows: Rows, sides: Mapping[str, str], stem: str) -> Chart:
    """The policies of one setting."""
    marks = [
        Estimate(
            row["policy"],
            row["rating"],
            row["rating_low"],
            row["rating_high"],
            _whole(row["rating"]),
            colour_of(row["side"], sides),
        )
        for row in sorted(rows, key=lambda row: (list(sides).index(row["side"]), -row["rating"]))
    ]
    figure = estimates(
        "Ratings in two-player games",
        "With 95% intervals; equal ratings win equally often against each other",
        [(f"{name} policy", colour_of(side, sides), "dot") for side, name in sides.items()],
        marks,
        _whole,
    )
    told = (
        f"{sides[row['side']]} {row['policy']} {_whole(row['rating'])}"
        for row in sorted(rows, key=lambda row: -row["rating"])
    )
    return Chart(stem, figure, frame(rows), f"Chart of the policies' ratings: {series(told, 16)}.")


def _whole(rating: float) -> str:
    return str(round(rating)).replace("-", "\N{MINUS SIGN}")
