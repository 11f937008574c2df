"""What one worker does at a time, and how games are shared out.

Policies differ in speed by four orders of magnitude, so a task is bounded by time as well as by
games: it stops when its time is up, and what it did not reach is shared out again.
"""

from __future__ import annotations

import io
import math
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from labsim.core.columns import with_board
from labsim.core.tables import Batch, Log
from labsim.errors import EndlessGame, PolicyError
from labsim.runs.optional_parts import needed
from labsim.runs.plan.study import Matchup
from labsim.runs.policies.loading import playing
from labsim.runs.policies.stalls import users_lines
from labsim.runs.store.frames import compact, labelled, to_frame
from labsim.runs.store.shards import Shard, checksum
from labsim.runs.store.writer import scratch_file

SHARD_GAMES = 5000
STEP_SECONDS = 0.2
"""How long the engine plays between two reports of progress."""
TASK_SECONDS = (2.0, 120.0)
"""A task gets a tenth of the time that has gone by, within these: what an interruption can lose."""


@dataclass(frozen=True)
class Task:
    index: int
    matchup: Matchup
    game_ids: range
    seed: int
    log: Log
    seconds: float
    rate: float
    """Games a second that this matchup last played at, or 0."""


@dataclass(frozen=True)
class Played:
    """What came of a task: a shard, the games that it did not reach, and games a second."""

    shard: Shard
    left: range
    rate: float


def play_task(task: Task, advance: Callable[[int], None]) -> tuple[Played, dict[str, bytes]]:
    """Play a task's games, or the first of them. Gives each table as a Parquet file's bytes."""
    matchup, left, rate = task.matchup, task.game_ids, task.rate
    columns = with_board(matchup.game.columns, matchup.game.board_of(matchup.scenario))
    batches = []
    began, step = time.perf_counter(), max(1, int(rate * STEP_SECONDS))
    while True:
        now, left = left[:step], left[step:]
        step_began = time.perf_counter()
        tables = _play(task, now).tables
        batches.append({name: compact(tables[name], columns[name]) for name in tables})
        rate = len(now) / max(time.perf_counter() - step_began, 1e-6)
        advance(len(now))
        if not left or time.perf_counter() - began >= task.seconds:
            break
        step = max(1, min(int(rate * STEP_SECONDS), 64 * step))
    files = {}
    for table in matchup.tables(task.log):
        frame = to_frame([batch[table] for batch in batches], columns[table])
        files[table] = _parquet(labelled(frame, table, matchup.columns))
    start, stop = task.game_ids.start, task.game_ids.stop - len(left)
    shard = Shard(task.index, start, stop, "".join(map(checksum, files.values())))
    return Played(shard, left, shard.games / max(time.perf_counter() - began, 1e-6)), files


def play_to_disk(task: Task, scratch: Path, advance: Callable[[int], None]) -> Played:
    """Play a task into files in `scratch`, so that only a little travels back."""
    played, files = play_task(task, advance)
    write_files(scratch, played.shard, files)
    return played


def write_files(scratch: Path, shard: Shard, files: dict[str, bytes]) -> None:
    for table, data in files.items():
        scratch_file(scratch, shard, table).write_bytes(data)


def _play(task: Task, game_ids: range) -> Batch:
    matchup, flags, game = task.matchup, task.matchup.needed, task.matchup.game
    play = needed(game.cards, game, "cards").play if matchup.counts_cards else game.play
    try:
        with playing(matchup.players) as policies:
            return play(
                matchup.scenario,
                policies,
                names=[player.name for player in matchup.players],
                seed=task.seed,
                game_ids=game_ids if flags is None else [i for i in game_ids if flags[i]],
                log=matchup.logged(task.log),
            )
    except EndlessGame as error:
        error.add_note(f"The matchup is {matchup.id}, and the seed {task.seed}.")
        raise
    except PolicyError as error:
        note_users_lines(error)
        error.add_note(
            f"The matchup is {matchup.id}. For a debugger, labsim.play(..., seed=, game_id=) "
            "plays that game alone."
        )
        raise


def note_users_lines(error: PolicyError) -> None:
    """Say where the policy raised in a note, since the cause does not come back from a worker."""
    frames = traceback.walk_tb(error.__cause__.__traceback__ if error.__cause__ else None)
    if lines := users_lines(frames):
        error.add_note(lines)


def _parquet(frame: pl.DataFrame) -> bytes:
    buffer = io.BytesIO()
    frame.write_parquet(buffer, compression="zstd", compression_level=1)
    return buffer.getvalue()


class TaskQueue:
    """The games still to be handed out: in large tasks at first, smaller towards the end."""

    def __init__(
        self,
        matchups: Sequence[Matchup],
        wanted: Iterable[tuple[int, range]],
        workers: int,
        rates: dict[str, float],
        seed: int,
        log: Log,
    ) -> None:
        """`rates` keeps how fast each pair of policies plays, from one queue to the next."""
        self._waiting = deque((index, ids) for index, ids in wanted if ids)
        self._matchups, self._rates, self._seed, self._log = matchups, rates, seed, log
        self._pairs = [" ".join(player.name for player in each.players) for each in matchups]
        self._began = time.monotonic()
        self.workers = workers
        self.games = sum(len(ids) for _, ids in self._waiting)
        self._smallest = math.ceil(self.games / (16 * workers))
        self.has_plenty = False
        """Whether every worker could have another task as large as the last."""

    def take(self, most_seconds: float = math.inf) -> Task:
        index, ids = self._waiting.popleft()
        rate = self._rates.get(self._pairs[index], 0.0)
        size = SHARD_GAMES
        if self.workers > 1:
            worth_a_file = math.ceil(rate * STEP_SECONDS) if rate else self._smallest
            size = min(size, max(worth_a_file, math.ceil(self.games / (2 * self.workers))))
        ids, rest = ids[:size], ids[size:]
        if rest:
            self._waiting.appendleft((index, rest))
        self.games -= len(ids)
        self.has_plenty = self.games >= self.workers * len(ids)
        shortest, longest = TASK_SECONDS
        seconds = min(max((time.monotonic() - self._began) / 10, shortest), longest, most_seconds)
        return Task(index, self._matchups[index], ids, self._seed, self._log, seconds, rate)

    def record(self, played: Played) -> None:
        """Note a task's speed, and take back the games that it did not reach."""
        index, left = played.shard.matchup, played.left
        self._rates[self._pairs[index]] = played.rate
        self.games += len(left)
        if not left:
            return
        if self._waiting and self._waiting[0][0] == index and self._waiting[0][1][0] == left.stop:
            left = range(left.start, self._waiting.popleft()[1].stop)
        self._waiting.appendleft((index, left))
