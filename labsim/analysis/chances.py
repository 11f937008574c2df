"""The chance of winning as games go on: its spread, its accuracy, comebacks and turning points."""

from __future__ import annotations

from collections.abc import Iterator

import polars as pl

from labsim.analysis.chance_model import ChanceModel
from labsim.analysis.sample import Sample, summed, tally, with_share
from labsim.analysis.scores import DRAWN
from labsim.analysis.tracks import PERCENTILES, percentile
from labsim.stats.intervals import Pool

DECIDED = 0.9
BEHIND = (0.1, 0.25)
BINS = 10
STEPS = 1000
"""Percentiles of the chance are exact to one part in this many."""
POOL_SUMS = ("ids", "games", "wins", "games_squared", "wins_squared", "wins_by_games")

CHANCE = pl.col("chance")
OTHER_CHANCE = pl.col("other_chance")
"""The second side's."""
GOING = pl.col("turn") < pl.col("turns")


def win_chances(sample: Sample) -> pl.LazyFrame:
    model = ChanceModel(sample)
    kept = ["game_id", "turn", "winner", "turns"]
    schema = {"game_id": pl.Int64, "turn": pl.Int16, "winner": pl.String, "turns": pl.Int16}

    def rate(turns: pl.DataFrame) -> pl.DataFrame:
        return turns.select(*kept, model.chances(turns))

    return pl.concat(
        (
            turns.map_batches(
                rate,
                schema={**schema, "chance": pl.Float64},
                streamable=True,
                predicate_pushdown=False,
                projection_pushdown=False,
            )
            for turns in sample.lazy_turns(model.columns)
        ),
        parallel=False,
    ).select(pl.lit(sample.id).alias("matchup"), "game_id", "turn", "winner", "chance", going=GOING)


class Forecast:
    """The analyses of a matchup's chances of winning, tallied in one pass over its turns."""

    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._sides: list[str] = sample.run.manifest["game"]["sides"]
        parts = [self._tallies(turns) for turns in self._rated()]
        histogram, bins, behind, settled, lows = zip(*parts, strict=True)
        self._histogram = summed(histogram, "winner", "turn", "step")
        self._bins = summed(bins, "bin")
        self._behind = summed(behind, "order", "side", "below")
        self._settled = summed(settled, "turn")
        self.greatest_comeback: pl.DataFrame = pl.concat(lows).sort("lowest", "game_id").head(1)
        """The game whose winner's chance was `lowest` after some turn, if there is any."""

    def by_turn(self) -> pl.DataFrame:
        games = pl.col("games")
        return self._histogram.group_by("winner", "turn", maintain_order=True).agg(
            still_going=games.sum(),
            mean=CHANCE.sum() / games.sum(),
            **{name: percentile("step", p) / STEPS for name, p in PERCENTILES.items()},
        )

    def calibration(self) -> pl.DataFrame:
        """A game's turns share its result, so the intervals take the game as their unit."""
        intervals = [Pool(*row).interval() for row in self._bins.select(POOL_SUMS).iter_rows()]
        return self._bins.select(
            chance_from=pl.col("bin") / BINS,
            chance_to=(pl.col("bin") + 1) / BINS,
            games="ids",
            positions="games",
            mean_chance=CHANCE / pl.col("games"),
            us_win_rate=pl.col("wins") / pl.col("games"),
        ).hstack(
            pl.DataFrame(intervals, dict.fromkeys(("ci_low", "ci_high"), pl.Float64), orient="row")
        )

    def comebacks(self) -> pl.DataFrame:
        table = with_share(self._behind, "comebacks", "games_behind", "comeback_rate")
        share = (pl.col("comebacks") / pl.col("wins")).fill_nan(None)
        return table.select(pl.exclude("order", "wins"), share_of_wins=share)

    def deciding_turns(self) -> pl.DataFrame:
        every = pl.DataFrame({"turn": range((self._settled["turn"].to_list() or [-1])[-1] + 1)})
        table = every.cast(pl.Int64).join(self._settled, "turn", "left", maintain_order="left")
        shares = pl.col("decided", "ended").cum_sum() / self._sample.size
        return table.fill_null(0).with_columns(shares.name.suffix("_by_now"))

    def _rated(self) -> Iterator[pl.DataFrame]:
        model = ChanceModel(self._sample)
        other = ChanceModel(self._sample, side=1) if self._sample.run.has_draws else None
        for turns in self._sample.turns(model.columns):
            chances = model.chances(turns)
            others = (1 - chances) * (other.chances(turns) if other else 1)
            kept = "game_id", "turn", "winner", "us_won", "turns"
            yield turns.select(*kept, chances, other_chance=others)

    def _tallies(self, turns: pl.DataFrame) -> list[pl.DataFrame]:
        going = turns.lazy().filter(GOING)
        histogram = going.group_by("winner", "turn", step=(CHANCE * STEPS).round().cast(pl.Int32))

        seen, won = pl.col("games"), pl.col("wins")
        bins = (
            going.group_by("game_id", bin=(CHANCE * BINS).cast(pl.Int64).clip(0, BINS - 1))
            .agg(tally(), CHANCE.sum(), wins=pl.col("us_won").sum().cast(pl.Int64))
            .group_by("bin")
            .agg(
                tally("ids"),
                pl.col("games", "wins", "chance").sum(),
                games_squared=(seen * seen).sum(),
                wins_squared=(won * won).sum(),
                wins_by_games=(won * seen).sum(),
            )
        )

        for_winner = (
            pl.when("us_won")
            .then(CHANCE)
            .when(DRAWN)
            .then(1 - CHANCE - OTHER_CHANCE)
            .otherwise(OTHER_CHANCE)
        )
        played = pl.when(GOING, pl.col("turn") > 0)
        games = (
            turns.with_columns(
                doubt=pl.when(for_winner < DECIDED).then("turn"),
                low=played.then(CHANCE),
                other_low=played.then(OTHER_CHANCE),
            )
            .group_by("game_id")
            .agg(
                pl.col("winner", "us_won", "turns").first(),
                pl.col("doubt").max(),
                pl.col("low", "other_low").min(),
            )
            .lazy()
        )
        worst = dict(zip(self._sides, (pl.col("low"), pl.col("other_low")), strict=True))
        behind = [
            games.select(
                order=pl.lit(order),
                side=pl.lit(side),
                below=pl.lit(below),
                games_behind=(worst[side] < below).sum().cast(pl.Int64),
                comebacks=((worst[side] < below) & (pl.col("winner") == side)).sum().cast(pl.Int64),
                wins=(pl.col("winner") == side).sum().cast(pl.Int64),
            )
            for order, side in enumerate(self._sides)
            for below in BEHIND
        ]
        one, none = pl.lit(1, pl.Int64), pl.lit(0, pl.Int64)
        decided = (pl.col("doubt").fill_null(-1) + 1).cast(pl.Int64)
        settled = [
            games.select(turn=decided).with_columns(decided=one, ended=none),
            games.select(turn=pl.col("turns").cast(pl.Int64)).with_columns(decided=none, ended=one),
        ]
        lowest = pl.coalesce(pl.when(pl.col("winner") == s).then(worst[s]) for s in self._sides)
        lows = games.select("game_id", lowest=lowest).drop_nulls()
        return pl.collect_all(
            [
                histogram.agg(tally(), CHANCE.sum()),
                bins,
                pl.concat(behind),
                pl.concat(settled).group_by("turn").sum(),
                lows.bottom_k(1, by=["lowest", "game_id"]),
            ],
            engine="in-memory",
        )
