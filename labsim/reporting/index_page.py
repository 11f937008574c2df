"""The index page: the answer first, then the evidence.

To add a section, write a function like those below and put it in `SECTIONS`. It gives None for a
run that it has nothing to say about. An experiment's own sections take the place of these.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

import polars as pl

from labsim.analysis.steps import SMALL_STEP
from labsim.engine.phrases import count
from labsim.engine.tables import DRAW
from labsim.reporting import cases, experiments, grounds
from labsim.reporting.blocks import Block, Bullets, Cell, Grid, Link, Note, Section
from labsim.reporting.charts import rates
from labsim.reporting.colours import leaning
from labsim.reporting.experiments import reconstructions
from labsim.reporting.findings import findings, headline, step_kind
from labsim.reporting.folder import INDEX
from labsim.reporting.names import Name, level_name
from labsim.reporting.sheet import Sheet
from labsim.reporting.subject import Whole
from labsim.reporting.words import decimals_for, percent, plural, points, series, shortened

MOST_LADDERS = 12
ROWS_A_CHART = 24


def write_index(whole: Whole, sheet: Sheet) -> None:
    found = whole.experiment
    sections = list(reconstructions.sections(whole, found, sheet)) if _has_range_too(whole) else []
    sections += experiments.sections(whole, found, sheet) if found else ()
    makers = (cases.unplayed, *CLOSING) if found else (*SECTIONS, *CLOSING)
    sections += [section for make in makers if (section := make(whole, sheet))]
    sheet.page(
        INDEX,
        "index.html",
        game=whole.run.manifest["game"]["name"],
        kind=kind(whole),
        size=size(whole),
        headline=lead(whole),
        assumed=assumed(whole) if found else "",
        warnings=warnings(whole),
        sections=sections,
    )


def _has_range_too(whole: Whole) -> bool:
    """Whether whole reconstructions were played beside the run's own games."""
    found = whole.experiment
    return bool(whole.ranges) and not (found and found.kind == "reconstructions")


def kind(whole: Whole) -> str:
    return experiments.title(whole.experiment) if whole.experiment else "Balance report"


def lead(whole: Whole) -> str:
    told = experiments.headline(whole, whole.experiment) if whole.experiment else headline(whole)
    if _has_range_too(whole):
        told = f"{reconstructions.headline(whole)} With the values as assumed: {told}"
    return re.sub(r"([?!])\.(?= |$)", r"\1", told)


def warnings(whole: Whole) -> list[str]:
    return [*grounds.shortfall(whole.run), *(whole.experiment.warnings if whole.experiment else ())]


def size(whole: Whole) -> str:
    games = sum(rate.games for rate in whole.rates.values())
    return f"{count(games, 'game')} in {count(len(whole.names), 'matchup')}"


def rate_cell(whole: Whole, name: Name, root: str | None, current: bool = False) -> Cell:
    """With no `root` it has no link."""
    if not (rate := whole.rates.get(name.matchup)):
        return Cell("", "not played")
    href = "" if root is None or current or name.matchup not in whole.paged else root + name.page
    return Cell(rate.text, rate.interval.rstrip("%"), href, leaning(rate.lean), current, rate.drawn)


def grids(whole: Whole, root: str | None) -> Iterator[Grid]:
    """Two-player matchups are played under other rules, so they stand apart."""
    for solitaire in (True, False):
        ladders = [row for row in whole.ladders if bool(row[0].difficulty) == solitaire]
        present = {name.level for row in ladders for name in row}
        levels = [level for level in whole.levels if level in present]
        rows = [
            (
                row[0].ladder,
                [{n.level: rate_cell(whole, n, root) for n in row}.get(x) for x in levels],
            )
            for row in ladders
        ]
        if rows:
            mode = "Solitaire" if solitaire else "Two players"
            drawn = ", and the draws; the rest are losses" if whole.run.has_draws else ""
            yield Grid(f"{mode}: {whole.first} win rate and its 95% interval{drawn}", levels, rows)


def summary(whole: Whole) -> Bullets:
    """The findings, and last the players whose skill they assume."""
    found = [] if whole.experiment else [*findings(whole), *cases.finding(whole)]
    return Bullets([*found, ("The players.", assumed(whole))])


def assumed(whole: Whole) -> str:
    used = [
        f"{series(dict.fromkeys(f'“{shortened(p, 60)}”' for p in whole.run.matchups[side]))} "
        f"as the {side_name}"
        for side, side_name in whole.sides.items()
        if side in whole.run.game.deciding_sides
    ]
    return (
        f"The figures assume the skill of computer players: {', against '.join(used)}. "
        "People who play better or worse will see other rates."
    )


