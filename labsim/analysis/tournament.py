"""A run of every policy against every other, as a matrix, ratings and an equilibrium."""

from __future__ import annotations

import html
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy.special import expit

from labsim.analysis.ranking import GROUP, ranking_told, with_ranks
from labsim.analysis.ratings import POINTS, Array
from labsim.analysis.run import Run
from labsim.analysis.scores import SCORING, score
from labsim.analysis.standings import SMALLEST_SHARE, Standings, standings
from labsim.runs.changes import BASE_VARIANT
from labsim.runs.features import is_solo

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


@dataclass(frozen=True)
class Tournament:
    """What `labsim.tournament` gives. Solitaire matchups are in `matrix` alone."""

    matrix: pl.DataFrame
    """Each matchup's win rate and interval, with its two policies' ratings and shares.

    Where the second side makes no decisions it has each policy's `rank` instead.
    """
    ratings: pl.DataFrame
    """Each policy's `rating`, and its `share` in its side's equilibrium mix, with intervals."""
    equilibrium: pl.DataFrame
    """The US win rate when both sides play their mixes, with its interval."""
    run: Run

    def _repr_html_(self) -> str:
        with pl.Config(tbl_rows=100, tbl_hide_dataframe_shape=True, float_precision=3):
            tables = "".join(
                f"<p>{name}</p>{getattr(self, name)._repr_html_()}"
                for name in ("matrix", "ratings", "equilibrium")
                if len(getattr(self, name))
            )
        return f"<p>{html.escape(self.run.notice)}</p>{tables}" if self.run.notice else tables


def tournament_of(run: Run) -> Tournament:
    """Rate the policies of a run in which each of one side has met each of the other."""
    matrix, sides = run.win_rates(), run.game.sides
    if is_solo(run.game):
        unrated = pl.DataFrame(schema=RATINGS), pl.DataFrame(schema=EQUILIBRIUM)
        return Tournament(with_ranks(run, matrix), *unrated, run)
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
        anchor = columns.index(usual) if usual in columns else 0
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
            lead = found.rating[row] - found.rating[len(rows) + column]
            implied[matchup] = float(expit(lead / POINTS))
    rated = pl.Series([implied.get(matchup) for matchup in matrix["matchup"]], dtype=pl.Float64)
    matrix, table = matrix.with_columns(rated_win_rate=rated), pl.DataFrame(ratings, schema=RATINGS)
    for side in sides:
        names = {"policy": side, "rating": f"{side}_rating", "share": f"{side}_share"}
        own = table.filter(side=side).select(*SETTING, *names, players=pl.lit(2, pl.Int8))
        matrix = matrix.join(
            own.rename(names), on=[*SETTING, "players", side], how="left", maintain_order="left"
        )
    return Tournament(matrix, table, pl.DataFrame(values, schema=EQUILIBRIUM), run)


def notes(result: Tournament) -> list[str]:
    """Each equilibrium or ranking in a sentence."""
    game, said = result.run.game, list[str]()
    if is_solo(game):
        for frame in result.matrix.partition_by(GROUP):
            said.append(
                f"{setting_told(frame.row(0, named=True))}: {ranking_told(frame.to_dicts())}"
            )
    for value in result.equilibrium.to_dicts():
        setting = {key: value[key] for key in SETTING}
        used = result.ratings.filter(pl.col("share") >= SMALLEST_SHARE, **setting).to_dicts()
        mixes = [
            f"the best {name} mix is "
            + ", ".join(f"{r['share']:.0%} {r['policy']}" for r in used if r["side"] == side)
            for side, name in zip(game.sides, game.side_names, strict=True)
        ]
        varying = [f"{k} {v}" for k, v in setting.items() if result.matrix[k].n_unique() > 1]
        said.append(
            f"With {', '.join([*varying, 'two players'])}, {' and '.join(mixes)}. "
            f"Between them the {game.side_names[0]} wins {value['us_win_rate']:.1%} "
            f"({value['ci_low']:.1%} to {value['ci_high']:.1%})."
        )
    return [*said, SCORING] if result.run.has_draws else said


def setting_told(row: Mapping[str, Any]) -> str:
    """What the policies of one ranking share."""
    return ", ".join(
        row[k] for k in ("scenario", "difficulty", "variant") if row[k] != BASE_VARIANT
    )


def _tallies(
    run: Run, places: dict[str, tuple[int, int]], rows: int, columns: int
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
