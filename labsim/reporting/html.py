"""Rendering blocks as HTML, and writing pages with their charts into a folder."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import polars as pl

from labsim.plots.canvas import Chart, to_svg
from labsim.plots.colours import colour_of, ink_on
from labsim.runs.optional_parts import RECONSTRUCTION
from labsim.runs.plan.changes import as_typed
from labsim.runs.progress import printable

TEMPLATES = Path(__file__).parent / "templates"
FORMULA = r"^ *[=+\-@\t\r]"
PIXELS_AN_INCH = 96


class Picture(NamedTuple):
    """A saved chart: `name.svg`, and `name.csv` with its numbers."""

    name: str
    alt: str
    width: int
    height: int


class PageFolder:
    """One folder of a report. `root` leads from it back to the index page.

    With a `notice` each page, chart and table says that it is of a reconstruction. It is `sent`
    if it will be gathered into one file.
    """

    def __init__(
        self, folder: Path, root: str = "", notice: str | None = None, sent: bool = False
    ) -> None:
        self.folder, self.root, self.notice, self.sent = folder, root, notice, sent
        folder.mkdir(parents=True, exist_ok=True)

    def picture(self, chart: Chart | Callable[[], Chart]) -> Picture:
        chart = chart() if callable(chart) else chart
        if self.notice:
            chart.figure.sign("", reconstruction=True)
        self.file(f"{chart.name}.svg", to_svg(chart.figure))
        self.table(chart.name, chart.data)
        width, height = (round(side * PIXELS_AN_INCH) for side in chart.figure.get_size_inches())
        return Picture(chart.name, chart.alt, width, height)

    def table(self, name: str, data: pl.DataFrame) -> str:
        """Write a CSV file and give its name. A spreadsheet will take none of it for a formula."""
        if self.notice:
            data = data.with_columns(pl.lit(True).alias(RECONSTRUCTION))
        loose = [each for each in data if each.dtype.is_nested() or each.dtype == pl.Object]
        safe = data.with_columns(
            pl.Series(each.name, map(as_typed, each.to_list()), pl.String) for each in loose
        ).with_columns(pl.col(pl.String).str.replace(FORMULA, "'$0"), pl.col(pl.Float64).round(6))
        text = safe.write_csv()
        # Without the mark Excel misreads all but ASCII.
        self.file(f"{name}.csv", text if text.isascii() else f"\ufeff{text}")
        return f"{name}.csv"

    def file(self, name: str, text: str) -> None:
        (self.folder / name).write_bytes(text.encode("utf-8", "replace"))

    def page(self, name: str, template: str, /, **values: Any) -> None:
        self.file(name, render(template, folder=self, root=self.root, notice=self.notice, **values))


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {"ink": ink_on, "colour": colour_of, "printable": printable}
    templates.filters["kind"] = lambda block: type(block).__name__
    return templates
