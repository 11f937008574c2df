"""A run's report."""

from __future__ import annotations

import html
import io
import tempfile
from pathlib import Path

import polars as pl
from matplotlib.figure import Figure

from labsim.analysis.endings import ways_of_ending
from labsim.analysis.run import Run
from labsim.analysis.sample import Sample
from labsim.analysis.tracks import tracks_by_turn
from labsim.reporting.folder import INDEX, publish
from labsim.reporting.words import interval, percent


def write_report(run: Run, out: Path, *, jobs: int | None = None) -> Path:
    """Write the report into the folder `out`, and give the path of its index page."""
    head = '<!doctype html><meta charset="utf-8"><title>Balance report</title>'
    with tempfile.TemporaryDirectory(prefix="labsim-report-") as scratch:
        draft, grid = Path(scratch), dict[str, list[str]]()
        for number, row in enumerate(run.win_rates().iter_rows(named=True)):
            rate = f"{percent(row['us_win_rate'], 1)} ({interval(row['ci_low'], row['ci_high'])})"
            name = f"matchup-{number}.html"
            link = f'<td>{row["difficulty"] or "two players"}<br><a href="{name}">{html.escape(rate)}</a>'
            grid.setdefault(row["scenario"], []).append(link)
            title = html.escape(f"{row['matchup']}: {rate}")
            page = f"{head}<h1>{title}</h1>{_matchup(Sample(run, row['matchup']))}"
            (draft / name).write_text(page, encoding="utf-8")
        rows = "".join(f"<tr><th>{html.escape(k)}{''.join(v)}" for k, v in grid.items())
        (draft / INDEX).write_text(f"{head}<h1>US win rate</h1><table>{rows}</table>", "utf-8")
        return publish(draft, Path(out))


def _matchup(sample: Sample) -> str:
    text = "".join(
        f"<li>{html.escape(f'{name} ({winner}): {percent(share, 1)}')}"
        for name, winner, share in ways_of_ending(sample).select("ending", "winner", "share").rows()
    )
    if "turns" not in sample.run.tables:
        return f"<ul>{text}</ul>"
    tracks, figure, image = tracks_by_turn(sample), Figure(figsize=(11, 6)), io.StringIO()
    for axes, track in zip(figure.subplots(2, 3).flat, sample.run.tracks, strict=False):
        for (winner,), rows in tracks.filter(pl.col("track") == track.column).group_by("winner"):
            axes.plot(rows["turn"], rows["mean"], label=f"{winner} wins")
        axes.set_title(track.name)
        axes.legend()
    figure.savefig(image, format="svg")
    return f"<ul>{text}</ul>{image.getvalue()[image.getvalue().index('<svg') :]}"
