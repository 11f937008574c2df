"""The engine's batches as polars frames, and the packed board back as rows."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from labsim.core.tables import BoardField, Coded, Column, PackedBoard, Table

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
    if isinstance(parts[0], Coded):
        return pl.concat([_decoded(part, column) for part in parts])
    values = list(chain(*parts)) if isinstance(parts[0], list) else np.concatenate(parts)
    if column.labels and column.type == "text":
        labels = pl.Series(column.name, column.labels, pl.String)
        return labels.gather(pl.Series(values, dtype=pl.Int32))
    if isinstance(values, list):
        return pl.Series(column.name, values, TYPES[column.type], strict=column.type != "bool")
    series = pl.Series(column.name, values)
    return series if series.dtype == TYPES[column.type] else series.cast(TYPES[column.type])


def _decoded(coded: Coded, column: Column) -> pl.Series:
    kind = TYPES["text" if column.type == "texts" else column.type]
    items = pl.Series(column.name, [*coded.values, None], kind).gather(coded.codes)
    if coded.lengths is None:
        return items
    import pyarrow as pa  # It cuts the lists without a copy, but is slow to load.

    offsets = pl.Series(np.r_[0, np.cumsum(coded.lengths, dtype=np.int64)]).to_arrow()
    texts = items.to_arrow(compat_level=pl.CompatLevel.newest())
    rows = pl.Series(column.name, pa.LargeListArray.from_arrays(offsets, texts))
    return rows.list.join(" ") if coded.joined else rows


def labelled(frame: pl.DataFrame, table: str, matchup: Mapping[str, Any]) -> pl.DataFrame:
    """Put the matchup's id in front, and in the `games` table all that describes it."""
    schema = matchup_schema(matchup if table == "games" else ["matchup"])
    first, *others = (pl.lit(matchup[name], kind).alias(name) for name, kind in schema.items())
    return frame.select(first, "game_id", *others, pl.exclude("game_id"))


def unpack_countries(turns: pl.LazyFrame, board: PackedBoard) -> pl.LazyFrame:
    """A row for each country in each row of `turns`."""
    places = range(len(board.countries))
    countries: dict[str, Sequence[Any]] = {"country": board.countries}
    numbers, fields = {}, list[pl.Expr]()
    for index, layer in enumerate(board.layers):
        column, unit, number = (f"{name} {index}" for name in ("column", "unit", "number"))
        span = math.prod(field.radix for field in layer.fields)
        countries[column] = [place // layer.per_column for place in places]
        countries[unit] = [span ** (place % layer.per_column) for place in places]
        packed = pl.coalesce(
            pl.when(pl.col(column) == i).then(name) for i, name in enumerate(layer.columns)
        )
        numbers[number] = packed // pl.col(unit) % span
        fields += _digits(pl.col(number), layer.fields)
    keys = ["matchup", "game_id", "turn"]
    return (
        turns.select(*keys, *board.all_columns)
        .join(pl.LazyFrame(countries), how="cross", maintain_order="left_right")
        .with_columns(**numbers)
        .select(*keys, "country", *fields)
    )


def field_type(field: BoardField) -> pl.DataType:
    return pl.String() if field.labels else pl.Int8()


def _digits(number: pl.Expr, fields: Sequence[BoardField]) -> Iterator[pl.Expr]:
    unit = 1
    for field in fields:
        digit = number // unit % field.radix
        if field.labels:
            digit = digit.replace_strict(
                range(len(field.labels)), list(field.labels), return_dtype=pl.String
            )
        yield digit.cast(field_type(field)).alias(field.name)
        unit *= field.radix
