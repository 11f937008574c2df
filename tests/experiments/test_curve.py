"""A rebalance to a curve of difficulties, and saving what it finds."""

import math

import numpy as np
import pytest

import labsim
from labsim.core.levers import Lever, Step
from labsim.experiments.rebalance.search import Search
from labsim.games.scenarios import to_toml
from tests.experiments.support import CLOSE

QUICK = {"us": "random", "games": 40, "jobs": 1, "progress": False, "tolerance": 0.25}
DESIGN = CLOSE | {
    "difficulties": {
        "grim": {"rules": {"final_resource_ratio": 9}},
        "mild": {"rules": {"good_resources_to_win": 8}},
    }
}
WIN = {"rules.good_resources_to_win": [1]}


def test_the_search_fits_every_target_and_not_their_mean():
    slopes = np.array([(-0.3, -0.3), (0.0, -0.3), (-0.3, 0.0), (0.0, 0.0)])
    levers = [Lever(k, tuple(Step({k: n}, n, "") for n in range(1, 5))) for k in "abcd"]
    rng = np.random.default_rng(0)

    def truth(pulls):
        log_odds = np.array([1.2, 0.9]) + sum(slopes[lever] * (step + 1) for lever, step in pulls)
        return 1 / (1 + np.exp(-log_odds))

    def play(candidates, ids):
        return [rng.binomial(len(ids), truth(pulls)) for pulls in candidates]

    targets = [1 / (1 + math.exp(-0.9)), 0.5]
    found = Search(levers, targets, 0.015, 5000, play, lambda pulls: True).finalists(3)
    assert found[0] == ((0, 0), (1, 1))


@pytest.fixture
def design(tmp_path):
    path = tmp_path / "design.toml"
    path.write_text(to_toml(labsim.show(DESIGN)))
    return path


def rebalanced(scenario, **options):
    asked = {"target": {"basic": 0.99, "grim": 0.99}, "lever": WIN} | QUICK | options
    return labsim.rebalance(scenario, **asked).to_dicts()


def test_the_saved_file_gives_the_first_rows_curve(design, tmp_path):
    saved = tmp_path / "elsewhere/even.toml"
    first = rebalanced(design, save=saved, set="funding=5", out=tmp_path / "run")[0]
    assert first["changes"] == {"rules.good_resources_to_win": 1}
    assert first["reached"]
    assert 'extends = "../design.toml"' in saved.read_text()
    run = labsim.simulate(saved, difficulty="basic,grim", us="random", games=40, jobs=1)
    assert run.win_rates()["us_wins"].to_list() == [point["us_wins"] for point in first["curve"]]
    assert labsim.show(saved)["funding"] == 5
    assert labsim.show(saved, difficulty="mild")["rules"]["good_resources_to_win"] == 8
    labsim.charts.rebalance(tmp_path / "run")


def test_a_lever_on_one_step_leaves_the_others():
    lever = {"difficulties.grim.rules.good_resources_to_win": [1]}
    first = rebalanced(DESIGN, target={"basic": 0.01, "grim": 0.99}, lever=lever)[0]
    assert first["description"] == "good resources to win at Grim 12 to 1"
    assert (first["size"], first["reached"]) == (11, True)


def test_a_change_must_reach_every_target():
    first = rebalanced(DESIGN, target=["basic=1%", "grim=0.99"])[0]
    assert not first["reached"]
    assert first["miss"] == max(abs(p["us_win_rate"] - p["target"]) for p in first["curve"]) > 0.9


@pytest.mark.parametrize("scenario", [DESIGN, "lets-roll"])
def test_one_target_saves_its_difficulty(scenario, tmp_path):
    asked = {"target": 0.9, "difficulty": "potent", "lever": "prestige=9", "games": 20}
    first = rebalanced(scenario, **asked, save=tmp_path / "new.toml")[0]
    changed = labsim.show(scenario, difficulty="potent", set=first["changes"])
    assert {**labsim.show(tmp_path / "new.toml"), "name": "", "description": ""} == {
        **changed,
        "name": "",
        "description": "",
    }


def test_saving_loses_no_file(design, tmp_path):
    saved = tmp_path / "even.toml"
    rebalanced(design, save=saved)
    rebalanced(design, save=saved)
    for start, path, message in (
        (saved, saved, "is what this starts from"),
        (saved, design, "is what this starts from"),
        ("lets-roll", design, "exists; name another"),
        (design, tmp_path, "a folder stands"),
    ):
        with pytest.raises(labsim.BadInput, match=message):
            rebalanced(start, save=path, target=0.5)
    saved.write_text(saved.read_text() + "# mine\n")
    with pytest.raises(labsim.BadInput, match="has been edited"):
        rebalanced(design, save=saved)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "basic=0.7,grin=0.5"}, "unknown difficulty 'grin'; did you mean grim"),
        ({"target": ["0.7", "grim=0.5"]}, "give one rate, or one for each difficulty"),
        ({"target": ["grim=0.7", "Grim=0.5"]}, "target.grim: is given twice"),
        ({"target": "grim=70"}, "did you mean 0.7"),
        ({"difficulty": "potent"}, "the targets name the difficulties"),
        ({"jihadist": "random"}, "is played at none of these difficulties"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(labsim.BadInput, match=message):
        rebalanced(DESIGN, **options)
