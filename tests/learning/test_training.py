"""Training networks: the rounds, the checkpoints and the command."""

import dataclasses
import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

import labsim
from labsim.core.networks import Networks, read_networks
from labsim.games import GAMES
from labsim.games.labyrinth.expert import DESIGN
from labsim.learning import network_training
from labsim.learning.network_fitting import Fitter, random_network
from labsim.learning.networks_file import add_networks
from labsim.learning.schedule import Schedule, Standing
from labsim.runs.limits import MAX_SEED
from tests.cli.support import cli, rows
from tests.learning.support import train, untrained
from tests.runs.support import Dice, command, started, wait_until

SCHEDULE = Schedule(None, None, 100, 1, patience=1, rate=1e-2, final_rate=1e-4, trace=0.5)
QUICK = "--rounds 1 --positions 60 --games 2 --test-games 2 --jobs 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def lessons(monkeypatch):
    """Collects the arguments of all the games that are played to learn from."""
    learning, seen = GAMES["labyrinth"].learning, []
    real = learning.examples

    def examples(scenario, policies, sides, seed, games, trace):
        seen.append(SimpleNamespace(scenario=scenario, policies=policies, sides=sides, seed=seed))
        return real(scenario, policies, sides, seed, 1, trace)

    monkeypatch.setattr(learning, "examples", examples)
    return seen


def rates_until_it_ends(schedule, scores):
    standing, rates = Standing(), []
    for score in scores:
        standing.rounds.append({})
        schedule.judge(standing, score)
        if standing.ending:
            return rates, standing.ending
        rates.append(pytest.approx(schedule.rate_at(standing)))
    raise AssertionError("it never ended")


def test_it_goes_on_while_a_round_gains_a_point_and_ends_at_the_final_rate():
    scores = [0.50, 0.55, 0.56, 0.565, 0.58, 0.58, 0.60, 0.60, 0.9]
    expected = [1e-2, 1e-2, 1e-2, 1e-3, 1e-3, 1e-4, 1e-4]
    assert rates_until_it_ends(SCHEDULE, scores) == (expected, "it gained no more")


def test_with_patience_small_gains_add_up():
    patient = dataclasses.replace(SCHEDULE, patience=2)
    scores = [0.5, 0.506, 0.512, 0.518, 0.524, *[0.524] * 9]
    assert rates_until_it_ends(patient, scores)[0] == [1e-2] * 6 + [1e-3] * 2 + [1e-4] * 2


def test_a_limit_of_rounds_brings_the_rate_down_though_every_round_gains():
    limited = dataclasses.replace(SCHEDULE, rounds=2)
    assert rates_until_it_ends(limited, [0.1, 0.2, 0.3]) == ([1e-2, 1e-3], "it had all its rounds")


