"""Shards: some consecutive games of one matchup, as a Parquet file in each table's folder."""

from __future__ import annotations

import os
import re
import warnings
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from labsim.runs.store.manifest import TABLES
from labsim.wording import bullets

NAME = re.compile(r"(\d{5})-(\d{10})-(\d{10})-((?:[0-9a-f]{8})+)\.parquet")


@dataclass(frozen=True, order=True)
class Shard:
    """A range of one matchup's games. Its files share a name, which sorts in the rows' order."""

    matchup: int
    start: int
    stop: int
    checksums: str
    """One for each of the matchup's tables, in their order. In a run, the matchup's key follows."""

    @property
    def name(self) -> str:
        return f"{self.matchup:05}-{self.start:010}-{self.stop - 1:010}-{self.checksums}.parquet"

    @property
    def games(self) -> int:
        return self.stop - self.start


@dataclass
class Survey:
    """The shards in a run folder, sorted into sound, broken and foreign ones."""

    sound: list[Shard] = field(default_factory=list)
    broken: list[Shard] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """What is wrong with the broken shards, file by file."""
    foreign: list[Shard] = field(default_factory=list)
    """Shards that were played for another run, or that cannot be told from one that was."""

    def foreign_files(self) -> str:
        return bullets([shard.name for shard in self.foreign], 6)


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def survey(folder: Path, matchups: Sequence[Mapping[str, Any]]) -> Survey:
    """Check every shard in a run folder against the matchups of its manifest."""
    found, reached = Survey(), dict[int, Shard]()
    for shard in sorted(_listed(folder, {table for m in matchups for table in m["tables"]})):
        if shard.matchup >= len(matchups) or not _belongs(shard, matchups[shard.matchup]):
            found.foreign.append(shard)
            continue
        matchup, last = matchups[shard.matchup], reached.get(shard.matchup)
        faults = _faults(folder, shard, matchup["tables"])
        if not faults and last and shard.start < last.stop and not matchup.get("key"):
            # Runs of 0.1.0 have no keys, so nothing tells which of the two is the run's own.
            found.foreign += [found.sound.pop(), shard] if found.sound[-1:] == [last] else [shard]
            reached[shard.matchup] = max(last, shard, key=lambda each: each.stop)
            continue
        if last and shard.start < last.stop:
            faults = faults or [f"{shard.name} repeats games of {last.name}"]
        (found.broken if faults else found.sound).append(shard)
        found.faults += faults
        reached |= {} if faults else {shard.matchup: shard}
    return found


def _belongs(shard: Shard, matchup: Mapping[str, Any]) -> bool:
    key = shard.checksums[8 * len(matchup["tables"]) :]
    planned = bool(key) or shard.stop <= matchup["games"]
    return key == matchup.get("key", "") and planned and shard.games > 0


def warn_of_stray_files(folder: Path) -> None:
    """Warn of other Parquet files, such as a sync service's copies, that would double games."""
    strays = [
        f"{table}/{path.name}"
        for table in TABLES
        for path in sorted((folder / table).glob("*.parquet"))
        if not NAME.fullmatch(path.name)
    ]
    if strays:
        warnings.warn(
            f"{folder} holds files that labsim did not write. It leaves them out, but other "
            f"programs will read them as part of the tables:\n{bullets(strays, 6)}",
            stacklevel=2,
        )


def gaps(shards: Iterable[Shard], planned: Sequence[int]) -> list[tuple[int, range]]:
    """The game ids, matchup by matchup, that these shards lack."""
    reached, missing = [0] * len(planned), []
    for shard in sorted(shards):
        stop = min(shard.start, planned[shard.matchup])
        missing.append((shard.matchup, range(reached[shard.matchup], stop)))
        reached[shard.matchup] = shard.stop
    missing += [(index, range(reached[index], games)) for index, games in enumerate(planned)]
    return sorted((gap for gap in missing if gap[1]), key=lambda gap: (gap[0], gap[1].start))


def reach(shards: Iterable[Shard], matchups: int) -> list[int]:
    """For each matchup, one more than the highest game id in these shards."""
    reached = [0] * matchups
    for shard in shards:
        reached[shard.matchup] = max(reached[shard.matchup], shard.stop)
    return reached


def _listed(folder: Path, tables: Iterable[str]) -> set[Shard]:
    names = {name for t in tables if (folder / t).is_dir() for name in os.listdir(folder / t)}
    matches = filter(None, map(NAME.fullmatch, names))
    return {Shard(int(m[1]), int(m[2]), int(m[3]) + 1, m[4]) for m in matches}


def _faults(folder: Path, shard: Shard, tables: Sequence[str]) -> list[str]:
    faults = []
    for index, table in enumerate(tables):
        try:
            data = (folder / table / shard.name).read_bytes()
        except FileNotFoundError:
            faults.append(f"{table}/{shard.name} is missing")
            continue
        if checksum(data) != shard.checksums[8 * index : 8 * index + 8]:
            faults.append(f"{table}/{shard.name} is damaged")
    return faults
