"""What the public chart of an experiment is given: a frame of its rows, or its run."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import polars as pl
from matplotlib.figure import Figure

from labsim.analysis.analysed_run import RunLike, analysed
from labsim.analysis.summaries import RunSummary
from labsim.core.game import Game
from labsim.errors import BadInput
from labsim.experiments.common.contents import result_of
from labsim.games import GAMES
from labsim.input.names import slug
from labsim.plots.canvas import Chart
from labsim.reporting.result import Result
from labsim.runs.optional_parts import RECONSTRUCTION
from labsim.wording import bullets, games_each, series

ResultLike: TypeAlias = pl.DataFrame | RunLike
"""What an experiment's function gave, or the run that it kept."""
Part = TypeVar("Part")


@dataclass(frozen=True)
class ChartInput:
    """The rows that a user gave a chart, and their `result` if a run was given."""

    rows: Sequence[Any]
    result: Result[Any] | None

    @classmethod
    def read(
        cls, given: ResultLike, kind: str, columns: str, table: str | None = None
    ) -> ChartInput:
        """`columns` are those that the chart reads, with spaces between."""
        if isinstance(given, pl.DataFrame):
            found = cls(given.to_dicts(), None)
        else:
            result = result_of(RunSummary(analysed(given)), kind)
            found = cls(result.table(table) if result else [], result)
        if not (found.rows and set(columns.split()) <= found.rows[0].keys()):
            rows = f"`{table}`" if table else "rows"
            raise BadInput(
                f"this chart needs the {rows} of `labsim.{kind}`, or the run of a finished one"
            )
        return found

    @property
    def game(self) -> Game:
        """A frame does not name its game, but its columns or values name the sides."""
        if self.result:
            return self.result.game
        named = {*self.rows[0], *(row.get("side") for row in self.rows)}
        named |= {ending["winner"] for row in self.rows for ending in row.get("endings") or ()}
        return max(GAMES.values(), key=lambda game: len(named & set(game.sides)))

    @property
    def sides(self) -> dict[str, str]:
        return dict(zip(self.game.sides, self.game.side_names, strict=True))

    @property
    def first(self) -> str:
        return self.game.side_names[0]

    def signed(self, chart: Chart, source: str) -> Figure:
        chart.figure.sign(source, RECONSTRUCTION in self.rows[0])
        return chart.figure


def source(rows: Sequence[Mapping[str, Any]], key: str) -> str:
    """Name the matchups under `key` and their games, for the line above a chart's title."""
    return f"{series(dict.fromkeys(row[key] for row in rows), 2)}; {games_each(rows)} each"


def picked(found: Mapping[str, Part], matchup: str | None) -> Part:
    """Pick by a matchup's id, or by enough of its parts, such as one policy's name."""
    if matchup is not None and matchup in found:
        return found[matchup]
    words = {slug(word) for word in (matchup or "").split("/")} - {""}
    fitting = [i for i in found if words <= set(map(slug, re.split("/|-vs-", i) + i.split("/")))]
    if len(fitting) != 1:
        choices = bullets(fitting or list(found))
        raise BadInput(f"say which matchup, by its id or enough of it to tell:\n{choices}")
    return found[fitting[0]]