def test_a_time_limit_ends_a_round_early_at_the_final_rate(monkeypatch):
    clock = itertools.count()
    monkeypatch.setattr(network_training, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    monkeypatch.setitem(network_training.STEP_POSITIONS, 1, 30)
    options = {"minutes": 0.3, "rate": 1e-3, "final_rate": 1e-5}
    last = train("a.npz", rounds=None, positions=10**6, **options).rounds.row(-1, named=True)
    assert (last["round"], last["rate"]) == (1, pytest.approx(1e-5))
    assert 60 < last["positions"] < 1000


def test_the_shortest_time_still_trains():
    assert train("a.npz", minutes=0.001).rounds["positions"].to_list() == [0, 60]


def test_it_learns_to_win_a_variant_from_scratch(monkeypatch):
    monkeypatch.setitem(network_training.STEP_POSITIONS, 1, 2000)
    monkeypatch.setattr("labsim.learning.network_fitting.BATCH", 256)
    variant = {"extends": "lets-roll", "rules": {"good_resources_to_win": 3}}
    options = {"positions": 12_000, "rate": 0.004, "final_rate": 0.001, "test_games": 200}
    training = train("a.npz", variant, from_scratch=True, **options)
    assert training.gains["ci_low"].item() > 0
    assert training.verdict == "It plays better than the player it started from."


def test_the_gain_is_that_of_a_comparison_of_the_two_players(folder, monkeypatch):
    monkeypatch.setitem(network_training.STEP_POSITIONS, 1, 30)
    start = folder / "start.npz"
    train(start)
    variant = {"difficulty": "potent", "set": {"prestige": 6}, "seed": 5}
    (gain,) = train("a.npz", us=start, positions=1500, test_games=30, **variant).gains.to_dicts()
    run = labsim.simulate(us=[start, "a.npz"], games=30, jobs=1, **variant)
    assert run.win_rates()["us_win_rate"].to_list() == [gain["before"], gain["after"]]
    assert gain["before"] != gain["after"]
    said = labsim.check("a.npz")
    assert "[us-solitaire] trained by labsim" in said
    assert "from start on lets-roll/potent" in said
    assert "prestige=6" in said


@pytest.mark.parametrize(
    ("intervals", "verdict"),
    [
        ([(-0.01, 0.05)], "No gain is shown"),
        ([(-0.05, -0.01)], "It plays worse"),
        ([(0.01, 0.05), (-0.01, 0.05)], "A gain shows in 1 of the 2 rows, and a loss in 0"),
    ],
)
def test_the_verdict_claims_no_more_than_the_intervals(intervals, verdict):
    gains = pl.DataFrame(intervals, ["ci_low", "ci_high"], orient="row")
    assert labsim.Training({}, gains).verdict.startswith(verdict)


def test_it_learns_from_the_scenario_on_seeds_that_no_study_can_have(lessons):
    train("a.npz", set={"prestige": 3}, positions=200)
    assert {each.scenario["prestige"] for each in lessons} == {3}
    assert len({each.seed for each in lessons}) == len(lessons) > 1
    assert min(each.seed for each in lessons) > MAX_SEED


def test_variations_take_the_scenarios_place(lessons):
    train("a.npz", variations=True, positions=400)
    assert len({repr(each.scenario) for each in lessons}) > 4
    assert {each.scenario["players"] for each in lessons} == {1}


def test_two_sides_meet_each_other_their_past_selves_and_the_strategies(lessons, monkeypatch):
    monkeypatch.setattr("labsim.learning.labelling.POOL_SHARE", 0.7)
    training = train("a.npz", side="both", rounds=3, positions=150, patience=9)
    assert training.gains["side"].to_list() == ["us", "jihadist"]
    assert {"us_against_heuristic", "jihadist_against_heuristic"} < set(training.rounds.columns)
    assert set(read_networks("a.npz").sections) == {"us-two-player", "jihadist"}
    kinds = set()
    for each in lessons:
        us, jihadist = each.policies
        learners = {"us": us, "jihadist": jihadist}
        assert {learners[side].name for side in each.sides} == {"expert"}
        if len(each.sides) == 2:
            kinds.add("present")
            assert us.networks is jihadist.networks
        else:
            kinds.add("past" if us.name == jihadist.name else "strategy")
    assert kinds == {"present", "past", "strategy"}


def test_one_side_trains_against_a_users_policy_and_keeps_the_files_other_sections(folder):
    before = read_networks(untrained(folder / "a.npz")).sections
    train("a.npz", side="jihadist", us=Dice)
    after = read_networks("a.npz").sections
    assert set(after) == {"us-solitaire", "jihadist"}
    assert after["us-solitaire"] == before["us-solitaire"]
    assert [path.name for path in folder.iterdir()] == ["a.npz"]


def test_trainings_that_end_together_lose_none_of_each_others_sections(folder, monkeypatch):
    def slowly(*arguments):
        time.sleep(0.1)
        write(*arguments)

    write = labsim.learning.networks_file.write_networks
    monkeypatch.setattr("labsim.learning.networks_file.write_networks", slowly)
    network = random_network(DESIGN.inputs, 0)
    each = [Networks("labyrinth", DESIGN.inputs, {name: network}) for name in DESIGN.sections]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda one: add_networks(DESIGN, folder / "a.npz", one), each))
    assert set(read_networks("a.npz").sections) == set(DESIGN.sections)


