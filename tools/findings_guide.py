"""The strategy guide's findings for Let's Roll!, in solitaire and with two players."""

from __future__ import annotations

from pathlib import Path

from findings_page import Page, bullets, table

import labsim
from labsim.analysis.summaries import RunSummary
from labsim.experiments.guide.result import METHOD, GuideResult
from labsim.experiments.guide.sections import Sections
from labsim.plots.canvas import house_style
from labsim.reporting.assumptions import assumed_skill
from labsim.reporting.blocks import Table

HEADING = "# How to win Let's Roll!"
GAMES = None
"""Each guide has its own default."""
MODES = {"Solitaire": {"difficulty": "potent"}, "Two players": {"set": {"players": 2}}}
"""Below Potent the US seldom loses, so that little moves its win rate."""
TABLES, CHARTS = ("operations", "openings"), {"countries": "map"}
"""The parts that show their table, and those that show a chart. The others have only sentences."""


def gather(
    folder: Path, games: int | None, jobs: int | None, player: str | None = None
) -> dict[str, labsim.Guide]:
    """Every game is kept, so that a second call plays only what is missing."""
    return {
        mode: labsim.guide(
            "lets-roll",
            **settings,
            us=player,
            jihadist=player if "set" in settings else None,
            games=games,
            jobs=jobs,
            out=folder / "runs" / f"guide-{mode.lower().replace(' ', '-')}",
        )
        for mode, settings in MODES.items()
    }


def compose(guides: dict[str, labsim.Guide]) -> Page:
    page = Page()
    page.add(
        "These are the findings of [`labsim guide`](../docs/reference/guide.md), whose own page "
        f"has every table. {METHOD} A barred player was not trained for its bar, so its loss is "
        "overstated."
    )
    for mode, guide in guides.items():
        summary, record = RunSummary(guide.run), guide.run.experiment
        result = GuideResult(summary, record.rows, record.settings)
        (charts,) = result.charts.values()
        words = Sections(charts)
        *_, note = words.advice()
        page.add(
            f"## The guide to {mode.lower()}",
            f"{words.headline()} {assumed_skill(summary, result.bases())}",
            bullets((f"{row['lead']}:", f"{row['evidence']}.") for row in result.table("advice")),
            " ".join(note.parts),
        )
        for section in result.sections():
            if section.id in charts.tables and section.id != "advice":
                text = " ".join(block for block in section.blocks if isinstance(block, str))
                page.add(f"**{section.title}.** {text}")
            for block in section.blocks if section.id in TABLES else ():
                if isinstance(block, Table):
                    page.add(
                        f"{block.caption}:", table(block.columns, block.rows, range(block.names))
                    )
            if section.id in CHARTS:
                with house_style():
                    chart = charts.by_name()[CHARTS[section.id]]()
                name = f"guide-{chart.name}-{mode.lower().replace(' ', '-')}"
                page.add(page.image(name, chart.figure, chart.alt))
    return page
