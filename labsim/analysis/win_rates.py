"""Win rates with intervals, for each matchup or pooled over any columns."""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl

from labsim.analysis.sample import tally, with_share
from labsim.analysis.scores import DRAWN
from labsim.errors import BadInput
from labsim.runs.limits import listed, some
from labsim.runs.optional_parts import RECONSTRUCTION
from labsim.runs.store.reader import StoredRun, known_columns
from labsim.stats.pooling import pooled

RESULTS = ("reason", "winner", "us_won")
"""Columns that say who won. A group by one of them has no win rate to estimate."""
WON = pl.col("us_won")
LOST = ~WON & ~DRAWN


def win_rates(run: StoredRun, by: str | Sequence[str] | None = None) -> pl.DataFrame:
    """`games`, `us_wins`, `us_win_rate` and its 95% interval, in the order of the matchups.

    Draws and losses follow for a game that has draws, then each result's `share` if `by` names
    one of `RESULTS`, and last the mark of a reconstruction.
    """
    described = run.matchups.drop("games", "planned")
    asked = some("by", listed(by) or None)  # `by=[]` pools every game
    keys = described.columns if by is None else known_columns(run.games, asked) if asked else []
    if "game_id" in keys:
        raise BadInput("by: game_id is the sampling unit; group by other columns")
    events = {"wins": WON} | ({"draws": DRAWN, "losses": LOST} if run.has_draws else {})
    if by is None or keys == ["matchup"]:
        single = _unpooled(run.games, events)
        sums = described.select(keys).join(single, on="matchup", maintain_order="left")
    else:
        sums = _in_order(pooled(run.games, keys, events), keys, described)
    columns = {"us_wins": "wins", "us_win_rate": "wins_rate"}
    columns |= {"ci_low": "wins_low", "ci_high": "wins_high"}
    if run.has_draws:
        columns |= {"draws": "draws", "draw_rate": "draws_rate"}
        columns |= {"losses": "losses", "loss_rate": "losses_rate"}
    rates = sums.select(*keys, "games", **columns)
    if any(key in RESULTS for key in keys):
        rates = _with_shares(run.games, keys, rates)
    if run.notice:
        rates = rates.with_columns(pl.lit(True).alias(RECONSTRUCTION))
    return rates


def _unpooled(games: pl.LazyFrame, events: dict[str, pl.Expr]) -> pl.DataFrame:
    """Each matchup's rates with Wilson's interval, since its games are independent."""
    counts = {name: event.cast(pl.Int64).sum() for name, event in events.items()}
    sums = games.group_by("matchup").agg(tally(), **counts).collect(engine="streaming")
    return (
        with_share(sums, "wins", "games")
        .rename({"ci_low": "wins_low", "ci_high": "wins_high"})
        .with_columns((pl.col(*events) / pl.col("games")).name.suffix("_rate"))
    )


def _with_shares(games: pl.LazyFrame, keys: list[str], rates: pl.DataFrame) -> pl.DataFrame:
    """Add how common each result is among the games that agree in the other keys."""
    results = [key for key in keys if key in RESULTS]
    others = [key for key in keys if key not in RESULTS]
    seen = rates.select(results).unique().to_dicts()
    events = {
        f"result_{number}": pl.all_horizontal(pl.col(key) == each[key] for key in results)
        for number, each in enumerate(seen)
    }
    names = {"share": "rate", "share_low": "low", "share_high": "high"}
    if not seen:
        return rates.with_columns(pl.lit(None, pl.Float64).alias(name) for name in names)
    wide = pooled(games, others, events)
    shares = [
        wide.select(
            *others,
            *(pl.lit(each[key], rates.schema[key]).alias(key) for key in results),
            **{name: f"{event}_{part}" for name, part in names.items()},
        )
        for event, each in zip(events, seen, strict=True)
    ]
    certain = rates.with_columns(ci_low="us_win_rate", ci_high="us_win_rate")
    return certain.join(pl.concat(shares), on=keys, nulls_equal=True, maintain_order="left")


def _in_order(sums: pl.DataFrame, keys: list[str], matchups: pl.DataFrame) -> pl.DataFrame:
    """Difficulties and the like keep the study's order; other columns are sorted."""
    if not keys:
        return sums
    ranks = [
        pl.col(key).cast(pl.Enum(matchups[key].drop_nulls().unique(maintain_order=True)))
        if matchups.schema.get(key) == pl.String
        else pl.col(key)
        for key in keys
    ]
    return sums.sort(ranks, nulls_last=True)
