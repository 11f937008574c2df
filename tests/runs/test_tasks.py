import time

import numpy as np
import pytest
from polars.testing import assert_frame_equal

from labsim.core.tables import Column
from labsim.runs.execute.runner import play_matchups
from labsim.runs.execute.tasks import SHARD_GAMES, Played, Task, TaskQueue, play_task
from labsim.runs.execute.workers import Workers
from labsim.runs.plan.planner import plan
from labsim.runs.plan.request import Request
from labsim.runs.progress import progress_bar, status
from labsim.runs.store.frames import compact, to_frame
from labsim.runs.store.shards import Shard
from tests.runs.support import quick


@pytest.mark.parametrize("rate", [0.5, 10_000])
@pytest.mark.parametrize("workers", [1, 8])
def test_every_game_is_handed_out_once_at_any_speed(rate, workers):
    games = int(rate * 100)
    wanted, played = [(0, range(games)), (1, range(7, games))], [[], []]
    queue = TaskQueue(plan(Request()).matchups * 2, wanted, workers, {}, 0, "games")
    while queue.games:
        for task in [queue.take() for _ in range(workers) if queue.games]:
            ids, reached = task.game_ids, max(1, int(rate * task.seconds))
            assert len(ids) <= SHARD_GAMES
            played[task.index] += ids[:reached]
            queue.record(Played(Shard(task.index, 0, 0, ""), ids[reached:], rate))
    assert [sorted(ids) for ids in played] == [list(range(games)), list(range(7, games))]


def test_a_small_study_is_spread_over_all_workers():
    queue = TaskQueue(plan(Request()).matchups, [(0, range(8))], 8, {}, 0, "games")
    assert [len(queue.take().game_ids) for _ in range(8)] == [1] * 8


def test_a_task_whose_time_is_up_hands_back_the_rest():
    (matchup,), steps = plan(Request()).matchups, []
    played, files = play_task(Task(0, matchup, range(5, 99), 0, "games", 0, 0), steps.append)
    assert (played.shard.start, played.shard.stop, played.left) == (5, 6, range(6, 99))
    assert (steps, list(files)) == ([1], ["games"])


def test_matchups_played_in_memory_are_those_of_a_run():
    study = plan(Request(policies={"us": "random"}, difficulty=["basic", "potent"]))
    run = quick(difficulty=["basic", "potent"], seed=3)
    with Workers(2) as workers:
        for ids in (range(2), range(2, 6)):
            for index, tables in enumerate(play_matchups(workers, study.matchups, ids, seed=3)):
                expected = run.table("games", index).collect()[ids.start : ids.stop]
                assert_frame_equal(tables["games"], expected)


def test_the_bar_gives_the_rate_and_the_time_left():
    assert status(1000, 91_000, 1000) == "1,000 of 91,000 games, 1,000 games/s, 0:01:30 left"
    assert status(1, 1801, 0.5) == "1 of 1,801 games, 0.5 games/s, 1:00:00 left"


def test_a_resumed_runs_rate_counts_only_new_games(monkeypatch, capsys):
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setattr(time, "monotonic", lambda: 0)
    with progress_bar(1000, done=500) as advance:
        monkeypatch.setattr(time, "monotonic", lambda: 10)
        advance(100)
    assert capsys.readouterr().err == "600 of 1,000 games, 10 games/s, 0:00:40 left\n"


def test_a_batch_is_kept_without_python_lists_and_gives_the_same_frame():
    columns = (Column("game_id", "int64", ""), Column("targets", "texts", ""))
    batches = [
        {"game_id": np.array([0, 1]), "targets": [["iraq"], []]},
        {"game_id": np.array([2]), "targets": [["syria", "iran"]]},
    ]
    kept = [compact(batch, columns) for batch in batches]
    assert not any(isinstance(values, list) for batch in kept for values in batch.values())
    assert to_frame(kept, columns).rows() == [(0, ["iraq"]), (1, []), (2, ["syria", "iran"])]
