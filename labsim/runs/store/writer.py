"""Writing a run folder: one writer at a time, and only whole shards where readers look."""

from __future__ import annotations

import dataclasses
import errno
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from labsim.errors import BadInput
from labsim.input.paths import trying_to
from labsim.runs.store import manifest
from labsim.runs.store.manifest import Manifest
from labsim.runs.store.shards import Shard, Survey, gaps, reach, survey, warn_of_stray_files
from labsim.wording import bullets

LOCK = ".labsim-lock"
SCRATCH = ".labsim-scratch"
IGNORED_FILES = {LOCK, SCRATCH, ".DS_Store", "Thumbs.db", "desktop.ini"}

Recheck = Callable[[Sequence[Shard]], list[str]]
"""Plays some games of these shards again, and says why they no longer hold, if they do not."""


class OtherRun(BadInput):
    """The folder holds games that were played with other settings."""


class Store:
    """A locked run folder. Workers write into `scratch`; only `keep` moves files into tables."""

    def __init__(self, folder: Path, scratch: Path, described: Manifest, found: Survey) -> None:
        self.folder = folder
        self.scratch = scratch
        self.manifest = described
        self.shards = found.sound
        self.faults = found.faults

    @property
    def planned(self) -> list[int]:
        return [matchup["games"] for matchup in self.manifest["matchups"]]

    def missing(self) -> list[tuple[int, range]]:
        return gaps(self.shards, self.planned)

    def replan(self, games: Sequence[int]) -> None:
        """Set how many games each matchup is to have."""
        for matchup, number in zip(self.manifest["matchups"], games, strict=True):
            matchup["games"] = number
        manifest.write(self.folder, self.scratch, self.manifest)

    def record(self, experiment: Mapping[str, Any]) -> None:
        """Keep what an experiment found beside its games."""
        self.manifest["experiment"] = dict(experiment)
        manifest.write(self.folder, self.scratch, self.manifest)

    def keep(self, shard: Shard) -> None:
        matchup = self.manifest["matchups"][shard.matchup]
        shard = dataclasses.replace(shard, checksums=shard.checksums + matchup["key"])
        # `games` comes last, so that whoever reads a game there finds its other rows too.
        for table in reversed(matchup["tables"]):
            os.replace(scratch_file(self.scratch, shard, table), self.folder / table / shard.name)
        self.shards.append(shard)


def scratch_file(scratch: Path, shard: Shard, table: str) -> Path:
    return scratch / f"{table}-{shard.matchup}-{shard.start}.part"


def is_unused(folder: Path) -> bool:
    """Whether a folder is absent or as good as empty. Refuses a file in its place."""
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise BadInput(f"{folder} is a file; name a folder")
    return not os.path.isdir(folder) or set(os.listdir(folder)) <= IGNORED_FILES


def existing_run(folder: Path) -> Manifest | None:
    """The manifest of the run in a folder, or None if it is free. Refuses any other folder."""
    with trying_to("write the run into", folder):
        if is_unused(folder):
            return None
        if not (folder / manifest.FILE).exists():
            raise BadInput(
                f"{folder} holds files that are not a labsim run; name a new or empty folder"
            )
    return manifest.read(folder)


@contextmanager
def open_store(folder: Path, asked: Manifest, recheck: Recheck) -> Iterator[Store]:
    """Lock a folder and begin a run, or resume the one that is there. A refusal changes nothing."""
    with trying_to("write the run into", folder):
        yield from _locked_store(folder, asked, recheck)


def _locked_store(folder: Path, asked: Manifest, recheck: Recheck) -> Iterator[Store]:
    existing_run(folder)
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise BadInput(
            f"another labsim is writing to {folder}; wait for it, or name another folder"
        ) from None
    try:
        found = (
            _check_resumable(folder, asked, recheck)
            if (folder / manifest.FILE).exists()
            else Survey()
        )
        shutil.rmtree(folder / SCRATCH, ignore_errors=True)
        (folder / SCRATCH).mkdir(exist_ok=True)
        # A new name each time: a worker of a killed run may still be writing to the old one.
        scratch = Path(tempfile.mkdtemp(dir=folder / SCRATCH))
        manifest.write(folder, scratch, asked)
        for table in {table for matchup in asked["matchups"] for table in matchup["tables"]}:
            (folder / table).mkdir(exist_ok=True)
        yield Store(folder, scratch, asked, found)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            error.filename = str(folder)  # a failed write names no file, or one in scratch
        raise
    finally:
        shutil.rmtree(folder / SCRATCH, ignore_errors=True)
        lock.release()


def _check_resumable(folder: Path, asked: Manifest, recheck: Recheck) -> Survey:
    stored = manifest.read(folder)
    found = survey(folder, stored["matchups"])
    warn_of_stray_files(folder)
    if found.foreign:
        raise OtherRun(
            f"{folder} holds shards of another run:\n{found.foreign_files()}\n"
            "Move these files out of each table's folder, or name another folder."
        )
    differences = manifest.differences(stored, asked)
    if not differences and asked["precision"]:
        reached = reach(found.sound, len(asked["matchups"]))
        for matchup, games in zip(asked["matchups"], reached, strict=True):
            matchup["games"] = max(matchup["games"], games)
    elif not differences:
        planned = [matchup["games"] for matchup in asked["matchups"]]
        if beyond := [shard.stop for shard in found.sound if shard.stop > planned[shard.matchup]]:
            differences = [
                f"games: the run has reached {max(beyond):,} a matchup, but this has "
                f"{min(planned):,}; a run can only grow"
            ]
    differences = differences or recheck(found.sound)
    # A run that stopped before its first shard, as at a policy's first bug, has nothing to lose.
    if differences and (found.sound or found.broken):
        raise OtherRun(
            f"{folder} holds a different run:\n{bullets(differences, 12)}\n"
            "Name another folder, or delete this one to start again."
        )
    if found.sound:
        for matchup, before in zip(asked["matchups"], stored["matchups"], strict=True):
            matchup["key"] = before.get("key", "")
    for shard in found.broken:
        for table in manifest.TABLES:
            (folder / table / shard.name).unlink(missing_ok=True)
    return found
