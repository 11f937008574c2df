"""The rows of `bench --full`: start-up, two jobs, scale, the report and memory."""

from __future__ import annotations

import io
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean, median

import polars as pl
import psutil
from matplotlib.figure import Figure

from labsim import _loader
from labsim.api.run import Run
from labsim.api.studies import report, simulate
from labsim.runs.cleanup import scratch_folder
from labsim.runs.execute.process_pool import job_count
from labsim.runs.store import manifest
from labsim.runs.store.shards import Shard, checksum

Row = tuple[str, float, str, float | None, str | None]

SHORT_ROUNDS = 10
LONG_ROUNDS = 3
SCALE_GAMES = 200_000
REPORT_GAMES = 10_000
EMPTY_PROGRAM = "import typer; typer.run(lambda: None)"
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


def slow_rows(games_for_two_jobs: int, say: Callable[[str], None]) -> list[Row]:
    fewer = 1 if _loader.COMPILED else 100
    say("Measuring start-up, two jobs, and scale")
    rows = [*_start_up(), *_two_jobs(games_for_two_jobs), *_scale(SCALE_GAMES // fewer)]
    say("Measuring the report, and the memory that analysis takes")
    return [*rows, *report_rows(REPORT_GAMES // fewer), *memory_rows(REPORT_GAMES // fewer)]


def run_python(*arguments: str, **environment: str) -> str:
    command, env = [sys.executable, *arguments], {**os.environ, **environment}
    return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout


def _wall_seconds(*arguments: str) -> float:
    began = time.perf_counter()
    run_python(*arguments)
    return time.perf_counter() - began


def _start_up() -> Iterator[Row]:
    rounds = [
        (_wall_seconds("-c", EMPTY_PROGRAM, "--help"), _wall_seconds("-m", "labsim", "--help"))
        for _ in range(SHORT_ROUNDS)
    ]
    empty, ours = (median(times) for times in zip(*rounds, strict=True))
    yield "labsim --help", ours, "s", ours / empty, "an empty typer program"


def _two_jobs(games: int) -> Iterator[Row]:
    command = ("-m", "labsim", "run", "--us", "heuristic", "--games", str(games), "--jobs")
    rounds = [[_wall_seconds(*command, jobs) for jobs in "12"] for _ in range(LONG_ROUNDS)]
    one, two = (median(times) for times in zip(*rounds, strict=True))
    yield f"{games:,} games, 2 jobs", games / two, "games/s", one / two, "1 job"


def _scale(games: int) -> Iterator[Row]:
    """Time and peak memory, of all processes together, for `games` and for ten times as many."""
    (memory, seconds), (more_memory, more_seconds) = _watch(games), _watch(10 * games)
    what, against = f"{10 * games:,} games", f"{games:,} games"
    yield f"{what}, peak memory", more_memory / 1e6, "MB", more_memory / memory, against
    yield f"{what}, time", more_seconds, "s", more_seconds / seconds, against


def _watch(games: int) -> tuple[int, float]:
    command = [sys.executable, "-m", "labsim", "run", "--us", "random", "--games", str(games)]
    began, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as parent:
        while parent.poll() is None:
            try:
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            except psutil.Error:
                continue
            time.sleep(0.05)
    if parent.returncode:
        raise subprocess.CalledProcessError(parent.returncode, command)
    return peak, time.perf_counter() - began


def report_rows(games: int) -> Iterator[Row]:
    """All of a report's CPU time is counted: analysis, game logs and the workers' start-up too."""
    with scratch_folder() as folder:
        run = simulate(
            "all", difficulty="all", games=games, out=folder / "run", us="heuristic", progress=False
        )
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
        _repeat(simulate(games=games, out=small, us="heuristic", progress=False), large, copies)
        less, more = (int(run_python("-c", ANALYSE, str(run))) for run in (small, large))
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
            name = Shard(0, start, start + games, checksums + matchup["key"]).name
            (folder / table / name).write_bytes(file.getvalue())
    grown = {**run.manifest, "matchups": [{**matchup, "games": games * copies}]}
    manifest.write(folder, folder, grown)
