"""The index page: the answer first, then the evidence.

To add a section, write a function like those below and put it in `SECTIONS`. It gives None for a
run that it has nothing to say about. An experiment's own sections take the place of these.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import zip_longest
from typing import Any

import polars as pl

from labsim.analysis.difficulty_steps import SMALL_STEP
from labsim.analysis.matchup_names import MatchupName, level_name
from labsim.analysis.summaries import RunSummary
from labsim.core.tables import DRAW
from labsim.plots import win_rates as rates
from labsim.plots.canvas import Chart
from labsim.plots.colours import leaning
from labsim.plots.win_rates import verdict_colour
from labsim.reporting import assumptions
from labsim.reporting.blocks import (
    Block,
    Bullets,
    Cell,
    Download,
    Facts,
    Gallery,
    Grid,
    Link,
    Note,
    Section,
)
from labsim.reporting.design_sections import design_sections
from labsim.reporting.findings import findings, headline, kind_of_step
from labsim.reporting.html import PageFolder
from labsim.reporting.publishing import INDEX
from labsim.reporting.reproduction import reproduction
from labsim.reporting.result import REST, Contents
from labsim.wording import count, decimals_for, named, percent, plural, points, series

MOST_LADDERS = 12
ROWS_A_CHART = 24


def write_index(contents: Contents, folder: PageFolder) -> None:
    summary, beside = contents.summary, contents.beside
    sections: list[Section | None] = [s for each in beside if each.leads for s in each.sections()]
    sections += [answer(contents, folder)] if contents.title is None else []
    sections += contents.result.sections() if contents.result else ()
    sections += design_sections(contents.designs)
    sections += [s for each in beside if not each.leads for s in each.sections()]
    if not any(each.varies_assumptions for each in contents.results):
        usual = [name.difficulty == summary.run.game.default_difficulty for name in summary.names]
        sections.append(assumptions.unplayed_cases(summary, usual.index(any(usual))))
    sections += [details(contents)] if contents.title else [make(summary) for make in SECTIONS]
    sections.append(assumptions.rests_on(summary, range(len(summary.names))))
    sections.append(reproduction(contents, folder))
    folder.page(
        INDEX,
        "index.html",
        game=summary.run.manifest["game"]["name"],
        design=series(dict.fromkeys(d.name for d in contents.designs if d.is_named), 4),
        kind=contents.title or "Balance report",
        size=size(summary),
        headline=opening(contents),
        assumed=assumptions.assumed_skill(summary, contents.seated) if contents.title else "",
        warnings=warnings(contents),
        sections=list(filter(None, sections)),
    )


def opening(contents: Contents) -> str:
    if contents.title is None:
        text = headline(contents.summary)
    elif contents.result is None:
        text = f"This {contents.title.lower()} has no answer until all its games are played."
    else:
        text = contents.result.headline()
    for each in contents.beside:
        text = f"{each.headline()} {REST} {text}" if each.leads else text
    return re.sub(r"([?!])\.(?= |$)", r"\1", text)


def warnings(contents: Contents) -> list[str]:
    run = contents.summary.run
    return [*assumptions.shortfall(run), *(run.experiment.warnings if run.experiment else ())]


def details(contents: Contents) -> Section:
    """An experiment's links to the pages of its main matchups."""
    summary, items = contents.summary, list[tuple[str | Link, list[str | Link]]]()
    for matchup, why in contents.pages.items():
        name, rate = summary.named[matchup], summary.rates[matchup]
        text = f": the {summary.first} wins {rate.text} ({rate.interval}).{rate.rest}"
        items.append((why, [Link(name.title, name.page), text]))
    held = f"The run holds {count(len(summary.names), 'matchup')}."
    if len(items) < len(summary.names):
        held += " Those without a page can be drawn with labsim.charts."
    data = Download("All win rates as CSV", "win-rates", summary.win_rates)
    return Section("matchups", "In detail", [Facts(items), Note([held, data])])


def size(summary: RunSummary) -> str:
    runs = {summary, *filter(None, summary.others.values())}
    games = sum(rate.games for each in runs for rate in each.rates.values())
    return f"{count(games, 'game')} in {count(len(summary.names), 'matchup')}"


