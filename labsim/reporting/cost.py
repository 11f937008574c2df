"""What a report costs, for `labsim bench`."""

from __future__ import annotations

import os
import tempfile
import time
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from matplotlib.figure import Figure

from labsim.analysis.run import Run
from labsim.reporting.report import write_report

PLAIN_CHARTS = 20


class Cost(NamedTuple):
    charts: int
    seconds_a_chart: float
    """All of the report's CPU time, so analysis, game logs and workers' start-up too."""
    seconds_a_plain_chart: float
    cores_busy: float


def report_cost(run: Run) -> Cost:
    """Plain charts are drawn before and after, so that both meet the same noise."""
    with tempfile.TemporaryDirectory(prefix="labsim-") as scratch:
        folder = Path(scratch)
        _plain_chart(folder)
        plain = [_plain_chart(folder) for _ in range(PLAIN_CHARTS)]
        cpu, wall = _cpu_seconds(), time.perf_counter()
        # Windows does not say how much time a process's children took.
        write_report(run, folder / "report", jobs=1 if os.name == "nt" else None)
        cpu, wall = _cpu_seconds() - cpu, time.perf_counter() - wall
        plain += [_plain_chart(folder) for _ in range(PLAIN_CHARTS)]
        charts = len(list((folder / "report").rglob("*.svg")))
    return Cost(charts, cpu / charts, fmean(plain), cpu / wall)


def _cpu_seconds() -> float:
    return sum(os.times()[:4])


def _plain_chart(folder: Path) -> float:
    """One line with matplotlib's defaults, saved in the format of a report's charts."""
    began = time.process_time()
    figure = Figure()
    figure.subplots().plot([7, 6, 4, 5, 3, 4, 2, 1])
    figure.savefig(folder / "plain.svg")
    return time.process_time() - began
