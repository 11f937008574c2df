"""A strategy guide: its advice first, and then a section for each of its tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from matplotlib.figure import Figure

from labsim.analysis.analysed_run import RunLike
from labsim.analysis.sample import Sample
from labsim.errors import BadInput
from labsim.experiments.common.chart_input import ChartInput, picked
from labsim.experiments.guide.charts import Charts
from labsim.experiments.guide.options import TABLES
from labsim.experiments.guide.sections import Sections
from labsim.input.names import Names
from labsim.plots.canvas import house_style
from labsim.reporting.blocks import Block, Code, Facts, Link, Note, Section
from labsim.reporting.game_pages import game_page
from labsim.reporting.reproduction import replay_command
from labsim.reporting.result import MOST_PAGES, Result
from labsim.runs.store.experiment_record import Rows, grouped
from labsim.wording import capital, count

ROADS_TOLD = 3
"""For each side, the commonest endings whose typical defeat gets a page."""
METHOD = (
    "Each effect is the difference between two matchups that play the same seeds. A question is "
    "looked at a few times as its games come in, and stops once its verdict is clear; its interval "
    "allows for that. An effect is clear at a false discovery rate of 5% over all the questions. "
    "The largest effects in the tables tend to be overstated, and a run of luck in the games as "
    "they stand moves many of them alike."
)


class GuideResult(Result[Mapping[str, Any]]):
    default_table = "advice"
    varies_players = True

    @cached_property
    def charts(self) -> dict[str, Charts]:
        """By matchup."""
        every = grouped(self.rows, "matchup")
        found = {}
        for number, (matchup, rows) in enumerate(every.items(), 1):
            tables = {name: _without_table(own) for name, own in grouped(rows, "table").items()}
            found[matchup] = Charts(self.summary, matchup, tables, f"-{number}" * (len(every) > 1))
        return found

    def table(self, name: str | None = None) -> Rows:
        if name is None:
            return self.rows
        known = {each: each for each in (*TABLES, "overview", "left_out")}
        name = Names("table", known, {"events": "cards"}).find(name)
        return [row for each in self.charts.values() for row in each.tables.get(name, ())]

    def headline(self) -> str:
        first, *rest = self.charts.values()
        more = f" Guides to {count(len(rest), 'other matchup')} follow." if rest else ""
        return Sections(first).headline() + more

    def notes(self) -> list[str]:
        advice = (row["advice"] for row in self.table("advice"))
        left_out = (_left_out(row) for row in self.table("left_out"))
        return [self.headline(), *advice, *left_out]

    def games_to_read(self, matchup: str) -> dict[int, str]:
        if matchup not in self.charts:
            return {}
        by_side = grouped(self.charts[matchup].tables.get("defeats", ()), "side")
        return {
            row["game_id"]: f"a typical {self.summary.sides[side]} defeat by “{row['ending']}”"
            for side, rows in by_side.items()
            for row in rows[:ROADS_TOLD]
        }

    def sections(self) -> Iterator[Section]:
        for number, charts in enumerate(self.charts.values()):
            words, several = Sections(charts), len(self.charts) > 1
            for id_, title, blocks, essential in self._parts(charts, words, number < MOST_PAGES):
                opens = [words.headline()] if number and id_ == "advice" else []
                title = f"{words.place}: {title.lower()}" if several else title
                yield Section(id_ + charts.suffix, title, [*opens, *blocks], essential)
        yield Section("method", "How it was measured", [METHOD], False)

    def _parts(
        self, charts: Charts, words: Sections, has_page: bool
    ) -> Iterator[tuple[str, str, list[Block], bool]]:
        tables, card = charts.tables, self.summary.words.card
        if words.overview["questions"]:
            yield "advice", "Advice", list(words.advice()), True
        for part in ("operations", "openings", "countries", "cards", "luck", "skill"):
            if part in tables:
                title = capital(f"{card}s" if part == "cards" else part)
                yield part, title, list(getattr(words, part)()), True
        if "defeats" in tables:
            sample = Sample(self.summary.run, charts.matchup)
            countries = {space.id: space.name for space in sample.layout.spaces}
            yield "defeats", "How games are lost", list(words.defeats(countries)), True
            if self.kept:
                yield "replays", "Typical defeats", [self._replays(sample, has_page)], False
        if "left_out" in tables:
            yield "left-out", "Left out", [Note(list(map(_left_out, tables["left_out"])))], True
        if "cards" in tables:
            yield "every-card", f"Every {card}", list(words.every_card()), False

    def _replays(self, sample: Sample, has_page: bool) -> Facts:
        run = self.summary.run
        replays = has_page and run.manifest["signature"] == self.game.signature
        folder = self.summary.named[sample.id].page.rpartition("/")[0]
        items: list[tuple[str | Link, list[str | Code | Link]]] = []
        for game_id, words in self.games_to_read(sample.id).items():
            title = capital(words)
            term = Link(title, f"{folder}/{game_page(game_id)}") if replays else title
            items.append((term, [Code(replay_command(run, sample.index, game_id))]))
        return Facts(items)


def _without_table(rows: Rows) -> Rows:
    return [{key: value for key, value in row.items() if key != "table"} for row in rows]


def _left_out(row: Mapping[str, Any]) -> str:
    return f"The table of {row['part']} is left out: {row['why']}."


def guide(result: RunLike, chart: str = "operations", matchup: str | None = None) -> Figure:
    """Draw a chart of `labsim.guide`.

    Args:
        result: The guide, or its run or folder.
        chart: `map`, or a table's name: `operations`, `openings`, `countries`, `cards`, `luck`,
            `skill` or `defeats`.
        matchup: Which matchup's, if the guide has several.

    Example:
        >>> figure = labsim.charts.guide(labsim.guide(us="random", part="operations", games=5))
    """
    given = ChartInput.read(result, "guide", "table matchup")
    if not isinstance(given.result, GuideResult):
        raise BadInput("this chart needs the result of `labsim.guide`, or its run")
    charts = picked(given.result.charts, matchup)
    if not (drawn := charts.by_name()):
        raise BadInput("this guide has nothing to draw")
    with house_style():
        return given.signed(Names("chart", drawn).find(chart)(), charts.matchup)
