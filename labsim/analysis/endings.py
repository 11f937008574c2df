"""How games end, and when."""

from __future__ import annotations

import polars as pl

from labsim.analysis.sample import Sample, tally, with_share


def ways_of_ending(sample: Sample) -> pl.DataFrame:
    known = pl.DataFrame(
        [(each.reason, each.winner, each.name) for each in sample.run.endings],
        schema=["reason", "winner", "ending"],
        orient="row",
    )
    seen = (
        sample.games.group_by("reason")
        .agg(tally(), mean_turns=pl.col("turns").mean())
        .collect(engine="streaming")
    )
    table = known.join(seen, on="reason", how="left", maintain_order="left")
    table = with_share(table.with_columns(pl.col("games").fill_null(0)), "games", sample.size)
    return table.select(pl.exclude("mean_turns"), "mean_turns")


def game_lengths(sample: Sample) -> pl.DataFrame:
    seen = sample.games.group_by("turns", "winner").agg(tally()).collect(engine="streaming")
    return with_share(seen.sort("turns", "winner"), "games", sample.size)
