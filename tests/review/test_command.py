"""`labsim review` and `labsim.review`: what they take, give and refuse."""

import html
import random
from pathlib import Path

import pytest
from polars.testing import assert_frame_equal

import labsim
from labsim import _loader
from tests.cli.support import cli, rows
from tests.playing.support import hosted, piped
from tests.playing.test_table import play_at_random
from tests.reporting.conftest import ODD_NAME, ODD_POLICY
from tests.runs.support import DICE, quick

pytestmark = pytest.mark.skipif(not _loader.COMPILED, reason="too many trials to interpret")
LEAST = {"effort": 0.01, "progress": False}


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return quick(games=2, log="games", out=tmp_path_factory.mktemp("run"))


def test_there_is_a_row_for_each_play_and_each_best_move_is_legal(run):
    found, game = rows(f"review {run.path} 1 --effort 0.02"), run.replay(1)
    plays = [(e.play, e.turn, e.move) for e in game.entries if e.side == "us"]
    assert [(row["play"], row["turn"], row["move"]) for row in found] == plays
    for row in found:
        assert row["loss"] >= 0
        assert row["loss_low"] <= row["loss"] or row["verdict"] == "best"
        assert row["loss_low"] > 0 or row["verdict"] not in ("mistake", "blunder")
        if row["verdict"] in ("mistake", "blunder"):
            assert labsim.resolve(game.position(row["play"] - 1), [row["best"]], samples=1)


def test_it_ends_with_three_turning_points_and_the_losses_beside_the_policies(run):
    found = labsim.review(run, 1, **LEAST)
    ending = cli(f"review {run.path} 1 --effort 0.01").stdout.partition("Turning points")[2]
    assert len(found.turning_points) == ending.count("The chance was") == 3
    assert found.players["player"].to_list() == ["random", "heuristic", "expert"]
    for loss in found.players["loss"]:
        assert f"{loss:.2f}" in ending
    largest = found.plays["luck"].abs().max()
    assert (found.turning_points["luck"].abs() + found.turning_points["loss"]).max() >= largest


@pytest.mark.parametrize(
    ("scenario", "sides"),
    [("anaconda", {}), ("anaconda", {"jihadist": "heuristic"}), ("tw-historical", {})],
)
def test_a_saved_game_gets_the_review_of_that_game_in_a_run(scenario, sides):
    labsim.play(scenario, us="random", game_id=1, save="game.json", **sides)
    saved = labsim.review("game.json", **LEAST)
    assert_frame_equal(
        saved.plays, labsim.review(quick(scenario, games=2, **sides), 1, **LEAST).plays
    )


def test_a_users_policy_is_the_one_reviewed_and_its_code_is_not_run():
    Path("dice.py").write_text(DICE)
    played = quick(us="heuristic", jihadist="dice.py:Dice", games=1)
    Path("dice.py").write_text("raise SystemExit")
    found = labsim.review(played, 0, **LEAST)
    assert (found.side, found.players["player"][0]) == ("jihadist", "Dice")
    assert all(move.startswith("jihadist") for move in found.plays["move"])


def test_terror_war_is_reviewed_under_its_notice():
    played = quick("tw-historical", games=1, out="run")
    found = labsim.review(played, 0, out="page.html", **LEAST)
    assert found.players["player"].to_list() == ["random", "heuristic"]
    assert found.plays["reconstruction"].all()
    assert played.notice in html.unescape(Path("page.html").read_text("utf-8"))
    assert played.notice in repr(found)


@pytest.mark.parametrize("jihadist", ["flowchart", "heuristic"])
def test_an_unfinished_game_has_its_whole_plays_reviewed_and_keeps_its_secrets(jihadist):
    hands = {"us": [19, 43, 36], "jihadist": ["HEU", "Quagmire", "Loose Nuke"]}
    position = {"extends": "lets-roll", "to_move": "us", "hands": hands}
    piped(
        ["19 war-of-ideas pakistan", "43"], position, us="human", jihadist=jihadist, save="a.json"
    )
    found = labsim.review("a.json", out="page.html", **LEAST)
    assert found.plays["move"].to_list() == ["us 19 war-of-ideas pakistan"]
    page = Path("page.html").read_text("utf-8")
    assert "Kemalist Republic" in page
    assert not [card for card in hands["jihadist"] if card in page]


def test_a_game_beside_the_printed_one_is_reviewed_but_for_the_luck_of_a_correction():
    game = hosted(table=True, dice=True, seed=3)
    play_at_random(game, random.Random(3), corrections=0.02)
    Path("table.json").write_text(game.record().text())
    found = labsim.review("table.json", out="page.html", **LEAST)
    assert found.plays["move"].to_list() == [
        e.move for e in found.account.entries if e.side == "us"
    ]
    assert 0 < found.plays["luck"].null_count() < len(found.plays) / 2
    assert found.players["loss"][0] > found.players["loss"][2]


def test_users_text_stays_text_and_a_new_country_is_on_the_map():
    country = {"name": '<i>" id="x', "kind": "sunni", "resources": 1, "adjacent": ["libya"]}
    design = {"extends": "lets-roll", "name": ODD_NAME, "map": {"mali": country}}
    played = quick(design, us={ODD_POLICY: "random"}, games=1)
    found = labsim.review(played, 0, out="page.html", **LEAST)
    page = Path("page.html").read_text("utf-8")
    assert page.count("<script") == 1
    assert page.count("<g ") == 39
    assert "&lt;i&gt;&#34; id=&#34;x</tspan>" in page
    for text in (page, found._repr_html_()):
        assert not [odd for odd in ("<i>", "=<b>", "<script>alert") if odd in text]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("RUN", "say which of its games"),
        ("RUN 2", "has games 0 to 1"),
        ("RUN 0 --side jihadist", "follows the rulebook's flowchart"),
        ("RUN 0 --side nobody", "nobody"),
        ("RUN 0 --effort 0", "from 0.01 to 100"),
        ("RUN 0 --effort nan", "from 0.01 to 100"),
        ("RUN 0 --out page.txt", "ends in .html"),
        ("RUN 0 --out mine.html", "name another file"),
        ("gone.json", "no such saved game or run"),
        ("new.json 0", "is one saved game"),
        ("new.json", "nothing to review"),
    ],
)
def test_bad_input_is_refused_with_its_cause(run, words, said):
    Path("mine.html").write_text("mine")
    piped([], us="human", save="new.json")
    assert said in " ".join(cli(f"review {words.replace('RUN', str(run.path))}", 2).stderr.split())
    assert Path("mine.html").read_text() == "mine"
