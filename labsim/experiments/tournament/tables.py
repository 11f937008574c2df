"""A run of every policy against every other, as a matrix, ratings and an equilibrium."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy.special import expit

from labsim.analysis.analysed_run import AnalysedRun
from labsim.analysis.scores import lead, ranks, score, scores
from labsim.runs.optional_parts import is_solo
from labsim.stats.ratings import POINTS, Array
from labsim.stats.standings import Standings, standings
from labsim.stats.unpaired import z_for_all

SETTING = ("scenario", "decks", "variant")
"""Policies are rated only among matchups that agree in these."""
MOST_UNITS = 2000
"""More game ids than this are dealt into so many groups, which are as independent as they."""

_SETTING = {"scenario": pl.String(), "decks": pl.Int8(), "variant": pl.String()}
RATINGS = {
    **_SETTING,
    **dict.fromkeys(("side", "policy"), pl.String()),
    **dict.fromkeys(Standings.__dataclass_fields__, pl.Float64()),
}
EQUILIBRIUM = {**_SETTING, **dict.fromkeys(("us_win_rate", "ci_low", "ci_high"), pl.Float64())}
RANKS = {
    "matchup": pl.String(),
    "rank": pl.Int64(),
    **dict.fromkeys(("score", "behind", "behind_low", "behind_high"), pl.Float64()),
    "clearly_behind": pl.Boolean(),
}


@dataclass(frozen=True)
class Tables:
    """A tournament's tables. Solitaire matchups are in `matrix` alone."""

    matrix: pl.DataFrame
    """Each matchup's win rate and interval, with its two policies' ratings and shares.

    Where the second side makes no decisions it has each policy's `rank` instead.
    """
    ratings: pl.DataFrame
    """Each policy's `rating`, and its `share` in its side's equilibrium mix, with intervals."""
    equilibrium: pl.DataFrame
    """The US win rate when both sides play their mixes, with its interval."""


def tables_of(run: AnalysedRun) -> Tables:
    """Rate the policies of a run in which each of one side has met each of the other."""
    matrix, sides = run.win_rates(), run.game.sides
    if is_solo(run.game):
        unrated = pl.DataFrame(schema=RATINGS), pl.DataFrame(schema=EQUILIBRIUM)
        return Tables(_with_ranks(run, matrix), *unrated)
    ratings: list[dict[str, Any]] = []
    values: list[dict[str, Any]] = []
    implied: dict[str, float] = {}
    two_player = matrix.filter(pl.col("players") == 2)
    for keys, cells in two_player.group_by(SETTING, maintain_order=True):
        setting = dict(zip(SETTING, keys, strict=True))
        rows, columns = (cells[side].unique(maintain_order=True).to_list() for side in sides)
        places = {
            matchup: (rows.index(row), columns.index(column))
            for matchup, row, column in cells.select("matchup", *sides).iter_rows()
        }
        usual = run.game.default_policy(sides[1], run.scenario(cells["matchup"][0]))
        # `heuristic` comes first, so that the scale stays put when a default player is retrained.
        anchor = next((columns.index(name) for name in ("heuristic", usual) if name in columns), 0)
        found, value = standings(*_tallies(run, places, len(rows), len(columns)), anchor, run.seed)

        policies = [(sides[0], name) for name in rows] + [(sides[1], name) for name in columns]
        ratings += [
            {**setting, "side": side, "policy": name}
            | {key: float(numbers[index]) for key, numbers in vars(found).items()}
            for index, (side, name) in enumerate(policies)
        ]
        values.append(
            {**setting, "us_win_rate": value.rate, "ci_low": value.low, "ci_high": value.high}
        )
        for matchup, (row, column) in places.items():
            ahead = found.rating[row] - found.rating[len(rows) + column]
            implied[matchup] = float(expit(ahead / POINTS))
    rated = pl.Series([implied.get(matchup) for matchup in matrix["matchup"]], dtype=pl.Float64)
    matrix, table = matrix.with_columns(rated_win_rate=rated), pl.DataFrame(ratings, schema=RATINGS)
    for side in sides:
        names = {"policy": side, "rating": f"{side}_rating", "share": f"{side}_share"}
        own = table.filter(side=side).select(*SETTING, *names, players=pl.lit(2, pl.Int8))
        matrix = matrix.join(
            own.rename(names), on=[*SETTING, "players", side], how="left", maintain_order="left"
        )
    return Tables(matrix, table, pl.DataFrame(values, schema=EQUILIBRIUM))


def _tallies(
    run: AnalysedRun, places: dict[str, tuple[int, int]], rows: int, columns: int
) -> tuple[Array, Array]:
    """Wins, with draws as part of one, and games by sampling unit, row and column."""
    wins, games = np.zeros((2, MOST_UNITS, rows, columns))
    for matchup, (row, column) in places.items():
        units, won, played = (
            run.table("games", matchup)
            .group_by(unit=pl.col("game_id") % MOST_UNITS)
            .agg(score(run.game.sides[0]).sum(), pl.len())
            .collect(engine="streaming")
        )
        wins[units.to_numpy(), row, column] = won.to_numpy()
        games[units.to_numpy(), row, column] = played.to_numpy()
    used = games.any(axis=(1, 2))
    return wins[used], games[used]


def _with_ranks(run: AnalysedRun, rates: pl.DataFrame) -> pl.DataFrame:
    """Rank the policies that met the same opponent, with how far each is behind the best."""
    rows, side = list[tuple[Any, ...]](), run.game.sides[0]
    for group in rates.partition_by(*SETTING, "difficulty"):
        scored = [scores(run.table("games", m).sort("game_id"), side) for m in group["matchup"]]
        ranked = sorted(zip(ranks(scored), range(len(scored)), strict=True))
        # The best is picked by these same games, so every pair might have been the one compared.
        best, z = scored[ranked[0][1]], z_for_all(len(scored) * (len(scored) - 1) // 2)
        for rank, index in ranked:
            own = scored[index]
            gap = (None, None, None) if own is best else lead(best, own)
            clear = lead(best, own, z)[1] > 0
            rows.append((group["matchup"][index], rank, float(own.mean()), *gap, clear))
    found = pl.DataFrame(rows, schema=RANKS, orient="row")
    return rates.join(found, on="matchup", maintain_order="right")
