"""How far a reconstruction's sensitivity cases move the win rate, on each kind of page."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from labsim.analysis.experiments.spread import Rows, end_name, extremes, spread_told
from labsim.engine.phrases import count
from labsim.reporting.blocks import Block, Bullets, Code, Link, Note, Section, Table
from labsim.reporting.charts import cases as charts
from labsim.reporting.charts.effects import frame
from labsim.reporting.findings import Finding
from labsim.reporting.script import changed_keys
from labsim.reporting.sheet import Sheet
from labsim.reporting.subject import Subject, Whole
from labsim.reporting.words import capital, percent, points
from labsim.runs.changes import setting_words

TITLE = "How far the assumptions matter"
MOST_CHARTS = 12
METHOD = (
    "Each case moves one doubtful part of the reconstruction to a low end, meant to hurt, or a "
    "high end, meant to help, and plays the same seeds again. Some have only one end. An end can "
    "work the other way: a table may serve the enemy too, and the players were not trained for it. "
    "“Clear” allows for the number of comparisons. The cases are tried one at a time, and the "
    "printed game may differ in several ways at once, so their spread is no bound."
)


def finding(whole: Whole) -> Iterator[Finding]:
    """The matchup whose win rate the cases move most."""

    def reach(own: Rows) -> float:
        low, high = extremes(own)
        return float(high["us_win_rate"] - low["us_win_rate"])

    if played := whole.cases:
        own = max(played.values(), key=reach)
        where = "The spread is widest in" if len(played) > 1 and reach(own) else "In"
        title = whole.named[own[0]["base"]].title
        yield "The assumptions.", f"{where} {title}: {spread_told(own, whole.first)}"


def of_run(whole: Whole, sheet: Sheet) -> Section | None:
    if not whole.cases:
        return unplayed(whole, sheet)
    return Section("cases", TITLE, list(overview(whole, sheet)))


def unplayed(whole: Whole, sheet: Sheet) -> Section | None:
    usual = [name.difficulty == whole.run.game.default_difficulty for name in whole.names]
    return None if whole.cases or whole.ranges else _unplayed(whole, usual.index(any(usual)))


def overview(whole: Whole, sheet: Sheet) -> Iterator[Block]:
    lines = [
        [
            whole.named[base].title,
            *(percent(row["us_win_rate"], 1) for row in (own[0], *extremes(own))),
            *([_draws(own)] if whole.run.has_draws else []),
            f"{sum(row['significant'] for row in own[1:])} of {len(own) - 1}",
            f"{own[0]['games']:,}",
        ]
        for base, own in whole.cases.items()
    ]
    heads = ["Matchup", "As it stands", "Lowest", "Highest"]
    heads += ["Draws"] * whole.run.has_draws + ["Clear ends", "Games each"]
    yield Table(f"The {whole.first} win rate over the sensitivity cases", heads, lines)
    drawn = list(whole.cases.items())[:MOST_CHARTS]
    yield sheet.gallery(
        *(
            charts.tornado(own, whole.first, whole.named[base].title, f"cases-{number}")
            for number, (base, own) in enumerate(drawn, 1)
        )
    )
    rows = [row for own in whole.cases.values() for row in own]
    if len(drawn) < len(whole.cases):
        yield "These are the first of the matchups. labsim.charts.tornado draws any other."
    yield Note([METHOD, Link("CSV", sheet.table("cases", frame(rows)))])
    yield _reasons(rows)


def of_matchup(subject: Subject, sheet: Sheet) -> Section | None:
    """At a difficulty without cases of its own, those of its scenario at another."""
    whole, name = subject.whole, subject.name
    near = [whole.named[base] for base in whole.cases if whole.named[base].row == name.row]
    if not near:
        return None if whole.ranges else _unplayed(whole, subject.sample.index)
    shown = name if name in near else near[0]
    own = whole.cases[shown.matchup]
    told = spread_told(own, whole.first)
    lines = [
        [
            end_name(row),
            percent(row["us_win_rate"], 1),
            *(percent(row[key], 1) for key in ("draw_rate", "loss_rate") if key in row),
            points(row["difference"]),
            f"{points(row['difference_low'])} to {points(row['difference_high'])}",
        ]
        for ends in charts.by_reach(own)
        for row in ends.values()
        if row["significant"]
    ]
    heads = ["Case", "Wins", *["Draws", "Losses"] * whole.run.has_draws, "Points", "95% interval"]
    blocks: list[Block] = [
        capital(told) if shown == name else f"The cases were played {shown.at_level}. There {told}",
        sheet.gallery(charts.tornado(own, whole.first, shown.title, "cases")),
        *([Table("The ends that clearly move the win rate", heads, lines)] if lines else []),
        Note([METHOD]),
        _reasons(own),
    ]
    return Section("cases", TITLE, blocks)


def _draws(own: Rows) -> str:
    least, most = (percent(pick(row["draw_rate"] for row in own), 1) for pick in (min, max))
    return least if least == most else f"{least} to {most}"


def _reasons(rows: Rows) -> Bullets:
    return Bullets(list({f"{row['name']}.": row["why"] for row in rows if row["case"]}.items()))


def _unplayed(whole: Whole, index: int) -> Section | None:
    run = whole.run
    stored = run.manifest["matchups"][index]
    if run.manifest["signature"] != run.game.signature:
        return None  # another version's scenario may have other keys
    if not (cases := run.game.cases(stored["scenario"])):
        return None
    columns, changed = stored["columns"], changed_keys(run, stored)
    alike = [each for each in run.manifest["matchups"] if each["scenario"] == stored["scenario"]]
    name = whole.names[index]
    words = ["labsim", "sensitivity", "SCENARIO.toml" if changed is None else columns["scenario"]]
    words += ["--difficulty", columns["difficulty"]] if columns["difficulty"] else []
    for side in run.game.deciding_sides:
        for policy in dict.fromkeys(_policy(each, side) for each in alike):
            words += [f"--{side}", policy]
    words += setting_words(changed or {})
    told = (
        f"This run did not play the reconstruction's {count(len(cases), 'sensitivity case')}, so "
        "it cannot say how far the assumed values move its figures. “labsim balance” plays them "
        f"for its report, and this plays them for {name.scenario} {name.at_level}:"
    )
    return Section("cases", TITLE, [told, Code(shlex.join(words))])


def _policy(stored: Mapping[str, Any], side: str) -> str:
    """A run does not keep the path of a user's policy or weights."""
    name: str = stored["columns"][side]
    return name if name.partition(":")[0] == stored["policies"][side].get("built_in") else "POLICY"
