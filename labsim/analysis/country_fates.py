"""How often each country meets a fate: a state that a side plays for, such as Islamist Rule."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
import numpy.typing as npt
import polars as pl

from labsim.analysis.sample import Sample, with_share
from labsim.core.board_layout import Fate
from labsim.core.tables import PackedBoard
from labsim.runs.optional_parts import inapplicable

COUNTS = ("games", "us_wins", "at_start", "at_end")


def country_fates(sample: Sample) -> pl.DataFrame:
    game, board = sample.run.game, sample.board
    if not game.fates:
        raise inapplicable("an analysis of countries", game, "it has no map")
    countries = [space.id for space in sample.layout.spaces if space.contested]
    counts = np.zeros((len(countries) * len(game.fates), len(COUNTS)), np.int64)
    for turns in sample.turns(board.columns):
        ids, won = turns["game_id"].to_numpy(), turns["us_won"].to_numpy()
        first, last = (turns["turn"] == 0).to_numpy(), (turns["turn"] == turns["turns"]).to_numpy()
        for row, held in zip(counts, _held(turns, board, countries, game.fates), strict=True):
            met = np.flatnonzero(held & ~np.roll(held, 1) & ~first)
            met = met[np.diff(ids[met], prepend=-1) != 0]
            flags = won[met], held & first, held & last
            row += [len(met), *(int(np.count_nonzero(each)) for each in flags)]
    named = pl.DataFrame(
        [(country, fate.label, fate.side) for country in countries for fate in game.fates],
        schema=["country", "fate", "side"],
        orient="row",
    )
    table = with_share(named.hstack(pl.DataFrame(counts, schema=COUNTS)), "games", sample.size)
    return table.select(
        pl.exclude(COUNTS[1:]),
        pl.col("at_start", "at_end") / pl.lit(sample.size or None, pl.Int64),
        us_win_rate=(pl.col("us_wins") / pl.col("games")).fill_nan(None),
    )


def _held(
    turns: pl.DataFrame, board: PackedBoard, countries: list[str], fates: tuple[Fate, ...]
) -> Iterator[npt.NDArray[np.bool_]]:
    """For each country and each fate, the rows in which the country is in that state."""
    radixes, names = [field.radix for field in board.fields], [f.name for f in board.fields]
    for country in countries:
        column, place = divmod(board.countries.index(country), board.per_column)
        number = turns[board.columns[column]].to_numpy() // math.prod(radixes) ** place
        digits = {}
        for fate in fates:
            field = names.index(fate.field)
            if field not in digits:
                shifted = number // math.prod(radixes[:field])
                digits[field] = shifted - shifted // radixes[field] * radixes[field]
            yield digits[field] == board.fields[field].labels.index(fate.label)
