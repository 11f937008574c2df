"""Rows of win rates as a table."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from labsim.analysis.summaries import RunSummary
from labsim.reporting.blocks import Block, Table
from labsim.reporting.findings import agreement
from labsim.runs.plan.changes import as_typed
from labsim.wording import games_each


def win_rate_table(rows: Sequence[Mapping[str, Any]], side: str) -> Table | str:
    return _table(rows, lambda row: {"games": f"{row['games']:,}"} | rates(row, side))


def skill_blocks(summary: RunSummary) -> list[Block]:
    """The levels of skill side by side, and what holds at all of them."""

    def figures(row: Mapping[str, Any]) -> dict[str, str]:
        name, line = summary.named[row["matchup"]], {}
        for player, rate in summary.skill_rates(name).items():
            heading = f"{player if player in summary.others or alone else summary.first} wins"
            parts = (f"{rate.text} ({rate.interval.rstrip('%')})", rate.drawn) if rate else ()
            line[heading] = ", ".join(filter(None, parts))
        return line | {"verdict": summary.verdict(name).label}

    alone = len({name.player for name in summary.names}) == 1
    sizes = [
        {"games": r.games} for n in summary.played for r in summary.skill_rates(n).values() if r
    ]
    note = f"Each rate is of {games_each(sizes)}, with its 95% interval."
    return [_table(summary.win_rates.to_dicts(), figures), f"{note} {agreement(summary)}"]


def _table(
    rows: Sequence[Mapping[str, Any]], figures: Callable[[Mapping[str, Any]], dict[str, str]]
) -> Table | str:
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
    lines = [{key: _name(row[key]) for key in keys} | figures(row) for row in rows]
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
