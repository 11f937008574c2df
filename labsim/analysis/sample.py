"""The games of one matchup, read a stretch at a time so that memory does not grow with the run."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

import polars as pl

from labsim.analysis.intervals import wilson
from labsim.runs.stored import StoredRun

GAMES_AT_ONCE = 50_000


class Sample:
    """One matchup of a run. Every analysis is a function of this."""

    def __init__(self, run: StoredRun, matchup: str | int | None = None) -> None:
        self.run = run
        self.index = run._find(matchup)
        self.id: str = run.manifest["matchups"][self.index]["id"]
        self.games = run.table("games", self.id)
        self.size = sum(shard.games for shard in run._shards if shard.matchup == self.index)

    def stretches(self) -> Iterator[Callable[[str], pl.LazyFrame]]:
        """For each stretch of games, a function from a table's name to its rows. Never empty."""
        groups, games = [self.run._shards[:0]], 0
        for shard in sorted(s for s in self.run._shards if s.matchup == self.index):
            if games >= GAMES_AT_ONCE:
                groups.append([])
                games = 0
            groups[-1].append(shard)
            games += shard.games
        for shards in groups:
            yield lambda table, shards=shards: self.run._scan(table, shards)  # type: ignore[misc]

    def turns(self, columns: Sequence[str]) -> Iterator[pl.DataFrame]:
        """These columns of `turns` in order, with each game's `winner`, `us_won` and `turns`."""
        self.run.table("turns", self.id)
        for table in self.stretches():
            yield with_outcome(table("turns").select("game_id", "turn", *columns), table("games"))


def with_outcome(turns: pl.LazyFrame, games: pl.LazyFrame) -> pl.DataFrame:
    outcomes = games.select("game_id", "winner", "us_won", "turns")
    return turns.join(outcomes, on="game_id", maintain_order="left").collect()


def each_matchup(
    run: StoredRun, matchup: str | int | None, analyse: Callable[[Sample], pl.DataFrame]
) -> pl.DataFrame:
    """An analysis of one matchup, or of every one in turn, with a `matchup` column in front."""
    asked = range(len(run.manifest["matchups"])) if matchup is None else [matchup]
    samples = (Sample(run, each) for each in asked)
    return pl.concat(labelled(sample, analyse(sample)) for sample in samples)


def labelled(sample: Sample, frame: pl.DataFrame) -> pl.DataFrame:
    return frame.with_columns(matchup=pl.lit(sample.id)).select("matchup", *frame.columns)


def summed(parts: Iterable[pl.DataFrame], *keys: str) -> pl.DataFrame:
    """The tallies of several stretches as one, sorted by its keys."""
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
