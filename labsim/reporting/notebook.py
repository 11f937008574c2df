"""How a run and a position show themselves in Jupyter."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from typing import Any

from labsim.analysis.position import Position
from labsim.analysis.run import Run
from labsim.games import GAMES
from labsim.reporting.charts import board
from labsim.reporting.charts.canvas import house_style, to_svg
from labsim.reporting.index_page import grids, lead, size, summary, warnings
from labsim.reporting.sheet import render
from labsim.reporting.subject import Whole

MOST_ROWS = 30


def run_html(run: Run) -> str:
    whole = Whole(run)
    return render(
        "notebook_run.html",
        about=f"{run.path}: {size(whole)}, seed {run.seed}",
        warnings=warnings(whole),
        headline=lead(whole),
        notice=run.notice,
        grids=list(grids(whole, None)),
        most_rows=MOST_ROWS,
        summary=summary(whole),
    )


def position_html(position: Mapping[str, Any]) -> str:
    game = GAMES[position["game"]]
    with house_style():
        chart = board.position(game, position)
        image = base64.b64encode(to_svg(chart.figure).encode("utf-8", "replace")).decode()
    text = str(Position(position))
    return render("notebook_position.html", image=image, alt=chart.alt, text=text)
