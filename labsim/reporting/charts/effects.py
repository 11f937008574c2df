"""The charts of a comparison, a card table and a rebalance, from their rows alone."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import polars as pl

from labsim.analysis.experiment_result import Experiment
from labsim.analysis.experiments.cards import HARDLY_PLAYED, hardly_played
from labsim.engine.tables import Ending
from labsim.reporting.charts.canvas import Chart, Key
from labsim.reporting.charts.estimates import Estimate, estimates
from labsim.reporting.charts.sweep import Rows
from labsim.reporting.colours import FAINT_INK, FIRST, NEITHER, SECOND, colour_of
from labsim.reporting.words import capital, drawn, percent, points, series, settings
from labsim.runs.features import has_draws

MOST_CARDS = 24
MORE_OR_FEWER: Key = (
    ("More wins", FIRST, "dot"),
    ("Fewer wins", SECOND, "dot"),
    ("Not clear", NEITHER, "ring"),
)
"""Where a game has draws, a win that one side misses need not go to the other."""


def frame(rows: Rows) -> pl.DataFrame:
    return Experiment("", {}, list(map(dict, rows))).table


def apart(ids: Iterable[str]) -> dict[str, str]:
    """For each matchup's id, the parts of it that the others do not all share."""
    parts = {each: each.split("/") for each in ids}
    shared = set.intersection(*map(set, parts.values()))
    return {each: ", ".join(p for p in own if p not in shared) for each, own in parts.items()}


def comparison_labels(rows: Rows) -> list[str]:
    places = apart(row["a"] for row in rows)
    return [": ".join(filter(None, (places[row["a"]], settings(row["changes"])))) for row in rows]


def comparison(rows: Rows, sides: Mapping[str, str]) -> Chart:
    first = next(iter(sides.values()))
    marks, key = [], _effects_key(sides)
    for label, row in zip(comparison_labels(rows), rows, strict=True):
        marks.append(_effect(label, row, "difference"))
        if "draw_difference" in row:
            size, *ends = (row[f"draw_{each}"] for each in ("difference", "ci_low", "ci_high"))
            marks.append(Estimate("and its draws", size, ends[0], ends[1], points(size), FAINT_INK))
            key = [*MORE_OR_FEWER, ("Draws", FAINT_INK, "dot")]
    figure = estimates(
        f"What the change does to the {first} win rate",
        "B less A over the same seeds, with the 95% interval",
        key,
        marks,
        _in_points,
        line=0,
        name="Percentage points",
    )
    alt = f"Chart of the change in the {first} win rate, in points: {_told(marks)}."
    return Chart("comparison", figure, frame(rows).drop("endings", strict=False), alt)


def moved_endings(
    row: Mapping[str, Any], sides: Mapping[str, str], endings: Sequence[Ending], stem: str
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
    figure = estimates(
        "What moves in the ways games end",
        "Change in the share of games from A to B, with its 95% interval",
        [*key, ("Draws", NEITHER, "dot")] if has_draws(endings) else key,
        marks,
        _in_points,
        line=0,
        name="Percentage points",
    )
    alt = f"Chart of each ending's share of games in A and in B: {_told(marks)}."
    return Chart(stem, figure, frame(row["endings"]), alt)


def cards(rows: Rows, sides: Mapping[str, str], stem: str, top: int = MOST_CARDS) -> Chart:
    """Clear effects are never left out for larger ones that may be luck."""
    first, places = next(iter(sides.values())), apart(row["matchup"] for row in rows)
    shown = sorted(rows, key=lambda row: (not row["significant"], -abs(row["effect"])))[:top]
    shown.sort(key=lambda row: -row["effect"])
    marks = []
    for row in shown:
        label = ": ".join(filter(None, (places[row["matchup"]], row["name"])))
        marks.append(_effect(label + f" ({HARDLY_PLAYED})" * hardly_played(row), row, "effect"))
    figure = estimates(
        "What each event is worth"
        if len(shown) == len(rows)
        else f"The {len(shown)} strongest of {len(rows):,} events",
        f"{first} win rate with the event less without it, with the 95% interval",
        _effects_key(sides),
        marks,
        _in_points,
        line=0,
        name="Percentage points",
    )
    largest = sorted(marks, key=lambda mark: (not mark.filled, -abs(mark.value)))
    alt = f"Chart of events' effects on the {first} win rate, in points: {_told(largest)}."
    data = frame([{**row, "hardly_played": hardly_played(row)} for row in rows])
    return Chart(stem, figure, data, alt)


def rebalance(rows: Rows, side: str, asked: Mapping[str, Any], stem: str) -> Chart:
    """`asked` has the target and tolerance, if they are known."""
    places = apart(row["base"] for row in rows)
    marks = [
        Estimate(
            ": ".join(filter(None, (places[row["base"]], capital(row["description"])))),
            row["us_win_rate"],
            row["ci_low"],
            row["ci_high"],
            ", ".join(filter(None, (percent(row["us_win_rate"], 1), drawn(row, 1)))),
            FIRST if row["reached"] else NEITHER,
            bool(row["reached"]),
        )
        for row in rows
    ]
    target, reach = asked.get("target"), asked.get("tolerance", 0)
    aim = "" if target is None else f"; the band is {100 * target:.4g}% ± {100 * reach:.4g} points"
    figure = estimates(
        "Changes that come nearest the target",
        f"{side} win rate, with its interval{aim}",
        [("On target", FIRST, "dot"), ("Off target", NEITHER, "ring")],
        marks,
        lambda tick: f"{100 * tick:.4g}%",
        line=target,
        band=None if target is None else (max(target - reach, 0), min(target + reach, 1)),
    )
    return Chart(stem, figure, frame(rows), f"Chart of {side} win rates by change: {_told(marks)}.")


def _effect(label: str, row: Mapping[str, Any], key: str) -> Estimate:
    size, clear = row[key], bool(row["significant"])
    colour = (FIRST if size > 0 else SECOND) if clear else NEITHER
    return Estimate(label, size, row["ci_low"], row["ci_high"], points(size), colour, clear)


def _effects_key(sides: Mapping[str, str]) -> Key:
    key: Key = [(f"Helps the {name}", colour_of(s, sides), "dot") for s, name in sides.items()]
    return [*key, ("Not clear", NEITHER, "ring")]


def _in_points(tick: float) -> str:
    return points(tick, None)


def _told(marks: Sequence[Estimate]) -> str:
    return series((f"{mark.label} {mark.text}" for mark in marks), 10)
