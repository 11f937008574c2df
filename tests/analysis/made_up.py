"""Runs whose tables a test writes itself, so that the right answers are known."""

import copy
import functools

import polars as pl

import labsim
from labsim.runs.store.frames import TYPES
from labsim.runs.store.shards import Shard


@functools.cache
def _model(difficulties):
    return labsim.simulate(difficulty=difficulties, us="random", games=1, jobs=1, progress=False)


class MadeUp(labsim.Run):
    """A matchup for each difficulty named, from a dict of tables. Columns left out are 0."""

    def __init__(self, shard_games=1_000_000, **matchups):
        self.__dict__ = copy.deepcopy(_model(tuple(matchups)).__dict__)
        self._frames, self.shards = [], []
        for index, tables in enumerate(matchups.values()):
            games = tables["games"]
            won = pl.col("us_won")
            games = games.with_columns(
                winner=pl.when(won).then(pl.lit("us")).otherwise(pl.lit("jihadist"))
            )
            frames = {"games": games, "turns": tables.get("turns", pl.DataFrame())}
            self._frames.append({name: self._full(index, name, frames[name]) for name in frames})
            self._matchups[index]["games"] = len(games)
            self.shards += [
                Shard(index, start, min(start + shard_games, len(games)), "")
                for start in range(0, len(games), shard_games)
            ]

    def _full(self, index, table, frame):
        columns = {
            c["name"]: (
                pl.col(c["name"])
                if c["name"] in frame.columns
                else pl.repeat(c["labels"][0] if c["labels"] else 0, len(frame))
            ).cast(TYPES[c["type"]])
            for c in self.manifest["columns"][table]
        }
        return frame.select(**columns).with_columns(matchup=pl.lit(self._matchups[index]["id"]))

    def _scan(self, table, shards):
        parts = [
            self._frames[s.matchup][table].filter(pl.col("game_id").is_between(s.start, s.stop - 1))
            for s in shards
        ]
        return pl.concat(parts or [self._frames[0][table].clear()]).lazy()


def results(won):
    return {"games": pl.DataFrame({"game_id": range(len(won)), "us_won": won})}


def paths(won, **tracks):
    """Games from each track's values: a list for each game, from the set-up to the end."""
    lengths = [len(path) - 1 for path in next(iter(tracks.values()))]
    turns = {
        "game_id": [game for game, last in enumerate(lengths) for _ in range(last + 1)],
        "turn": [turn for last in lengths for turn in range(last + 1)],
        **{name: [int(v) for path in each for v in path] for name, each in tracks.items()},
    }
    games = results(won)["games"].with_columns(turns=pl.Series(lengths))
    return {"games": games, "turns": pl.DataFrame(turns)}
