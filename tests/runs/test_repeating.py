"""A run is reused, extended or paired only if its policies still play the same games."""

import pytest

import labsim
from labsim.runs.execute import policy_repeat_check as repeating
from labsim.runs.execute import tasks
from labsim.runs.store.shards import Shard
from tests.runs.support import assert_same_tables, contents, quick

POLICY = """
import os, random, labsim
def read(): return int(open("place.txt").read())
EARLY = read()

class Mine(labsim.Policy):
    def __init__(self):
        self.place = read()

    def choose(self, view, decision):
        return {}
"""
BY_SET = "next(o for i in {o.id for o in decision.options} for o in decision.options if o.id == i)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLACE", "0")
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    (tmp_path / "place.txt").write_text("0")
    return tmp_path


@pytest.mark.parametrize("games", [3, 5])
@pytest.mark.parametrize("place", ["EARLY", "self.place", "read()", "int(os.environ['PLACE'])"])
def test_changed_data_is_refused_however_it_is_read(folder, monkeypatch, place, games):
    (folder / "mine.py").write_text(POLICY.format(f"decision.options[{place}]"))
    quick(us="mine.py", games=2, out="run")
    assert_same_tables(quick(us="mine.py", games=3, out="run"), quick(us="mine.py", games=3))
    (folder / "place.txt").write_text("1")
    monkeypatch.setenv("PLACE", "1")
    before = contents("run")
    with pytest.raises(labsim.BadInput, match="us policy Mine does not play stored game 0"):
        quick(us="mine.py", games=games, out="run")
    assert contents("run") == before


def test_a_change_during_a_run_is_found_when_it_is_taken_up(folder, monkeypatch):
    monkeypatch.setattr(tasks, "SHARD_GAMES", 10)
    (folder / "mine.py").write_text(POLICY.format("decision.options[read()]"))
    quick(us="mine.py", games=100, out="run")
    (folder / "place.txt").write_text("1")
    with monkeypatch.context() as unchecked:
        unchecked.setattr("labsim.runs.execute.runner.changed_policies", lambda *_: [])
        quick(us="mine.py", games=110, out="run")
    (folder / "place.txt").write_text("0")
    with pytest.raises(labsim.BadInput, match=r"stored game 10\d"):
        quick(us="mine.py", games=110, out="run")


def test_a_policy_with_luck_of_its_own_plays_but_is_not_extended(folder):
    (folder / "mine.py").write_text(POLICY.format("random.choice(decision.options)"))
    assert quick(us="mine.py", out="run").complete
    with pytest.raises(labsim.BadInput, match=r"us policy Mine .* view\.rng"):
        quick(us="mine.py", out="run", games=9)


@pytest.mark.parametrize(
    ("choice", "paired"),
    [
        (BY_SET, lambda **o: labsim.compare(us="random", vs="us=mine.py", **o)),
        ("random.choice(decision.options)", lambda **o: labsim.tournament(us="mine.py", **o)),
        ("random.choice(decision.options)", lambda **o: labsim.train(jihadist="mine.py", **o)),
        ("random.choice(decision.options)", lambda **o: quick(us="mine.py", difficulty="all", **o)),
    ],
)
def test_a_policy_that_cannot_repeat_is_not_paired(folder, choice, paired):
    (folder / "mine.py").write_text(POLICY.format(choice))
    with pytest.raises(labsim.BadInput, match="policy Mine played game 0 twice"):
        paired(games=3, jobs=1)


@pytest.mark.parametrize(
    ("sizes", "least"), [([1], 1), ([3, 4], 7), ([49], 49), ([7] * 30, 50), ([5000, 5000], 300)]
)
def test_the_sample_reaches_from_the_first_stored_game_to_the_last(sizes, least):
    shards = [Shard(0, 10_000 * n, 10_000 * n + size, "") for n, size in enumerate(sizes)]
    sample = repeating._sample(shards)
    ids = [game_id for _, stretch in sample for game_id in stretch]
    assert least <= len(ids) == len(set(ids)) < least + repeating.STRETCHES
    assert (ids[0], ids[-1]) == (0, shards[-1].stop - 1)
    assert all(shard.start <= each.start and each.stop <= shard.stop for shard, each in sample)