def rate_cells(
    contents: Contents, name: MatchupName, root: str | None, current: bool = False
) -> dict[str, Cell]:
    """A matchup's cell for each level of skill. With no `root` they have no link."""
    href = "" if root is None or current or name.matchup not in contents.pages else root + name.page
    return {
        player: Cell(
            rate.text, rate.interval.rstrip("%"), href, leaning(rate.lean), current, rate.drawn
        )
        if rate
        else Cell("", "not played")
        for player, rate in contents.summary.skill_rates(name).items()
    }


def _verdict_cell(contents: Contents, name: MatchupName, root: str | None) -> Cell:
    found, rates = contents.summary.verdict(name), contents.summary.skill_rates(name).values()
    href = root + name.page if root is not None and name.matchup in contents.pages else ""
    figures = " / ".join(percent(rate.rate) if rate else "?" for rate in rates)
    return Cell("", found.label, href, verdict_colour(contents.summary, found), aside=figures)


def grids(contents: Contents, root: str | None) -> Iterator[Grid]:
    """Two-player matchups are played under other rules, so they stand apart."""
    summary = contents.summary
    for solitaire in (True, False):
        ladders = [row for row in summary.ladders if (row[0].seats < 2) == solitaire]
        present = {name.level for row in ladders for name in row}
        levels = [level for level in summary.levels if level in present]
        if rows := _by_skill(ladders, levels, lambda name: rate_cells(contents, name, root)):
            mode = "Solitaire" if solitaire else "Two players"
            drawn = ", and the draws; the rest are losses" if summary.run.has_draws else ""
            caption = f"{mode}: {summary.first} win rate and its 95% interval{drawn}"
            yield Grid(caption, levels, rows)
            if summary.others:
                rows = _by_skill(ladders, levels, lambda n: {"": _verdict_cell(contents, n, root)})
                yield Grid(
                    f"{mode}: what holds {summary.every_level}, with the rates above", levels, rows
                )


def _by_skill(
    ladders: list[list[MatchupName]],
    levels: list[str],
    cells: Callable[[MatchupName], Mapping[str, Cell | None]],
) -> list[tuple[str, list[Cell | None]]]:
    """A grid's rows: one for each ladder and player, with a column for each difficulty."""
    rows = []
    for ladder in ladders:
        own = {name.level: cells(name) for name in ladder}
        players = own[ladder[0].level]
        for player in players:
            name = ladder[0].played_by(player) if len(players) > 1 else ladder[0]
            rows.append((name.ladder, [own.get(level, {}).get(player) for level in levels]))
    return rows


def key_findings(contents: Contents) -> Bullets:
    """The findings, and last the players whose skill they assume."""
    found = [] if contents.title else findings(contents.summary)
    found += [("The assumptions.", each.headline()) for each in contents.beside if not each.leads]
    assumed = assumptions.assumed_skill(contents.summary, contents.seated)
    return Bullets([*found, ("The players.", assumed)])


def answer(contents: Contents, folder: PageFolder) -> Section:
    summary = contents.summary
    legend: list[str | Link | Download] = [
        f"Blue favours the {summary.first} and orange the {summary.second}. "
        "Each figure leads to its matchup's page."
    ]
    if len(contents.pages) < len(summary.played):
        legend.append(f"To keep this file small, only the first {len(contents.pages)} have one.")
    if summary.played and len(summary.ladders) * (1 + len(summary.others)) <= rates.MOST_ROWS:
        legend.append(Link("Image", f"{folder.picture(rates.grid(summary)).name}.svg"))
    legend.append(Download("CSV", "grid", summary.win_rates_by_skill))
    blocks: list[Block] = [*grids(contents, ""), Note(legend), key_findings(contents)]
    return Section("answer", "Who wins", blocks)


