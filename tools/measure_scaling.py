"""Measure the figures of docs/how-to/run-on-a-cluster.md on a local cluster of one worker."""

import json
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil
from distributed import LocalCluster

import labsim
from labsim.runs.execute import tasks
from labsim.runs.store.shards import survey

SHARDS = 1000
play = partial(labsim.simulate, us="heuristic")


def one_shard(cluster: LocalCluster, log: str, folder: Path) -> None:
    worker = psutil.Process(cluster.workers[0].pid)
    before, games = sum(worker.cpu_times()[:2]), tasks.SHARD_GAMES
    play(games=games, log=log, scheduler=cluster.scheduler_address, out=folder)
    rate = games / (sum(worker.cpu_times()[:2]) - before)
    size = sum(file.stat().st_size for file in folder.rglob("*.parquet")) / games
    memory = worker.memory_info().rss / 1e6
    print(f"{log}: {rate:.0f} games a CPU second, {size:.0f} bytes a game, worker {memory:.0f} MB")


def summary_of_copies(folder: Path) -> None:
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (shard,) = survey(folder, manifest["matchups"]).sound
    for start in range(shard.games, SHARDS * shard.games, shard.games):
        copy = type(shard)(0, start, start + shard.games, shard.checksums)
        shutil.copy(folder / "games" / shard.name, folder / "games" / copy.name)
    manifest["matchups"][0]["games"] *= SHARDS
    (folder / "manifest.json").write_text(json.dumps(manifest), "utf-8")
    began = time.process_time()
    labsim.summary(folder)
    print(f"summary: {1000 * (time.process_time() - began) / SHARDS:.2f} CPU ms a shard")


def sharing_out(cluster: LocalCluster) -> None:
    """The scheduler runs in this process. With a game a shard, sharing out is all that it does."""
    tasks.SHARD_GAMES, began = 1, time.process_time()
    play(games=SHARDS, log="games", scheduler=cluster.scheduler_address)
    print(f"sharing out: {1000 * (time.process_time() - began) / SHARDS:.1f} CPU ms a shard")


if __name__ == "__main__":
    tasks.TASK_SECONDS = (600.0, 600.0)
    local = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=1, **local) as cluster, tempfile.TemporaryDirectory() as scratch:
        play(games=10, scheduler=cluster.scheduler_address)
        for log in ("games", "turns", "plays"):
            one_shard(cluster, log, Path(scratch, log))
        summary_of_copies(Path(scratch, "games"))
        sharing_out(cluster)
