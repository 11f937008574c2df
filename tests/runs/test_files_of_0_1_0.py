"""files_of_0_1_0.tar.xz holds positions and weights that labsim 0.1.0 wrote, and studies of its
day. Never write it again: every version must open them whole.
"""

import shutil
import tomllib
from pathlib import Path

import pytest

import labsim
from labsim.input.dotted_keys import flatten

FEW = {"games": 1, "jobs": 1}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    shutil.unpack_archive(Path(__file__).with_name("files_of_0_1_0.tar.xz"), folder, filter="data")
    return folder


def keys_of(path):
    return dict(flatten(tomllib.loads(path.read_text("utf-8"))))


@pytest.mark.parametrize("game", ["labyrinth", "terror-war"])
def test_a_saved_position_keeps_every_value_and_plays_on(files, game):
    path = files / f"{game}-position.toml"
    today = dict(flatten(tomllib.loads(labsim.show(path, toml=True))))
    assert {key: today.get(key) for key in keys_of(path)} == keys_of(path)
    assert labsim.simulate(path, us="random", **FEW).complete


@pytest.mark.parametrize(
    ("game", "scenario"), [("labyrinth", "lets-roll"), ("terror-war", "tw-historical")]
)
def test_trained_weights_play_as_they_were_written(files, game, scenario):
    path = files / f"{game}-weights.toml"
    [matchup] = labsim.simulate(scenario, us=path, **FEW).manifest["matchups"]
    assert dict(flatten(matchup["policies"]["us"]["settings"]["weights"])) == keys_of(path)


def test_a_study_plays_every_combination(files):
    run = labsim.simulate(files / "study.toml", **FEW)
    assert (run.seed, len(run.matchups)) == (1, 2 * 2 * 2)
    scenario = run.scenario("labyrinth-position/labyrinth-weights/low-prestige")
    assert (scenario["funding"], scenario["prestige"], scenario["cards_played"]) == (8, 4, 1)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("doubtful-rulings", "compare"),
        ("even-bid", "rebalance"),
        ("grand-strategies", "sensitivity"),
    ],
)
def test_an_experiments_study_is_valid(files, name, kind):
    assert labsim.check(files / f"{name}.toml").startswith(f"a valid {kind} study")
