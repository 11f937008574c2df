"""The file of a game: nothing is lost, overwritten or run."""

import json
import shutil
from pathlib import Path

import pytest

import labsim
from labsim.runs.hosted_game import open_game
from tests.cli.support import cli
from tests.playing.support import at_terminal, flat, moves_in, piped

POLICY = """
import pathlib, labsim
pathlib.Path("loaded").touch()

class Counter(labsim.Policy):
    asked = 0

    def choose(self, view, decision):
        self.asked += 1
        view.note(f"secret {view.hand}")
        if pathlib.Path("crash").exists():
            raise RuntimeError("out of ideas")
        return decision.options[(self.asked + view.rng.randrange(9)) % len(decision.options)]
"""


def edited(change):
    piped(["1"] * 9, us="human", save="g.json")
    keys = json.loads(Path("g.json").read_text())
    change(keys)
    Path("g.json").write_text(json.dumps(keys))
    return Path("g.json").read_bytes()


def test_each_new_game_gets_a_file_of_its_own_and_says_which():
    for number in (1, 2):
        text, _ = piped(["1"] * number, us="human")
        assert text.endswith(f"labsim play lets-roll-{number}.json\n")
    assert [len(moves_in(f"lets-roll-{number}.json")) for number in (1, 2)] == [1, 2]


@pytest.mark.parametrize("content", [None, "my notes"])
def test_a_new_game_replaces_no_file(content):
    piped(["1"], us="human", save="g.json")
    if content:
        Path("g.json").write_text(content)
    before = Path("g.json").read_bytes()
    assert "g.json exists already" in cli("play lets-roll --save g.json", 2).stderr
    assert Path("g.json").read_bytes() == before


def test_a_file_that_another_has_written_meanwhile_is_left_to_them():
    lines = iter(["1", "1", "quit"])

    def typist(game, prompt):
        Path("g.json").write_text("theirs")
        return next(lines)

    text, _ = at_terminal(typist, us="human", save="g.json")
    assert "this game is now in g-1.json" in text
    assert (Path("g.json").read_text(), len(moves_in("g-1.json"))) == ("theirs", 2)


def test_ctrl_c_loses_nothing():
    def typist(game, prompt):
        if len(game.saved.moves) == 5:
            raise KeyboardInterrupt
        return "1"

    with pytest.raises(KeyboardInterrupt) as caught:
        at_terminal(typist, us="human", save="my game")
    assert caught.value.__notes__ == ["The game is saved. To go on: labsim play 'my game'"]
    assert len(open_game("my game").saved.moves) == 5


def test_a_write_that_fails_leaves_the_last_file_whole(monkeypatch):
    piped(["1"], us="human", save="g.json")

    def half(path, text, **keywords):
        path.write_bytes(text[:100].encode())
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", half)
    with pytest.raises(OSError, match="No space"):
        piped(["1"], "g.json")
    assert len(open_game("g.json").saved.moves) == 1


def test_the_scenario_is_held_whole():
    Path("mine.toml").write_text('extends = "sahel"\nprestige = 3\n')
    piped([], "mine.toml", us="human", save="g.toml")
    before = open_game("g.toml").view.to_dict()
    Path("mine.toml").unlink()
    piped([], "g.toml")
    assert open_game("g.toml").view.to_dict() == before
    assert open_game("g.toml").saved.scenario["prestige"] == 3


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda keys: keys.update(format=2), "format 2, and labsim"),
        (lambda keys: keys.update(kind="run"), "is no game that `labsim play` has saved"),
        (lambda keys: keys.update(signature="0"), "saved by another engine"),
        (lambda keys: keys.update(signature="0", seed=5), "saved by another engine"),
        (lambda keys: keys.update(seed=-1), "seed: must be"),
        (lambda keys: keys.update(players={}), "`players` must name"),
        (lambda keys: keys.pop("moves"), "`moves` is missing"),
        (lambda keys: keys["moves"].append([1, 2]), "move 10 is not"),
        (
            lambda keys: keys["moves"].insert(0, [3, "us", "card", "999"]),
            "move 1, in play 3: '999'",
        ),
        (lambda keys: keys["moves"].insert(0, [3, "table", "set", "x=1"]), "only a game begun"),
        (lambda keys: keys["moves"].reverse(), "edited or damaged"),
        (lambda keys: keys["scenario"].update(funding=99), "funding"),
        (lambda keys: keys.update(reached="0"), "do not lead to the position"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_left_alone(change, complaint):
    before = edited(change)
    assert complaint in flat(cli("play g.json", 2).stderr)
    assert Path("g.json").read_bytes() == before


def test_a_file_that_is_cut_short_is_refused():
    Path("g.json").write_bytes(edited(lambda keys: None)[:500])
    assert "damaged" in cli("play g.json", 2).stderr


def test_another_engines_game_goes_on_in_a_copy_if_its_moves_still_fit():
    before = edited(lambda keys: keys.update(signature="0"))
    piped(["1"], "g.json", save="new.json")
    assert moves_in("new.json")[:-1] == moves_in("g.json")
    assert Path("g.json").read_bytes() == before


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--seed 4", "seed: a saved game has its own"),
        ("--set prestige=3", "only a game begun with --table"),
        ("--table", "was begun without it"),
        ("--us expert", "human plays that side"),
    ],
)
def test_a_saved_game_keeps_its_settings(options, complaint):
    before = edited(lambda keys: None)
    assert complaint in cli(f"play g.json {options}", 2).stderr
    assert Path("g.json").read_bytes() == before


def test_a_users_policy_runs_only_when_it_is_named_and_then_goes_on_as_it_would_have():
    Path("mine.py").write_text(POLICY)
    text, _ = piped(["1"] * 16, us="human", jihadist="mine.py", save="whole.json")
    assert "secret" not in text
    assert text.endswith("labsim play whole.json --jihadist mine.py\n")
    piped(["1"] * 8, us="human", jihadist="mine.py", save="g.json")
    Path("loaded").unlink()
    assert open_game("g.json").account().plays > 2
    assert "name it again with --jihadist" in cli("play g.json", 2).stderr
    assert not Path("loaded").exists()
    piped(["1"] * 8, "g.json", jihadist="mine.py")
    assert moves_in("g.json") == moves_in("whole.json")


def test_a_policys_crash_loses_nothing():
    Path("mine.py").write_text(POLICY)

    def typist(game, prompt):
        Path("crash").touch()
        typed.append("1")
        return "1"

    typed = []
    with pytest.raises(labsim.PolicyError, match="out of ideas"):
        at_terminal(typist, us="human", jihadist="mine.py", save="g.json")
    assert sum(move[1] == "us" for move in moves_in("g.json")) == len(typed) > 0


def test_the_last_play_of_a_finished_game_can_be_taken_back():
    _, account = piped(["1"] * 500, us="human", save="g.json")
    shutil.copy("g.json", "over.json")
    assert account.verdict in flat(piped(["1"], "g.json")[0])
    assert Path("g.json").read_text() == Path("over.json").read_text()
    piped(["undo"], "g.json")
    assert open_game("g.json").outcome is None
