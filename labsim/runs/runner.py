"""Playing matchups: into a run folder, or into frames for an experiment to use at once."""

from __future__ import annotations

import atexit
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import polars as pl

from labsim.engine.game import Log
from labsim.runs import manifest
from labsim.runs.inputs import bullets, count
from labsim.runs.progress import notify, progress_bar, speed
from labsim.runs.shards import Shard
from labsim.runs.store import Store, open_store, scratch_file
from labsim.runs.study import Matchup, Study
from labsim.runs.workers import Scheduler, Workers

BYTES_A_GAME = {"games": 20, "turns": 200, "plays": 900}
"""Roughly, for saying how large a study is."""


def temporary_folder() -> Path:
    """A folder that lasts as long as this process, since lazy frames may outlive their run."""
    folder = Path(tempfile.mkdtemp(prefix="labsim-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def study_size(study: Study) -> str:
    total = len(study.matchups) * study.games
    megabytes = total * BYTES_A_GAME[study.log] / 1e6
    space = (
        f"about {megabytes / 1000:,.1f} GB" if megabytes >= 1000 else f"about {megabytes:.0f} MB"
    )
    return (
        f"{count(len(study.matchups), 'matchup')} x {count(study.games, 'game')}"
        f" = {count(total, 'game')}, {space if megabytes >= 1 else 'under 1 MB'}"
    )


def play_study(
    study: Study,
    out: Path,
    *,
    jobs: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = True,
    temporary: bool = False,
) -> list[Shard]:
    """Play whatever the run folder still lacks of the study. Gives all of its shards."""
    with Workers(jobs, scheduler) as workers, open_store(out, manifest.describe(study)) as store:
        if store.faults:
            notify(f"These shards will be played again:\n{bullets(store.faults, 10)}")
        before, began = sum(shard.games for shard in store.shards), time.monotonic()
        wanted = sum(store.planned) - before
        if progress:
            already = f"; {before:,} are already in {out}" if before else ""
            notify(f"{study_size(study)}{already}")
        try:
            fill(store, study, workers, progress=progress)
        except BaseException as error:
            if not temporary and (kept := sum(shard.games for shard in store.shards)):
                error.add_note(
                    f"{out} holds {kept:,} of {count(sum(store.planned), 'game')}; "
                    "the same command plays the rest."
                )
            raise
        if progress and wanted:
            seconds = max(time.monotonic() - began, 1e-6)
            notify(f"Played {count(wanted, 'game')} in {seconds:.1f} s, {speed(wanted / seconds)}")
        return sorted(store.shards)


def fill(store: Store, study: Study, workers: Workers, *, progress: bool = True) -> None:
    """Play the games that a store plans and lacks."""
    missing, total = store.missing(), sum(store.planned)
    if not missing:
        return
    done = total - sum(len(ids) for _, ids in missing)
    with progress_bar(total, done=done, shown=progress) as advance:
        for shard in workers.play(
            study.matchups,
            missing,
            store.scratch,
            seed=study.seed,
            log=study.log,
            count_cards=study.count_cards,
            advance=advance,
        ):
            store.keep(shard)


def play_matchups(
    workers: Workers,
    matchups: Sequence[Matchup],
    game_ids: range,
    *,
    seed: int,
    log: Log = "games",
    count_cards: bool = False,
    advance: Callable[[int], None] = lambda games: None,
) -> list[dict[str, pl.DataFrame]]:
    """The tables of each matchup over the same consecutive game ids, in memory.

    Hold one `Workers` over many calls, and its processes start only once.
    """
    wanted = [(index, game_ids) for index in range(len(matchups))]
    parts: list[dict[str, list[pl.DataFrame]]] = [{} for _ in matchups]
    with tempfile.TemporaryDirectory(prefix="labsim-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        shards = workers.play(
            matchups, wanted, scratch, seed=seed, log=log, count_cards=count_cards, advance=advance
        )
        for shard in sorted(shards):
            for table in matchups[shard.matchup].tables(log, count_cards):
                frame = pl.read_parquet(scratch_file(scratch, shard, table).read_bytes())
                parts[shard.matchup].setdefault(table, []).append(frame)
    return [{table: pl.concat(frames) for table, frames in tables.items()} for tables in parts]