def test_the_networks_depend_on_the_seed_and_not_on_the_jobs(monkeypatch):
    monkeypatch.setitem(network_training.STEP_POSITIONS, 1, 60)
    monkeypatch.setattr(network_training, "LESSON_POSITIONS", 30)
    for out, options in {"a": {}, "b": {"jobs": 2}, "c": {"seed": 1}}.items():
        train(f"{out}.npz", positions=360, **options)
    a, b, c = (read_networks(f"{out}.npz").digest for out in "abc")
    assert a == b != c


def interrupted(monkeypatch, at_fit, **options):
    """Train until Ctrl-C comes, and give the optimiser as it then was."""
    real, calls, held = Fitter.fit, itertools.count(1), {}

    def fit(self, *arguments):
        if next(calls) == at_fit:
            held.update(self.arrays)
            raise KeyboardInterrupt
        return real(self, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Fitter, "fit", fit)
        with pytest.raises(KeyboardInterrupt, match="same command"):
            train("a.npz", **options)
    return held


def test_it_goes_on_with_the_optimiser_that_it_had(monkeypatch):
    first, second = (interrupted(monkeypatch, at, rounds=3) for at in (3, 1))
    assert first["steps"] == 2
    assert all(np.array_equal(first[name], second[name]) for name in first)
    assert train("a.npz", rounds=3).rounds["round"].to_list() == [0, 1, 2, 3]


def test_another_requests_checkpoint_is_named_and_left_alone(folder, monkeypatch, capsys):
    interrupted(monkeypatch, 2, rounds=2)
    (checkpoint,) = folder.iterdir()
    train("a.npz", rounds=2, difficulty="potent")
    said = capsys.readouterr().err
    assert f"{checkpoint.name} is from a training with other settings" in said
    assert "Going on" not in said
    (checkpoint / "state.npz").write_bytes(b"PK")
    with pytest.raises(labsim.BadInput, match=f"Delete {checkpoint.name} to start again"):
        train("a.npz", rounds=2)


def test_the_same_command_goes_on_after_a_kill(folder):
    words = f"train --out a.npz {QUICK} --rounds 8 --patience 9".split()
    with started(folder, *words):
        wait_until(lambda: "Round 1 " in (folder / "errors").read_text())
    assert not (folder / "a.npz").exists()
    done = command(*words, cwd=folder)
    assert done.returncode == 0, done.stderr
    assert "Going on from a.npz.checkpoint-" in done.stderr
    assert "Round 1 " not in done.stderr
    assert "480 positions in 8 rounds" in labsim.check("a.npz")
    assert not list(folder.glob("a.npz.*"))


def test_the_command_prints_rounds_a_verdict_and_rows():
    done = cli(f"train --out a.npz {QUICK}")
    assert "Round 1 (60 positions" in done.stderr
    assert "No gain is shown" in done.stdout
    (row,) = rows(f"train --us a.npz --out a.npz {QUICK}")
    assert {"before", "after", "gain", "ci_low", "ci_high"} < row.keys()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tw-historical --out a.npz", "does not apply to Terror War"),
        ("--out a.npz --generations 2", "generations: only for"),
        ("--out a.toml --minutes 2", "minutes: only for"),
        ("--out a.toml --variations", "variations: only for"),
        ("--out a.bin", "a networks file's in .npz"),
        ("--out a.npz --us heuristic", "not from heuristic"),
        ("--out a.npz --side both --jihadist flowchart", "not from flowchart"),
        ("--out a.npz --us expert --us start.npz", "give one us policy"),
        ("--out a.npz --us start.npz --from-scratch", "give one of the two"),
        ("--out a.npz --jihadist flowchart --jihadist random", "train each apart"),
        ("--out a.npz --minutes 0", "minutes: must be"),
        ("--out a.npz --minutes nan", "minutes: must be"),
        ("--out a.npz --rate 1e-4 --final-rate 1e-3", "final_rate: must be"),
        ("--out a.npz --trace 75", "trace: must be"),
        ("--out data.npz", "exists and is not a networks file"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(folder, line, message):
    untrained(folder / "start.npz")
    np.savez("data.npz", results=[1, 2, 3])
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert message in cli(f"train {line}", status=2).stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
