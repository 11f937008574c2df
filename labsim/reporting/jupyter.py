"""How a run and a position show themselves in Jupyter."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from typing import Any

from labsim.games import GAMES
from labsim.plots import board
from labsim.plots.canvas import house_style, to_svg
from labsim.reporting.html import render
from labsim.reporting.index_page import grids, key_findings, opening, size, warnings
from labsim.reporting.result import Contents

MOST_ROWS = 30


def run_html(contents: Contents) -> str:
    summary, run, result = contents.summary, contents.summary.run, contents.result
    return render(
        "notebook_run.html",
        about=f"{run.path}: {size(summary)}, seed {run.seed}",
        warnings=warnings(contents),
        headline=opening(contents),
        notice=run.notice,
        grids=[] if result else list(grids(contents, None)),
        most_rows=MOST_ROWS,
        rest=[*(result.blocks() if result else ()), key_findings(contents)],
        folder=None,
    )


def position_html(position: Mapping[str, Any], text: str) -> str:
    game = GAMES[position["game"]]
    if not game.layout.spaces:
        return render("notebook_position.html", image=None, text=text)
    with house_style():
        chart = board.position(game, position)
        image = base64.b64encode(to_svg(chart.figure).encode("utf-8", "replace")).decode()
    return render("notebook_position.html", image=image, alt=chart.alt, text=text)
