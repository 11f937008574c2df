"""What every public chart goes through: a check of its size, and a line on its source."""

from __future__ import annotations

from collections.abc import Sequence

from matplotlib.figure import Figure

from labsim.analysis.experiment_result import Row
from labsim.engine.errors import BadInput
from labsim.reporting.charts import rates
from labsim.reporting.charts.canvas import Chart
from labsim.reporting.subject import Whole
from labsim.runs.features import RECONSTRUCTION


def check_rows(rows: Sequence[object]) -> None:
    if not rows:
        raise BadInput("there are no games to draw yet; resume the run")
    if len(rows) > rates.MOST_ROWS:
        raise BadInput(f"this chart would have {len(rows):,} rows; the limit is {rates.MOST_ROWS}")


def signed(chart: Chart, source: str, of: Whole | list[Row]) -> Figure:
    chart.figure.sign(
        source, bool(of.run.notice) if isinstance(of, Whole) else RECONSTRUCTION in of[0]
    )
    return chart.figure
