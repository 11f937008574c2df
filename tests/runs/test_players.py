import sys
import threading

import pytest
from polars.testing import assert_frame_equal

import labsim
from labsim.games import GAMES
from labsim.runs.policies.loading import load_player
from tests.runs.support import DICE, Dice, assert_same_tables, quick


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "dice.py").write_text(DICE)
    return tmp_path


def cell(source):
    """Run code as a notebook does: in `__main__`, with no file."""
    names = {"__name__": "__main__"}
    exec(source, names)
    return names


def test_every_way_to_give_a_policy_plays_alike_in_workers(folder):
    (folder / "bots_of_mine").mkdir()
    (folder / "bots_of_mine" / "dice.py").write_text(DICE)
    from_cell = cell(DICE)["Dice"]
    ways = {
        "file": "dice.py:Dice",
        "only class": folder / "dice.py",
        "module": "bots_of_mine.dice:Dice",
        "class": from_cell,
        "instance": from_cell(),
        "imported": Dice(),
    }
    games = quick(us=ways, jobs=2, games=3).games.collect()
    assert games["us"].unique(maintain_order=True).to_list() == list(ways)
    expected = quick(us=Dice, games=3).games.drop("matchup", "us").collect()
    for each in games.partition_by("us"):
        assert_frame_equal(each.drop("matchup", "us"), expected)


def test_names_tell_policies_apart():
    kind = cell(DICE)["Dice"]

    class Mine(labsim.Heuristic):
        pass

    us = ["RANDOM ", "random", labsim.Heuristic(), Mine, kind(0), kind(1), "dice.py:Dice:skip=2"]
    names = quick(us=us, games=1).matchups["us"].to_list()
    assert names == ["random", "heuristic", "Mine", "Dice", "Dice-2", "Dice:skip=2"]


def test_a_weights_file_goes_to_the_heuristic_under_its_stem(folder, monkeypatch):
    game, asked = GAMES["labyrinth"], []
    monkeypatch.setattr(game, "policy", lambda *call: asked.append(call) or labsim.Heuristic())
    (folder / "tuned.toml").write_text("[us]\nprestige = 3", encoding="utf-16")
    player = load_player(game, "us", "tuned.toml")
    assert asked == [("us", "heuristic", {"weights": {"us": {"prestige": 3}}})]
    assert (player.name, player.built_in) == ("tuned", True)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("heuristik", "did you mean heuristic"),
        ("flowchart", "unknown us policy"),
        ("heuristic:fast", "param=value"),
        ("absent.py:Dice", r"absent\.py: no such file"),
        ("dice.py:Dize", "did you mean Dice"),
        ("dice.py:labsim", "not a subclass"),
        ("dice.py:Dice:skips=1", "skips"),
        ("broken.py:Dice", r"broken\.py, line 2: ZeroDivisionError"),
        ("no_such.module:Dice", "No module named 'no_such'"),
        (labsim.Policy(), "needs a choose"),
        (len, "not a policy"),
    ],
)
def test_a_policy_that_cannot_be_loaded_says_why(folder, source, said):
    (folder / "broken.py").write_text("\n1 / 0\n")
    with pytest.raises(labsim.BadInput, match=said):
        load_player(GAMES["labyrinth"], "us", source)


def test_a_policy_that_cannot_travel_is_refused_with_a_cure():
    policy = Dice()
    policy.lock = threading.Lock()
    with pytest.raises(labsim.BadInput, match="jobs=1"):
        quick(us=policy, jobs=2)


def test_a_failing_policy_is_named_and_its_repair_can_use_the_folder(folder):
    (folder / "mine.py").write_text(DICE.replace("return view", "return 1 / 0 + view"))
    with pytest.raises(labsim.PolicyError, match=r"(?s)Dice.*ZeroDivisionError") as failure:
        quick(us="mine.py:Dice", out="run", jobs=2, seed=77)
    assert "77" in str(failure.value)
    (folder / "mine.py").write_text(DICE)
    assert quick(us="mine.py:Dice", out="run").complete


def test_replay_never_runs_the_users_code(folder):
    quick(us="dice.py:Dice", out="run")
    played = labsim.play(us="dice.py:Dice", game_id=4)
    (folder / "dice.py").write_text("raise SystemExit('this must not run')")
    replayed = labsim.open_run("run").replay(4)
    assert replayed.row == played.row
    assert [entry.move for entry in replayed.entries] == [entry.move for entry in played.entries]


def test_an_edited_file_is_refused(folder):
    quick(us="dice.py:Dice", out="run", games=2)
    quick(us="dice.py:Dice", out="run")
    assert_same_tables("run", quick(us="dice.py:Dice"))
    (folder / "dice.py").write_text(DICE.replace("- 1", "- 2"))
    with pytest.raises(labsim.BadInput, match="us policy Dice: its source has changed"):
        quick(us="dice.py:Dice", out="run", games=9)


def test_an_edited_helper_module_is_refused(folder):
    (folder / "helper_of_dice.py").write_text("def skip(): return 0")
    (folder / "dice.py").write_text(f"from helper_of_dice import skip\n{DICE}")
    quick(us="dice.py:Dice", out="run", games=1)
    (folder / "helper_of_dice.py").write_text("def skip(): return 1")
    with pytest.raises(labsim.BadInput, match="its source has changed"):
        quick(us="dice.py:Dice", out="run", games=2)


def test_a_cell_may_be_run_again_but_not_changed():
    quick(us=cell(DICE)["Dice"], out="run", games=2)
    assert quick(us=cell(f"# a remark\n{DICE}")["Dice"], out="run").complete
    for changed in (cell(DICE.replace("skip=0", "skip=1"))["Dice"], cell(DICE)["Dice"](skip=1)):
        with pytest.raises(labsim.BadInput, match="Dice does not play stored game 0 as it did"):
            quick(us=changed, out="run")


@pytest.mark.parametrize("line", ["from limits import SKIP", "def later(): import limits"])
def test_a_module_counts_however_it_is_imported(folder, line):
    (folder / "limits.py").write_text("SKIP = 0")
    (folder / "mine.py").write_text(f"{line}\n{DICE}")
    quick(us="mine.py", games=1, out="run")
    (folder / "limits.py").write_text("SKIP = 10")
    with pytest.raises(labsim.BadInput, match="its source has changed"):
        quick(us="mine.py", games=2, out="run")
