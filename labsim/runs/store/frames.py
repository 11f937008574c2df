"""The engine's batches as polars frames, and the packed board back as rows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from labsim.core.tables import Column, PackedBoard, Table

TYPES: dict[str, pl.DataType] = {
    "int8": pl.Int8(),
    "int16": pl.Int16(),
    "int32": pl.Int32(),
    "int64": pl.Int64(),
    "bool": pl.Boolean(),
    "text": pl.String(),
    "texts": pl.List(pl.String()),
    "bytes": pl.Binary(),
}


def matchup_schema(names: Iterable[str]) -> dict[str, pl.DataType]:
    """The types of the columns that describe a matchup."""
    return {name: pl.Int8() if name in ("players", "decks") else pl.String() for name in names}


def to_frame(parts: Sequence[Table], columns: Sequence[Column]) -> pl.DataFrame:
    """One table of some batches, with the declared types so that all shards have one schema."""
    return pl.DataFrame([_series([part[c.name] for part in parts], c) for c in columns])


def compact(table: Table, columns: Sequence[Column]) -> Table:
    """Convert a batch's lists to series for `to_frame`: lists take several times the memory."""
    return {
        c.name: _series([values], c) if isinstance(values := table[c.name], list) else values
        for c in columns
    }


def _series(parts: list[Any], column: Column) -> pl.Series:
    if isinstance(parts[0], pl.Series):
        joined: pl.Series = pl.concat(parts, rechunk=True)
        return joined
    values = list(chain(*parts)) if isinstance(parts[0], list) else np.concatenate(parts)
    if column.labels and column.type == "text":
        labels = pl.Series(column.name, column.labels, pl.String)
        return labels.gather(pl.Series(values, dtype=pl.Int32))
    if isinstance(values, list):
        return pl.Series(column.name, values, TYPES[column.type], strict=column.type != "bool")
    series = pl.Series(column.name, values)
    return series if series.dtype == TYPES[column.type] else series.cast(TYPES[column.type])


def labelled(frame: pl.DataFrame, table: str, matchup: Mapping[str, Any]) -> pl.DataFrame:
    """Put the matchup's id in front, and in the `games` table all that describes it."""
    schema = matchup_schema(matchup if table == "games" else ["matchup"])
    first, *others = (pl.lit(matchup[name], kind).alias(name) for name, kind in schema.items())
    return frame.select(first, "game_id", *others, pl.exclude("game_id"))


def unpack_countries(turns: pl.LazyFrame, board: PackedBoard) -> pl.LazyFrame:
    """A row for each country in each row of `turns`."""
    span = 1
    for field in board.fields:
        span *= field.radix
    places = range(len(board.countries))
    countries = pl.LazyFrame(
        {
            "country": board.countries,
            "column": [place // board.per_column for place in places],
            "unit": [span ** (place % board.per_column) for place in places],
        }
    )
    packed = pl.coalesce(
        pl.when(pl.col("column") == index).then(name) for index, name in enumerate(board.columns)
    )
    fields, unit = [], 1
    for field in board.fields:
        digit = pl.col("number") // unit % field.radix
        if field.labels:
            digit = digit.replace_strict(
                range(len(field.labels)), list(field.labels), return_dtype=pl.String
            )
        fields.append((digit if field.labels else digit.cast(pl.Int8)).alias(field.name))
        unit *= field.radix
    keys = ["matchup", "game_id", "turn"]
    return (
        turns.select(*keys, *board.columns)
        .join(countries, how="cross", maintain_order="left_right")
        .with_columns(number=packed // pl.col("unit") % span)
        .select(*keys, "country", *fields)
    )
