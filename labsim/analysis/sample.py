"""The games of one matchup, read in chunks so that memory does not grow with the run."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

import polars as pl

from labsim.core.board_layout import Layout
from labsim.runs.store.reader import StoredRun
from labsim.runs.store.shards import Shard
from labsim.stats.intervals import wilson

GAMES_AT_ONCE = 50_000
OUTCOME = ("game_id", "winner", "us_won", "turns")


class Sample:
    """The stored games of one matchup. Analyses read the run's files only through this."""

    def __init__(self, run: StoredRun, matchup: str | int | None = None) -> None:
        self.run = run
        self.index = run._find(matchup)
        self.id: str = run.manifest["matchups"][self.index]["id"]
        self.board = run._board(self.index)
        self._shards = sorted(shard for shard in run.shards if shard.matchup == self.index)
        self.games = run._scan("games", self._shards)
        self.size = sum(shard.games for shard in self._shards)

    @cached_property
    def layout(self) -> Layout:
        return self.run.game.layout_of(self.run.manifest["matchups"][self.index]["scenario"])

    def turns(self, columns: Sequence[str], only: int | None = None) -> Iterator[pl.DataFrame]:
        """These columns of `turns` in order, with each game's `winner`, `us_won` and `turns`.

        There is a frame for each chunk of whole games, and at least one. `only` picks one turn.
        """
        return (turns.collect(engine="in-memory") for turns in self.lazy_turns(columns, only))

    def lazy_turns(self, columns: Sequence[str], only: int | None = None) -> Iterator[pl.LazyFrame]:
        self.run.table("turns", self.index)  # refuses a run that has none
        for shards in self._chunks():
            turns = self.run._scan("turns", shards)
            rows = turns if only is None else turns.filter(pl.col("turn") == only)
            outcomes = self.run._scan("games", shards).select(OUTCOME)
            yield rows.select("game_id", "turn", *columns).join(
                outcomes, on="game_id", maintain_order="left"
            )

    def _chunks(self) -> list[list[Shard]]:
        chunks: list[list[Shard]] = [[]]
        for shard in self._shards:
            if sum(each.games for each in chunks[-1]) >= GAMES_AT_ONCE:
                chunks.append([])
            chunks[-1].append(shard)
        return chunks


def each_matchup(
    run: StoredRun, matchup: str | int | None, analyse: Callable[[Sample], pl.DataFrame]
) -> pl.DataFrame:
    """An analysis of one matchup, or of every one in turn, with a `matchup` column in front."""
    frames = (analyse(each).with_columns(matchup=pl.lit(each.id)) for each in samples(run, matchup))
    return pl.concat(frames).select("matchup", pl.exclude("matchup"))


def samples(run: StoredRun, matchup: str | int | None) -> Iterator[Sample]:
    asked = range(len(run.manifest["matchups"])) if matchup is None else [matchup]
    return (Sample(run, each) for each in asked)


def summed(parts: Iterable[pl.DataFrame], *keys: str) -> pl.DataFrame:
    """Add up the tallies of several chunks, sorted by their keys."""
    return pl.concat(parts).group_by(keys).sum().sort(keys)


def with_share(
    frame: pl.DataFrame, part: str, whole: str | int, name: str = "share"
) -> pl.DataFrame:
    """Add `part / whole`, null where there is no whole, and Wilson's interval for it."""
    wholes = frame[whole].to_list() if isinstance(whole, str) else [whole] * len(frame)
    pairs = zip(frame[part], wholes, strict=True)
    rows = [(some / every if every else None, *wilson(some, every)) for some, every in pairs]
    schema = dict.fromkeys((name, "ci_low", "ci_high"), pl.Float64)
    return frame.hstack(pl.DataFrame(rows, schema=schema, orient="row"))


def tally(name: str = "games") -> pl.Expr:
    return pl.len().cast(pl.Int64).alias(name)
