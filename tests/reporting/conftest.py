"""A few reports of every kind, written once."""

import warnings

import pytest

import labsim
from tests.runs.support import Dice, quick

EASY = {
    "prestige": 12,
    "funding": 3,
    "countries.gulf-states.governance": "good",
    "rules": {"good_resources_to_win": 4, "war_of_ideas_roll": 2, "shift_to_good_modifier": 1},
}
ODD_NAME = "=<b>$x^{$ 日本 & a name that is much too long for the title of any chart"
ODD_POLICY = "@SUM(<script>alert(1)</script>)"


def _reported(folder, run):
    labsim.report(run, folder, jobs=1)
    return folder


@pytest.fixture(scope="session")
def full(tmp_path_factory):
    """Both sides win often, so that every chart is drawn."""
    folder = tmp_path_factory.mktemp("full")
    return _reported(folder, quick(games=120, set=EASY, out=folder / "run"))


@pytest.fixture(scope="session")
def one_game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one")
    return _reported(folder, quick(games=1, out=folder / "run"))


@pytest.fixture(scope="session")
def reconstruction(tmp_path_factory):
    """Terror War, with its sensitivity cases."""
    folder = tmp_path_factory.mktemp("reconstruction")
    labsim.balance("tw-historical", difficulty="rung-6", games=3, jobs=1, out=folder)
    return folder


@pytest.fixture(scope="session")
def mixed(tmp_path_factory):
    """Users' names, two players, variants and no turns."""
    folder = tmp_path_factory.mktemp("mixed")
    run = quick(
        {"extends": "anaconda", "name": ODD_NAME},
        us={ODD_POLICY: Dice()},
        jihadist=["flowchart", "random"],
        variants={"../a b": {}, "../A-B": {"prestige": 3, "decks": 2}},
        games=1,
        log="games",
        out=folder / "run",
    )
    return _reported(folder, run)


@pytest.fixture(scope="session")
def skilled(tmp_path_factory):
    """Three levels of skill, at every difficulty."""
    folder = tmp_path_factory.mktemp("skilled")
    levels = {"heuristic": "heuristic", ODD_POLICY: "go-soft"}
    asked = {"us": "invade", "skill": levels, "difficulty": "all", "games": 30, "log": "games"}
    return _reported(folder, quick("mission-accomplished", out=folder / "run", **asked))


@pytest.fixture(scope="session")
def partial(tmp_path_factory):
    """No US win, and one difficulty not begun."""
    folder = tmp_path_factory.mktemp("partial")
    levels = ["potent", "infectious", "virulent"]
    quick("mission-accomplished", difficulty=levels, games=20, log="games", out=folder / "run")
    for shard in folder.glob("run/games/00002-*"):
        shard.unlink()
    with warnings.catch_warnings(action="ignore", category=labsim.PartialRun):
        return _reported(folder, labsim.open_run(folder / "run"))


@pytest.fixture(scope="session")
def experiments(tmp_path_factory):
    """A report of each kind, by kind. Under `EASY` a random US wins some games and loses some."""
    shared = {"us": "random", "set": EASY, "log": "games", "jobs": 1, "progress": False}
    asked = {
        "compare": {"vs": {"rules.good_resources_to_win": 12, "funding": 9}, "games": 30},
        "sweep": {"vary": {"events": [[], ["gtmo"]], "prestige": [1, 12]}, "games": 4},
        "cards": {"card": ["quagmire", "martyrdom-operation", "predator"], "games": 6},
        "rebalance": {
            "lever": {"rules.good_resources_to_win": [12]},
            "target": 0.05,
            "tolerance": 0.05,
            "games": 12,
        },
        "tournament": {
            "us": {"random": "random", ODD_POLICY: Dice()},
            "jihadist": ["flowchart", "random", Dice()],
            "games": 4,
        },
    }
    folders = {kind: tmp_path_factory.mktemp(kind) for kind in asked}
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        for kind, folder in folders.items():
            getattr(labsim, kind)("lets-roll", **shared | asked[kind], out=folder / "run")
            _reported(folder, folder / "run")
    return folders
