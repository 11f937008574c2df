"""The charts of a comparison."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

from labsim.core.tables import Ending
from labsim.experiments.common.chart_input import ChartInput, ResultLike, source
from labsim.experiments.compare.rows import Comparison, change_text, labels
from labsim.plots.canvas import Chart, Key, house_style
from labsim.plots.colours import FAINT_INK, FIRST, NEITHER, SECOND, colour_of
from labsim.plots.estimates import Estimate, differences, effect, effects_key, in_words, skill_key
from labsim.plots.win_rates import check_rows
from labsim.runs.limits import whole_number
from labsim.runs.optional_parts import has_draws
from labsim.runs.store.experiment_record import frame
from labsim.wording import percent, points

MORE_OR_FEWER: Key = (
    ("More wins", FIRST, "dot"),
    ("Fewer wins", SECOND, "dot"),
    ("Not clear", NEITHER, "ring"),
)
"""Where a game has draws, a win that one side misses need not go to the other."""
COLUMNS = "a changes games difference ci_low ci_high significant endings"


def comparison(result: ResultLike) -> Figure:
    """Draw each difference that `labsim.compare` found, with its interval.

    Args:
        result: Its rows, or its run.

    Example:
        >>> figure = labsim.charts.comparison(labsim.compare(vs="prestige=5", games=20))
    """
    given = ChartInput.read(result, "compare", COLUMNS)
    check_rows(given.rows)
    with house_style():
        return given.signed(draw_comparison(given.rows, given.sides), source(given.rows, "a"))


def moved_endings(result: ResultLike, row: int = 0) -> Figure:
    """Draw what moved in the ways games end, in one row of `labsim.compare`.

    Args:
        result: Its rows, or its run.
        row: Which comparison, from 0.

    Example:
        >>> figure = labsim.charts.moved_endings(labsim.compare(vs="prestige=5", games=20))
    """
    given = ChartInput.read(result, "compare", COLUMNS)
    chosen = given.rows[whole_number("row", row, 0, len(given.rows) - 1)]
    endings = given.result.summary.run.endings if given.result else given.game.endings
    with house_style():
        chart = draw_endings(chosen, given.sides, endings, "")
        return given.signed(chart, f"{change_text(chosen)} in {source([chosen], 'a')}")


def draw_comparison(rows: Sequence[Comparison], sides: Mapping[str, str]) -> Chart:
    first = next(iter(sides.values()))
    marks, key = list[Estimate](), effects_key(sides)
    rests: list[Estimate] = []
    for label, row in zip(labels(rows), rows, strict=True):
        if not (row.get("change") or "skill" in row):  # What is left over follows the parts.
            marks, rests = [*marks, *rests], []
        marks.append(effect(label, row, "difference"))
        if "draw_difference" in row:
            size, ends = row["draw_difference"], (row["draw_ci_low"], row["draw_ci_high"])
            marks.append(Estimate("and its draws", size, *ends, points(size), FAINT_INK))
            key = [*MORE_OR_FEWER, ("Draws", FAINT_INK, "dot")]
        if row.get("left_over_high", 0) != row.get("left_over_low", 0):
            size, ends = row["left_over"], (row["left_over_low"], row["left_over_high"])
            clear = not ends[0] <= 0 <= ends[1]
            name = f"left over of {label}"
            rests.append(Estimate(name, size, *ends, points(size), NEITHER, clear))
    marks += rests
    title = f"What the change does to the {first} win rate"
    figure = differences(
        title,
        "B less A over the same seeds, with the 95% interval",
        [*key, *skill_key(rows)],
        marks,
    )
    alt = f"Chart of the change in the {first} win rate, in points: {in_words(marks)}."
    return Chart("comparison", figure, frame(rows).drop("endings", strict=False), alt)


def draw_endings(
    row: Comparison, sides: Mapping[str, str], endings: Sequence[Ending], stem: str
) -> Chart:
    names = {ending.reason: ending.name for ending in endings}
    marks = [
        Estimate(
            names.get(each["reason"], each["reason"]),
            each["difference"],
            each["ci_low"],
            each["ci_high"],
            f"{percent(each['a_share'])} to {percent(each['b_share'])}",
            colour_of(each["winner"], sides),
        )
        for each in row["endings"]
    ]
    key: Key = [(f"{name} wins", colour_of(side, sides), "dot") for side, name in sides.items()]
    key = [*key, ("Draws", NEITHER, "dot")] if has_draws(endings) else key
    note = "Change in the share of games from A to B, with its 95% interval"
    figure = differences("What moves in the ways games end", note, key, marks)
    alt = f"Chart of each ending's share of games in A and in B: {in_words(marks)}."
    return Chart(stem, figure, frame(row["endings"]), alt)
