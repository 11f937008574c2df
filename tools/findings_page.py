"""One game's part of reports/README.md, in Markdown."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from matplotlib.figure import Figure

DPI = 200


@dataclass
class Page:
    blocks: list[str] = field(default_factory=list)
    charts: dict[str, Figure] = field(default_factory=dict)

    def add(self, *blocks: str) -> None:
        self.blocks += filter(None, blocks)

    def image(self, name: str, figure: Figure, alt: str) -> str:
        """HTML, since Markdown cannot show a sharp image at less than its full width."""
        self.charts[f"{name}.png"] = figure
        return f'<img src="{name}.png" width="{figure.get_figwidth() * 90:.0f}" alt="{alt}">'

    def save_charts(self, folder: Path) -> None:
        for name, figure in self.charts.items():
            # An opaque ground keeps dark text legible on a dark page.
            figure.savefig(folder / name, dpi=DPI, facecolor="white", metadata={"Software": None})


def bullets(items: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- **{lead}** {text}" for lead, text in items)


def table(head: Sequence[str], rows: Iterable[Sequence[str]], words: Sequence[int] = (0,)) -> str:
    """Columns other than `words` hold numbers, and are set to the right."""
    rule = ["---" if column in words else "---:" for column in range(len(head))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows))
