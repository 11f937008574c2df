"""Policies against each other: the matrix, the ratings and each side's best mix."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from labsim.analysis.experiment_result import Experiment
from labsim.analysis.ranking import ranking_told
from labsim.analysis.scores import SCORING
from labsim.analysis.standings import SMALLEST_SHARE
from labsim.analysis.tournament import SETTING
from labsim.engine.phrases import count
from labsim.reporting.blocks import Block, Note, Section, Table
from labsim.reporting.charts import tournament as charts
from labsim.reporting.charts.rates import MOST_ROWS
from labsim.reporting.charts.sweep import Rows
from labsim.reporting.sheet import Sheet
from labsim.reporting.subject import Whole
from labsim.reporting.words import interval, percent, points, series, shortened
from labsim.runs.features import is_solo

TITLE = "Tournament"
SHARES = ("us_win_rate", "draw_rate", "loss_rate", "score")
ENDS = ("", "_low", "_high")
CLEARLY = "Each interval stands alone, but “clearly” allows for the number of policies."
SURE = 0.95
"""A policy is surely in a mix if it is in this part of the resamples' mixes."""


def headline(whole: Whole, found: Experiment) -> str:
    settings = list(charts.by_setting(whole.tournament.matrix.to_dicts()).values())
    told = f"In {_place(whole, settings[0][0], len(settings))}, {_told(whole, settings[0])}"
    if more := len(settings) - 1:
        told += f" The sections below cover {count(more, 'other setting')} too."
    return told


def _place(whole: Whole, row: Mapping[str, Any], settings: int) -> str:
    parts = [whole.named[row["matchup"]].scenario]
    parts += [count(row["decks"], "deck")] if (row["decks"] or 1) > 1 else []
    varied = settings > 1 and whole.win_rates["variant"].n_unique() > 1
    return ", ".join([*parts, *([shortened(row["variant"], 60)] if varied else [])])


def _own(whole: Whole, table: str, row: Mapping[str, Any]) -> Rows:
    rows = getattr(whole.tournament, table).to_dicts()
    return charts.by_setting(rows).get(tuple(row[key] for key in SETTING), [])


def _told(whole: Whole, cells: Rows) -> str:
    if is_solo(whole.run.game):
        first = [row for row in cells if row["difficulty"] == cells[0]["difficulty"]]
        return f"{whole.named[first[0]['matchup']].at_level}, {ranking_told(first)}"
    if not (ratings := _own(whole, "ratings", cells[0])):
        best = max(cells, key=lambda row: row["us_win_rate"])
        rate, level = whole.rates[best["matchup"]], whole.named[best["matchup"]].level
        policy = shortened(best[next(iter(whole.sides))], 60)
        return (
            f"the highest {whole.first} win rate in solitaire is that of “{policy}” at {level}, "
            f"{rate.text} ({rate.interval})."
        )
    used = [row for row in ratings if row["share"] >= SMALLEST_SHARE]
    mixes = []
    for side, name in whole.sides.items():
        own = sorted((row for row in used if row["side"] == side), key=lambda row: -row["share"])
        names = series((f"“{shortened(row['policy'], 60)}”" for row in own), 4)
        mixes.append(f"{names if len(own) == 1 else f'a mix of {names}'} for the {name}")
    [value] = _own(whole, "equilibrium", cells[0])
    told = (
        f"the best two-player choice is {', and '.join(mixes)}. The {whole.first} then wins "
        f"{percent(value['us_win_rate'], 1)} ({interval(value['ci_low'], value['ci_high'])})."
    )
    if any(row["in_mix"] < SURE for row in used):
        told += " More games could change the choice of policies."
    return told


def sections(whole: Whole, found: Experiment, sheet: Sheet) -> Iterator[Section]:
    settings = charts.by_setting(whole.tournament.matrix.to_dicts())
    note = (
        "A side's best mix is how often to pick each of these policies against an opponent who "
        "also picks well. “In the mix” is how often a policy stays in it when the games are "
        "resampled; “wins” is its own win rate against the other side's mix. Solitaire is played "
        "under other rules, so it has no part in ratings or mixes. Only differences of rating "
        "mean anything, so one policy is fixed and has no interval."
    )
    for number, cells in enumerate(settings.values(), 1):
        place = _place(whole, cells[0], len(settings))
        blocks: list[Block] = [f"In {place}, {_told(whole, cells)}"] if len(settings) > 1 else []
        if is_solo(whole.run.game):
            chart = charts.ranking(cells[:MOST_ROWS], whole.first, f"ranking-{number}")
            blocks += [sheet.gallery(chart), *_rankings(whole, cells), Note([CLEARLY])]
        else:
            blocks.append(sheet.gallery(charts.matrix(cells, whole.sides, f"matrix-{number}")))
        if ratings := _own(whole, "ratings", cells[0]):
            chart = charts.ratings(ratings, whole.sides, f"ratings-{number}")
            blocks += [sheet.gallery(chart), *_mixes(whole, ratings), Note([note])]
        blocks += [Note([SCORING])] * whole.run.has_draws
        title = place if len(settings) > 1 else "Policy against policy"
        yield Section(f"tournament-{number}", title, blocks)


def _rankings(whole: Whole, cells: Rows) -> Iterator[Table]:
    heads = ["Policy", "Wins", *["Draws", "Losses"] * whole.run.has_draws, "Score"]
    for _, group in itertools.groupby(cells, lambda row: row["difficulty"]):
        rows = list(group)
        lines = [
            [
                row["us"],
                *(percent(row[key], 1) for key in SHARES if key in row),
                ""
                if row["behind"] is None
                else "{} ({} to {})".format(*(points(row[f"behind{end}"]) for end in ENDS)),
            ]
            for row in rows
        ]
        caption = f"The {whole.first} policies {whole.named[rows[0]['matchup']].at_level}"
        yield Table(caption, [*heads, "The best's lead, with its 95% interval"], lines)


def _mixes(whole: Whole, ratings: Rows) -> Iterator[Table]:
    for side, name in whole.sides.items():
        own = (row for row in ratings if row["side"] == side)
        lines = [
            [
                row["policy"],
                percent(round(row["share"], 6)),
                interval(abs(row["share_low"]), abs(row["share_high"]), 0),
                *(percent(round(row[key], 6)) for key in ("in_mix", "against_mix")),
            ]
            for row in sorted(own, key=lambda row: (-row["share"], -row["against_mix"]))
        ]
        heads = ["Policy", "Share", "95% interval", "In the mix", "Wins"]
        yield Table(f"The best {name} mix", heads, lines)
