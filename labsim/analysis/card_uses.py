"""How each side spends its means, and which early uses go with winning."""

from __future__ import annotations

from typing import Any

import polars as pl

from labsim.analysis.sample import Sample, summed, tally
from labsim.core.board_layout import Use
from labsim.runs.limits import whole_number
from labsim.runs.optional_parts import inapplicable
from labsim.stats.unpaired import unpaired_interval, z_for_all

EARLY_TURN = 2
EARLY_SCHEMA = {
    **dict.fromkeys(("side", "use", "column"), pl.String),
    **dict.fromkeys(("turn", "at_least", "games_with", "games_without"), pl.Int64),
    **dict.fromkeys(("us_win_rate_with", "us_win_rate_without", "association"), pl.Float64),
    **dict.fromkeys(("ci_low", "ci_high"), pl.Float64),
    "clear": pl.Boolean,
}


def card_uses(sample: Sample, by_winner: bool = True) -> pl.DataFrame:
    uses, keys = _uses(sample), ["winner"] if by_winner else []
    columns = [use.column for use in uses]
    totals = (
        sample.games.group_by("winner")
        .agg(tally(), pl.col(columns).cast(pl.Int64).sum())
        .collect(engine="streaming")
    )
    totals = totals.sort("winner") if by_winner else totals.drop("winner").sum()
    named = pl.DataFrame(
        [(use.side, use.name, use.column) for use in uses],
        schema=["side", "use", "column"],
        orient="row",
    )
    long = totals.unpivot(columns, index=[*keys, "games"], variable_name="column")
    times = pl.col("value")
    return named.join(long, on="column", maintain_order="left_right").select(
        *named.columns,
        *keys,
        "games",
        per_game=(times / pl.col("games")).fill_nan(None),
        share=(times / times.sum().over("side", *keys)).fill_nan(None),
    )


def early_play(sample: Sample, turn: int = EARLY_TURN) -> pl.DataFrame:
    """Win rates by early uses, in games that outlast `turn`: shorter ones had less time to act."""
    turn, uses = whole_number("turn", turn, 1, 10_000), _uses(sample)
    columns = [use.column for use in uses]
    tallies = summed(
        (
            turns.filter(pl.col("turns") > turn)
            .unpivot(columns, index="us_won", variable_name="column", value_name="times")
            .group_by("column", "times")
            .agg(tally(), wins=pl.col("us_won").sum().cast(pl.Int64))
            for turns in sample.turns(columns, only=turn)
        ),
        "column",
        "times",
    )
    counts: dict[str, list[tuple[int, int, int]]] = {column: [] for column in columns}
    for column, times, games, wins in tallies.iter_rows():
        counts[column].append((times, games, wins))
    varied = [use for use in uses if len(counts[use.column]) > 1]
    rows = [
        (use.side, use.name, use.column, turn, *_halves(counts[use.column], len(varied)))
        for use in varied
    ]
    return pl.DataFrame(rows, schema=EARLY_SCHEMA, orient="row")


def _halves(counts: list[tuple[int, int, int]], tests: int) -> tuple[Any, ...]:
    """Split the games as evenly as the counts allow. Who won plays no part in where."""
    _, games, wins = zip(*counts, strict=True)
    cut = min(range(1, len(counts)), key=lambda cut: abs(sum(games[:cut]) - sum(games[cut:])))
    fewer, more = (sum(wins[:cut]), sum(games[:cut])), (sum(wins[cut:]), sum(games[cut:]))
    low, high = unpaired_interval(*fewer, *more, z_for_all(tests))
    rate, other = more[0] / more[1], fewer[0] / fewer[1]
    interval = unpaired_interval(*fewer, *more)
    return counts[cut][0], more[1], fewer[1], rate, other, rate - other, *interval, low * high > 0


def _uses(sample: Sample) -> list[Use]:
    """The game's uses that this run has columns for. An older run may lack some."""
    if not sample.run.game.uses:
        raise inapplicable("an analysis of uses", sample.run.game, "it counts none")
    stored = {column["name"] for column in sample.run.manifest["columns"]["games"]}
    return [use for use in sample.run.game.uses if use.column in stored]