def answer(whole: Whole, sheet: Sheet) -> Section:
    legend: list[str | Link] = [
        f"Blue favours the {whole.first} and orange the {whole.second}. "
        "Each figure leads to its matchup's page."
    ]
    if whole.played and len(whole.ladders) <= rates.MOST_ROWS:
        legend.append(Link("Image", f"{sheet.picture(rates.grid(whole)).name}.svg"))
    legend.append(Link("CSV", sheet.table("grid", whole.win_rates)))
    return Section("answer", "Who wins", [*grids(whole, ""), Note(legend), summary(whole)])


def steps(whole: Whole, sheet: Sheet) -> Section | None:
    if whole.steps.is_empty():
        return None
    cells = {}
    for step in whole.steps.to_dicts():
        decimals = decimals_for(step["games"])
        ends = " to ".join(points(step[end], decimals) for end in ("ci_low", "ci_high"))
        lean = max(-1, min(1, step["difference"] * 3))
        colour = leaning(lean) if step_kind(step) in ("harder", "easier") else ""
        cells[step["matchup"]] = Cell(points(step["difference"], decimals), ends, colour=colour)
    level_word = whole.words.difficulty
    reached = set(map(level_name, whole.steps["harder"]))
    levels = [level for level in whole.levels if level in reached]
    rows = [
        (row[0].ladder, [{n.level: cells.get(n.matchup) for n in row}.get(x) for x in levels])
        for row in whole.ladders
        if any(name.matchup in cells for name in row)
    ]
    caption = f"Change in the {whole.first} win rate from the {level_word} before, in points"
    note = (
        f"Under each change is its 95% interval, which allows for both {plural(level_word)} "
        "playing the same seeds. A step is coloured, and said above to matter, only if it is "
        f"surely over {100 * SMALL_STEP:.0f} points, after allowing for the "
        "number of steps."
    )
    data = Link("CSV", sheet.table("steps", whole.steps))
    blocks: list[Block] = [Grid(caption, [f"to {x}" for x in levels], rows), Note([note, data])]
    return Section("steps", f"What each {level_word} adds", blocks)


def endings(whole: Whole, sheet: Sheet) -> Section | None:
    ladders = [[name for name in row if name.matchup in whole.rates] for row in whole.ladders]
    groups = [(row[0].ladder, row) for row in ladders if len(row) > 1]
    for level in whole.levels:
        alone = [row[0] for row in ladders if len(row) == 1 and row[0].level == level]
        for start in range(0, len(alone), ROWS_A_CHART):
            names = alone[start : start + ROWS_A_CHART]
            groups.append((names[0].ladder if len(names) == 1 else level, names))
    if not groups:
        return None
    charts = [
        rates.outcomes(whole, names, title, f"outcomes-{number}")
        for number, (title, names) in enumerate(groups[:MOST_LADDERS], 1)
    ]
    drawn = pl.concat(chart.data for chart in charts)
    blocks: list[Block] = [_commonest(whole, drawn), sheet.gallery(*charts), meanings(whole, drawn)]
    if len(groups) > MOST_LADDERS:
        blocks.insert(0, "These are the first of the matchups. Each one's page has its endings.")
    return Section("endings", "How games end", blocks)


def _commonest(whole: Whole, endings: pl.DataFrame) -> str:
    """Shares are added, not games, so that each matchup counts equally."""
    totals = endings.group_by("winner", "ending", maintain_order=True).agg(
        pl.col("games", "share").sum()
    )
    even = len({rate.games for rate in whole.rates.values()}) == 1
    told = []
    for winner in (*whole.sides, DRAW):
        own = totals.filter(winner=winner).sort("share", descending=True, maintain_order=True)
        if games := int(own["games"].sum()):
            share = percent(own["share"][0] / own["share"].sum()) + f" of {games:,}" * even
            told.append(f"the commonest {whole.result(winner)} is “{own['ending'][0]}” ({share})")
    return f"{'Over these games' if even else 'Counting each matchup equally'}, {series(told)}."


def meanings(whole: Whole, endings: pl.DataFrame) -> Bullets:
    """What the names of the endings that occur stand for."""
    seen = set(endings.filter(pl.col("games") > 0)["reason"])
    return Bullets(
        [
            (f"{ending.name}.", f"A {whole.result(ending.winner)}: {ending.meaning}.")
            for ending in whole.run.endings
            if ending.reason in seen
        ]
    )


SECTIONS: tuple[Callable[[Whole, Sheet], Section | None], ...] = (
    answer,
    cases.of_run,
    steps,
    endings,
)
CLOSING: tuple[Callable[[Whole, Sheet], Section | None], ...] = (
    lambda whole, sheet: grounds.grounds(whole, range(len(whole.names))),
    grounds.reproduction,
)
