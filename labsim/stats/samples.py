"""A user's frame or column, checked, and summed for each group and game id."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from labsim.errors import BadInput
from labsim.input.names import nearest
from labsim.stats.clusters import Clusters
from labsim.wording import count

GAME_ID = "game_id"
VALUE, ID, SIZE, NULLS, ENDLESS, OTHERS = (
    f"\0{name}" for name in ("value", "id", "size", "nulls", "endless", "others")
)
"""Names that no column of the user's has."""


@dataclass(frozen=True)
class Sample:
    name: str
    """What errors call the values."""
    groups: list[str]
    cells: pl.DataFrame
    """A row for each group and game id, in order."""
    has_ids: bool
    """Otherwise each row's number stands for its id."""

    @classmethod
    def of(cls, data: Any, column: Any, by: Any, game_id: Any, label: str = "data") -> Sample:
        read = _from_frame if is_frame(data) else _from_column
        rows, name, groups = read(data, column, by, game_id, label)
        schema = rows.collect_schema()
        if not (schema[VALUE].is_numeric() or schema[VALUE] in (pl.Boolean, pl.Null)):
            raise BadInput(
                f"{name} holds {schema[VALUE]}, not numbers or booleans; "
                'compare it with something, as in pl.col("winner") == "us"'
            )
        rows = rows if ID in schema else rows.with_row_index(ID)
        value = pl.col(VALUE).cast(pl.Float64)
        sums = {
            VALUE: value.sum(),
            SIZE: pl.len().cast(pl.Int64),
            NULLS: value.null_count(),
            ENDLESS: value.is_finite().not_().sum(),
            OTHERS: ((value != 0) & (value != 1)).sum(),
        }
        cells = rows.group_by(*groups, ID).agg(**sums).sort(*groups, ID).collect()
        _check(cells, name, label)
        return cls(name, groups, cells, ID in schema)

    @property
    def yes_or_no(self) -> bool:
        return not self.cells[OTHERS].sum()

    def split(self) -> tuple[pl.DataFrame, list[Clusters]]:
        """A row for each group, and its clusters."""
        cells = self.cells
        keys, starts = pl.DataFrame(), []
        if self.groups:
            first = cells.select(pl.struct(self.groups).is_first_distinct()).to_series()
            keys, starts = cells.select(self.groups).filter(first), first.arg_true().to_list()[1:]
        parts = (np.split(cells[name].to_numpy(), starts) for name in (SIZE, VALUE, OTHERS))
        return keys, [
            Clusters(sizes, totals, not others.any())
            for sizes, totals, others in zip(*parts, strict=True)
        ]

    def check_paired_with(self, other: Sample) -> None:
        keys = [*self.groups, ID]
        own, others = self.cells.select(keys), other.cells.select(keys)
        if not self.has_ids and own.height != others.height:
            raise BadInput(
                f"a and b are not paired: a has {count(own.height, 'row')} and b {others.height:,}"
            )
        for key in keys:
            one, two = own.schema[key], others.schema[key]
            if one != two and not (one.is_integer() and two.is_integer()):
                name = GAME_ID if key == ID else key
                raise BadInput(f"a and b are not paired: {name} is {one} in a, but {two} in b")
        for label, first, second in (("a", own, others), ("b", others, own)):
            alone = first.join(second, keys, "anti", nulls_equal=True, maintain_order="left")
            if alone.height:
                *group, id_ = alone.row(0)
                where = "".join(f", {k} {v!r}" for k, v in zip(self.groups, group, strict=True))
                raise BadInput(
                    f"a and b are not paired: only {label} has game {id_}{where}"
                    + (f", and {alone.height - 1:,} more" if alone.height > 1 else "")
                    + ". Keep the game ids that both have, and group only by what both share"
                )


def is_frame(data: Any) -> bool:
    return isinstance(data, pl.DataFrame | pl.LazyFrame) or _is_pandas(data, "DataFrame")


def _is_pandas(data: Any, kind: str) -> bool:
    return "pandas" in sys.modules and isinstance(data, getattr(sys.modules["pandas"], kind))


