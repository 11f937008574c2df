"""The rows of `bench --full` for reports and analysis."""

from __future__ import annotations

import io
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

import polars as pl
from matplotlib.figure import Figure

from labsim.api.run import Run
from labsim.api.studies import report, simulate
from labsim.runs.cleanup import scratch_folder
from labsim.runs.execute.pool import job_count
from labsim.runs.store import manifest
from labsim.runs.store.shards import Shard, checksum

if TYPE_CHECKING:
    from labsim.api.benchmark import Row

PLAIN_CHARTS = 20
COPIES = 500
ANALYSE = """
import resource, sys, labsim, polars as pl
from labsim.runs.cleanup import scratch_folder
run = labsim.open_run(sys.argv[1])
with scratch_folder() as folder:
    labsim.report(run, folder, jobs=1)
run.win_chances().group_by("turn").agg(pl.col("chance").mean()).collect(engine="streaming")
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit)
"""


def report_rows(games: int) -> Iterator[Row]:
    """All of a report's CPU time is counted: analysis, game logs and the workers' start-up too."""
    with scratch_folder() as folder:
        run = simulate("all", difficulty="all", games=games, out=folder / "run", progress=False)
        # Plain charts are drawn before and after, so that both meet the same noise.
        plain = [_plain_chart(folder) for _ in range(PLAIN_CHARTS + 1)][1:]
        cpu, wall = sum(os.times()[:4]), time.perf_counter()
        # Windows does not say how much time a process's children took.
        report(run, folder / "report", jobs=1 if os.name == "nt" else None)
        cpu, wall = sum(os.times()[:4]) - cpu, time.perf_counter() - wall
        plain += [_plain_chart(folder) for _ in range(PLAIN_CHARTS)]
        charts = len(list((folder / "report").rglob("*.svg")))
    what, each = f"report of {len(run.matchups)} matchups, {charts} charts", cpu / charts
    yield what, 1000 * each, "CPU ms/chart", each / fmean(plain), "a plain matplotlib line chart"
    yield f"{what}, cores busy", cpu / wall, "cores", cpu / wall / job_count(None), "all cores"


def _plain_chart(folder: Path) -> float:
    """One line with matplotlib's defaults, saved in the format of a report's charts."""
    began = time.process_time()
    figure = Figure()
    figure.subplots().plot([7, 6, 4, 5, 3, 4, 2, 1])
    figure.savefig(folder / "plain.svg")
    return time.process_time() - began


def memory_rows(games: int, copies: int = COPIES) -> Iterator[Row]:
    """Every analysis of one large matchup. Copies of a few games stand in for playing them all."""
    if os.name == "nt":
        return
    with scratch_folder() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        _repeat(simulate(games=games, out=small, progress=False), large, copies)
        less, more = (
            int(subprocess.check_output([sys.executable, "-c", ANALYSE, run]))
            for run in (small, large)
        )
    what = f"analysis of {copies * games:,} games, peak memory"
    yield what, more / 1e6, "MB", more / less, f"{games:,} games"


def _repeat(run: Run, folder: Path, copies: int) -> None:
    [matchup] = run.manifest["matchups"]
    games, tables = matchup["games"], {t: run.table(t).collect() for t in matchup["tables"]}
    for table in tables:
        (folder / table).mkdir(parents=True)
    for start in range(0, games * copies, games):
        files = {table: io.BytesIO() for table in tables}
        for table, file in files.items():
            tables[table].with_columns(pl.col("game_id") + start).write_parquet(file)
        checksums = "".join(checksum(file.getvalue()) for file in files.values())
        for table, file in files.items():
            name = Shard(0, start, start + games, checksums).name
            (folder / table / name).write_bytes(file.getvalue())
    grown = {**run.manifest, "matchups": [{**matchup, "games": games * copies}]}
    manifest.write(folder, folder, grown)
