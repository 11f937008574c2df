"""The first side's policies in order, where they all meet the same opponent on the same seeds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from labsim.analysis.scores import lead, ranks, scores
from labsim.runs.optional_parts import RECONSTRUCTION
from labsim.runs.store.reader import StoredRun
from labsim.stats.unpaired import z_for_all

GROUP = ("scenario", "difficulty", "decks", "variant")
SCHEMA = {
    "matchup": pl.String(),
    "rank": pl.Int64(),
    **dict.fromkeys(("score", "behind", "behind_low", "behind_high"), pl.Float64()),
    "clearly_behind": pl.Boolean(),
}


def with_ranks(run: StoredRun, rates: pl.DataFrame) -> pl.DataFrame:
    """The rows of `win_rates`, each group from its best, with how far each is behind that one."""
    rows, side = list[tuple[Any, ...]](), run.game.sides[0]
    for group in rates.partition_by(GROUP):
        scored = [scores(run.table("games", m).sort("game_id"), side) for m in group["matchup"]]
        ranked = sorted(zip(ranks(scored), range(len(scored)), strict=True))
        # The best is picked by these same games, so every pair might have been the one compared.
        best, z = scored[ranked[0][1]], z_for_all(len(scored) * (len(scored) - 1) // 2)
        for rank, index in ranked:
            own = scored[index]
            gap = (None, None, None) if own is best else lead(best, own)
            clear = lead(best, own, z)[1] > 0
            rows.append((group["matchup"][index], rank, float(own.mean()), *gap, clear))
    found = pl.DataFrame(rows, schema=SCHEMA, orient="row")
    return rates.join(found, on="matchup", maintain_order="right")


def ranking_told(group: Sequence[Mapping[str, Any]], side: str) -> str:
    """One group of `with_ranks`, whose first side has this id. It begins in lower case."""
    best, *others = group
    if others and all(row["rank"] == 1 for row in others):
        return f"all {len(group)} policies have the same score, {best['score']:.1%}."
    drawn = f" and draws {best['draw_rate']:.1%}" if "draw_rate" in best else ""
    record = f"wins {best['us_win_rate']:.1%}{drawn}"
    if not others:
        return f"“{best[side]}” {record}."
    close = ", ".join(f"“{row[side]}”" for row in others if not row["clearly_behind"])
    rest = f"It is not clearly ahead of {close}." if close else "Every other is clearly behind."
    given = " with the values as they are assumed" if best.get(RECONSTRUCTION) else ""
    return f"“{best[side]}” has the best score{given}: it {record}. {rest}"