def _from_frame(
    frame: Any, column: Any, by: Any, game_id: Any, label: str
) -> tuple[pl.LazyFrame, str, list[str]]:
    if not isinstance(column, str | pl.Expr):
        raise BadInput(f"column: {label} is a frame, so give a column's name or an expression")
    groups = [] if by is None else list(by) if isinstance(by, list | tuple) else [by]
    ids = [] if game_id is None else [game_id]
    if not all(isinstance(name, str) for name in (*groups, *ids)):
        raise BadInput(f"{label} is a frame, so `by` and `game_id` take the names of its columns")
    groups = list(dict.fromkeys(groups))
    read = [column] if isinstance(column, str) else column.meta.root_names()
    wanted = list(dict.fromkeys([*read, *groups, *ids]))
    if is_pandas := _is_pandas(frame, "DataFrame"):
        indexed = [name for name in wanted if name in frame.index.names and name not in frame]
        frame = frame.reset_index(indexed) if indexed else frame
    known = [str(name) for name in frame.columns] if is_pandas else frame.collect_schema().names()
    for name in (name for name in wanted if name not in known):
        hint = nearest(name, known)
        if name == GAME_ID:
            hint = "keep it in your query, or give game_id=None if every row has its own luck"
        raise BadInput(f"{label} has no column {name!r}; {hint}")
    if is_pandas:
        frame = pl.DataFrame([_series(frame[name], name).alias(name) for name in wanted])
    value = pl.col(column) if isinstance(column, str) else column
    if not value.meta.is_column() and value.meta.has_multiple_outputs():
        raise BadInput("column: the expression must give one column")
    if not value.meta.is_column():
        values, rows = frame.lazy().select(value.len().alias(VALUE), pl.len()).collect().row(0)
        if values != rows > 0:  # Polars would repeat one value in every row.
            raise BadInput(
                f"column: the expression gives {count(values, 'value')} for {count(rows, 'row')}; "
                "it must give one for each, so leave out any mean(), sum() or filter()"
            )
    rows = frame.lazy().select(*groups, value.alias(VALUE), *(pl.col(i).alias(ID) for i in ids))
    return rows, column if isinstance(column, str) else "the expression", groups


def _from_column(
    values: Any, column: Any, by: Any, game_id: Any, label: str
) -> tuple[pl.LazyFrame, str, list[str]]:
    columns = [(label, _series(values, label).alias(VALUE))]
    if column is not None:
        raise BadInput(f"column: {label} is a column already; give a frame, or leave this out")
    if by is not None:
        group = _series(by, "by")
        columns.append(("by", group.alias(group.name or "group")))
    if game_id is not None and not (isinstance(game_id, str) and game_id == GAME_ID):
        columns.append((GAME_ID, _series(game_id, GAME_ID).alias(ID)))
    rows = len(columns[0][1])
    for name, series in columns:
        if len(series) != rows:
            raise BadInput(f"{name} has {count(len(series), 'row')}, but {label} has {rows:,}")
    groups = [] if by is None else [columns[1][1].name]
    return pl.LazyFrame([series for _, series in columns]), label, groups


def _series(values: Any, label: str) -> pl.Series:
    if isinstance(values, pl.Series):
        return values
    if _is_pandas(values, "Series"):
        try:
            return pl.Series(pl.from_pandas(values))
        except (TypeError, ValueError) as error:
            raise BadInput(f"{label} mixes values of several types: {error}") from None
    grouped = "GroupBy" in type(values).__name__
    if grouped or isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        hint = "; give the frame itself, and its groups as by=" if grouped else ""
        kinds = "a column" if label in ("by", GAME_ID) else "a Polars or pandas frame, or a column"
        raise BadInput(f"{label}: expected {kinds}, not {type(values).__name__}{hint}")
    return pl.Series(values if isinstance(values, np.ndarray) else list(values), strict=False)


def _check(cells: pl.DataFrame, name: str, label: str) -> None:
    if cells.is_empty():
        raise BadInput(f"{label} has no rows; look at your query's filters")
    rows = f"of {count(int(cells[SIZE].sum()), 'row')}"
    if nulls := cells[NULLS].sum():
        raise BadInput(f"{name} is null in {nulls:,} {rows}; drop those rows, or fill them in")
    if endless := cells[ENDLESS].sum():
        raise BadInput(f"{name} is NaN or infinite in {endless:,} {rows}; drop those rows")
    if unknown := cells.filter(pl.col(ID).is_null())[SIZE].sum():
        raise BadInput(f"game_id is null in {unknown:,} {rows}; drop those rows")
