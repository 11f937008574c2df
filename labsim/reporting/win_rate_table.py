"""Rows of win rates as a table."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from labsim.reporting.blocks import Table
from labsim.runs.plan.changes import as_typed


def win_rate_table(rows: Sequence[Mapping[str, Any]], side: str) -> Table | str:
    """What all rows share is said once, in the caption."""
    if not rows:
        return "No games yet."
    keys, caption = list(itertools.takewhile(lambda key: key != "games", rows[0])), ""
    if "matchup" in keys and len(keys) > 1 and "share" not in rows[0]:
        shared = [key for key in keys if len({row[key] for row in rows}) == 1]
        said = {key: rows[0][key] for key in shared if key != "matchup"}
        said = {k: v for k, v in said.items() if v is not None and (k, v) != ("variant", "base")}
        caption = ", ".join(f"{key} {value}" for key, value in said.items())
        keys = [key for key in keys if key not in (*shared, "matchup")]
    lines = [
        {key: _name(row[key]) for key in keys} | {"games": f"{row['games']:,}"} | rates(row, side)
        for row in rows
    ]
    # Beside the names of a run's columns, the other headings are in lower case too.
    headings = [key.lower() if key in ("Draws", "Losses") else key for key in lines[0]]
    return Table(caption, headings, [list(line.values()) for line in lines], len(keys))


def rates(row: Mapping[str, Any], side: str) -> dict[str, str]:
    """A row of one result has its share of the games, since its win rate goes without saying."""
    if "share" in row:
        interval = f"{row['share_low']:.1%} to {row['share_high']:>5.1%}"
        return {"share of games": f"{row['share']:.1%}", "95% interval": interval}
    interval = f"{row['ci_low']:.1%} to {row['ci_high']:>5.1%}"
    return {f"{side} wins": f"{row['us_win_rate']:.1%}", "95% interval": interval} | draws(row)


def draws(row: Mapping[str, Any]) -> dict[str, str]:
    """The columns that stand beside the wins of a game that has draws."""
    if "draw_rate" not in row:
        return {}
    return {"Draws": f"{row['draw_rate']:.1%}", "Losses": f"{row['loss_rate']:.1%}"}


def _name(value: object) -> str:
    return "" if value is None else as_typed(value)
