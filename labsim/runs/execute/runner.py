"""Playing matchups: into a run folder, or into frames for an experiment to use at once."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from labsim.core.tables import Log
from labsim.runs.cleanup import scratch_folder
from labsim.runs.execute.policy_repeat_check import changed_policies, check_policies
from labsim.runs.execute.workers import Workers
from labsim.runs.plan.study import Matchup, Study
from labsim.runs.progress import notify, progress_bar, speed
from labsim.runs.store import manifest
from labsim.runs.store.policies import keep_networks
from labsim.runs.store.shards import reach
from labsim.runs.store.writer import Store, open_store, scratch_file
from labsim.wording import bullets, count, series

BYTES_A_GAME = {"games": 20, "turns": 200, "plays": 1200}
"""Roughly, for saying how large a study is."""


def study_size(study: Study) -> str:
    again = series(player.name for player in study.skill)
    return _own_size(study) + (f", then again with {again}" if again else "")


def _own_size(study: Study) -> str:
    if study.precision:
        return (
            f"{count(len(study.matchups), 'matchup')}, played until the 95% intervals are "
            f"within {100 * study.precision:.4g} points"
        )
    total = len(study.matchups) * study.games
    megabytes = total * BYTES_A_GAME[study.log] / 1e6
    space = (
        f"about {megabytes / 1000:,.1f} GB" if megabytes >= 1000 else f"about {megabytes:.0f} MB"
    )
    return (
        f"{count(len(study.matchups), 'matchup')} x {count(study.games, 'game')}"
        f" = {count(total, 'game')}, {space if megabytes >= 1 else 'under 1 MB'}"
    )


class Rounds:
    """A run that is being written, in rounds whose sizes may depend on the games so far."""

    def __init__(self, store: Store, study: Study, workers: Workers, progress: bool) -> None:
        self.store, self.study = store, study
        self._workers, self._progress = workers, progress
        self.held = reach(store.shards, len(study.matchups))
        """How far each matchup had got before this began."""
        self._planned = self.held
        self.played = 0

    def play(self, games: Sequence[int], matchups: Sequence[Matchup] | None = None) -> None:
        """See that each matchup has at least so many games. `matchups` stand in for the study's."""
        self._planned = [max(pair) for pair in zip(games, self._planned, strict=True)]
        if self._planned != self.store.planned:
            self.store.replan(self._planned)
        matchups, missing = matchups or self.study.matchups, self.store.missing()
        for index, ids in missing:
            needed = matchups[index].needed
            self.played += len(ids) if needed is None else needed.count(1, ids.start, ids.stop)
        total, seed, log = sum(self._planned), self.study.seed, self.study.log
        done = total - sum(len(ids) for _, ids in missing)
        shown = self._progress and not any(matchup.has_person for matchup in matchups)
        with progress_bar(total, done=done, shown=shown) as advance:
            for shard in self._workers.play(
                matchups, missing, self.store.scratch, seed=seed, log=log, advance=advance
            ):
                self.store.keep(shard)

    def table(self, name: str, matchup: int, games: int) -> pl.LazyFrame:
        """The rows of a matchup's first games, in their order."""
        shards = sorted(s for s in self.store.shards if s.matchup == matchup and s.start < games)
        files = [self.store.folder / name / shard.name for shard in shards]
        rows = pl.scan_parquet(files, glob=False, hive_partitioning=False)
        return rows.filter(pl.col("game_id") < games)


@contextmanager
def open_rounds(
    study: Study,
    out: Path,
    workers: Workers,
    *,
    progress: bool = True,
    temporary: bool = False,
    size: str = "",
) -> Iterator[Rounds]:
    """Begin or take up a run, and say how it went. `size` replaces the words for its size."""
    difficulties = {matchup.columns["difficulty"] for matchup in study.matchups} - {None}
    check_policies(study, workers, paired=study.experiment is not None or len(difficulties) > 1)
    recheck = functools.partial(changed_policies, study, workers, out)
    with open_store(out, manifest.describe(study), recheck) as store:
        keep_networks(out, study.matchups)
        if store.faults:
            notify(f"These shards will be played again:\n{bullets(store.faults, 10)}")
        before, began = sum(shard.games for shard in store.shards), time.monotonic()
        if progress:
            already = f"; {before:,} are already in {out}" if before else ""
            notify(f"{size or study_size(study)}{already}")
        rounds = Rounds(store, study, workers, progress)
        try:
            yield rounds
        except BaseException as error:
            if not temporary and (kept := sum(shard.games for shard in store.shards)):
                planned = "" if study.precision else f" of {count(sum(store.planned), 'game')}"
                error.add_note(
                    f"{out} holds {kept:,}{planned or ' games'}; the same command plays the rest."
                )
            raise
        if progress and (played := rounds.played):
            seconds = max(time.monotonic() - began, 1e-6)
            notify(f"Played {count(played, 'game')} in {seconds:.1f} s, {speed(played / seconds)}")


def play_matchups(
    workers: Workers,
    matchups: Sequence[Matchup],
    game_ids: range,
    *,
    seed: int,
    log: Log = "games",
    advance: Callable[[int], None] = lambda games: None,
) -> list[dict[str, pl.DataFrame]]:
    """The tables of each matchup over the same consecutive game ids, in memory.

    Hold one `Workers` over many calls, and its processes start only once.
    """
    wanted = [(index, game_ids) for index in range(len(matchups))]
    parts: list[dict[str, list[pl.DataFrame]]] = [{} for _ in matchups]
    with scratch_folder() as scratch:
        shards = workers.play(matchups, wanted, scratch, seed=seed, log=log, advance=advance)
        for shard in sorted(shards):
            for table in matchups[shard.matchup].tables(log):
                frame = pl.read_parquet(scratch_file(scratch, shard, table).read_bytes())
                parts[shard.matchup].setdefault(table, []).append(frame)
    return [{table: pl.concat(frames) for table, frames in tables.items()} for tables in parts]