def steps(summary: RunSummary) -> Section | None:
    if summary.steps.is_empty():
        return None

    def cells(name: MatchupName) -> dict[str, Cell | None]:
        matters = kind_of_step(summary, name) in ("harder", "easier")
        each = summary.skill_steps(name).items()
        return {player: _step_cell(step, matters) if step else None for player, step in each}

    level_word = summary.words.difficulty
    reached = set(map(level_name, summary.steps["harder"]))
    levels = [level for level in summary.levels if level in reached]
    stepped = set(summary.steps["matchup"])
    ladders = [row for row in summary.ladders if any(name.matchup in stepped for name in row)]
    rows = _by_skill(ladders, levels, cells)
    caption = f"Change in the {summary.first} win rate from the {level_word} before, in points"
    everywhere = f" {summary.every_level}" if summary.others else ""
    note = (
        f"Under each change is its 95% interval, which allows for both {plural(level_word)} "
        "playing the same seeds. A step is coloured, and said above to matter, only if it is "
        f"surely over {100 * SMALL_STEP:.0f} points{everywhere}, after allowing for the number "
        "of steps."
    )
    every = [each.steps for each in (summary, *filter(None, summary.others.values()))]
    data = Download("CSV", "steps", pl.concat(every))
    blocks: list[Block] = [Grid(caption, [f"to {x}" for x in levels], rows), Note([note, data])]
    return Section("steps", f"What each {level_word} adds", blocks)


def _step_cell(step: Mapping[str, Any], matters: bool) -> Cell:
    decimals = decimals_for(step["games"])
    ends = " to ".join(points(step[end], decimals) for end in ("ci_low", "ci_high"))
    colour = leaning(max(-1, min(1, step["difference"] * 3))) if matters else ""
    return Cell(points(step["difference"], decimals), ends, colour=colour)


def endings(summary: RunSummary) -> Section | None:
    if not summary.played:
        return None
    blocks: list[Block] = []
    charts: list[list[Chart]] = []
    for each in (summary, *filter(None, summary.others.values())):
        players = series(dict.fromkeys(named(name.player) for name in each.played))
        stem = f"outcomes-skill-{len(charts)}" if charts else "outcomes"
        own = [
            rates.outcomes(
                each,
                names,
                f"{title}, with {players}" if summary.others else title,
                f"{stem}-{number}",
            )
            for number, (title, names) in enumerate(_groups(each)[:MOST_LADDERS], 1)
        ]
        if own:
            text = _commonest(each, pl.concat(chart.data for chart in own))
            blocks.append(
                f"With {players}: {text[0].lower()}{text[1:]}" if summary.others else text
            )
            charts.append(own)
    shown = [chart for row in zip_longest(*charts) for chart in row if chart]
    blocks += [Gallery(*shown), meanings(summary, pl.concat(chart.data for chart in shown))]
    if len(_groups(summary)) > MOST_LADDERS:
        blocks.insert(0, "These are the first of the matchups. Each one's page has its endings.")
    return Section("endings", "How games end", blocks)


def _groups(summary: RunSummary) -> list[tuple[str, list[MatchupName]]]:
    """The title and the matchups of each chart of endings."""
    ladders = [[name for name in row if name.matchup in summary.rates] for row in summary.ladders]
    groups = [(row[0].ladder, row) for row in ladders if len(row) > 1]
    for level in summary.levels:
        alone = [row[0] for row in ladders if len(row) == 1 and row[0].level == level]
        for start in range(0, len(alone), ROWS_A_CHART):
            names = alone[start : start + ROWS_A_CHART]
            groups.append((names[0].ladder if len(names) == 1 else level, names))
    return groups


def _commonest(summary: RunSummary, endings: pl.DataFrame) -> str:
    """Shares are added, not games, so that each matchup counts equally."""
    totals = endings.group_by("winner", "ending", maintain_order=True).agg(
        pl.col("games", "share").sum()
    )
    even = len({rate.games for rate in summary.rates.values()}) == 1
    parts = []
    for winner in (*summary.sides, DRAW):
        own = totals.filter(winner=winner).sort("share", descending=True, maintain_order=True)
        if games := int(own["games"].sum()):
            share = percent(own["share"][0] / own["share"].sum()) + f" of {games:,}" * even
            parts.append(
                f"the commonest {summary.result(winner)} is “{own['ending'][0]}” ({share})"
            )
    return f"{'Over these games' if even else 'Counting each matchup equally'}, {series(parts)}."


def meanings(summary: RunSummary, endings: pl.DataFrame) -> Bullets:
    """What the names of the endings that occur stand for."""
    seen = set(endings.filter(pl.col("games") > 0)["reason"])
    met = (ending for ending in summary.run.endings if ending.reason in seen)
    return Bullets([(f"{e.name}.", f"A {summary.result(e.winner)}: {e.meaning}.") for e in met])


SECTIONS: tuple[Callable[[RunSummary], Section | None], ...] = (steps, endings)
