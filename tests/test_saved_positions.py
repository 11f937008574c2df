"""A position from a game: what nobody has seen is dealt afresh, and what was seen stays."""

import itertools
import tomllib

import pytest
from typer.testing import CliRunner

import labsim
from labsim.cli import app

QUIET = {"games": 1, "jobs": 1, "progress": False}


class PlaysEvents(labsim.Heuristic):
    def choose(self, view, decision):
        events = [option for option in decision.options if option.id in ("event", "play")]
        return events[0] if events else super().choose(view, decision)


def opening(scenario, **keys):
    return labsim.play({"extends": scenario, **keys}, us="random")


def test_the_solitaire_pile_and_face_down_plots_are_unknown():
    plots = {"plots": [1, "wmd", 3], "plots_seen": ["up-to-1", "nothing", "value"]}
    hands = {"us": [19, 43], "jihadist": [90, 78, 81]}
    game = opening("lets-roll", hands=hands, shown=[78], countries={"france": plots})
    seen, exact = game.position(0), game.position(0, exact=True)
    assert seen["hands"] == {"us": [19, 43], "jihadist": ["unknown", 78, "unknown"]}
    assert seen["countries"]["france"]["plots"] == ["unknown", "unknown", 3]
    assert seen["countries"]["france"]["plots_seen"] == plots["plots_seen"]
    assert (seen["wmd_available"], exact["wmd_available"]) == (1, 0)
    assert (exact["hands"], exact["countries"]["france"]["plots"]) == (hands, plots["plots"])
    assert labsim.show(seen)["hands"] == seen["hands"]


def test_a_position_does_not_tell_whether_a_card_is_in_the_pile_or_the_deck():
    (fata,) = labsim.show("anaconda")["in_deck"]
    one, other = (
        opening("anaconda", setup=[], hands={"us": [19], "jihadist": [card]}).position(0)
        for card in (fata, 90)
    )
    assert one == other


def test_two_players_have_seen_their_own_hands_and_plots():
    keys = {"extends": "lets-roll", "countries": {"france": {"plots": [2]}}}
    game = labsim.play(keys, us="random", jihadist="random")
    assert game.position(0) == game.position(0, exact=True)
    assert game.position(0)["countries"]["france"]["plots"] == [2]


def after_event(card):
    hands = {"us": [card], "jihadist": [90, 78, 81]}
    start = {"extends": "lets-roll", "to_move": "us", "hands": hands}
    return labsim.play(start, us=PlaysEvents()).position(1)


def test_a_pile_that_the_us_has_looked_through_stays_in_order():
    results = labsim.resolve(after_event("intel-community"), [], samples=10)
    assert {tuple(result["hands"]["jihadist"]) for result in results} == {(90, 78, 81)}


def test_a_pile_that_was_shuffled_after_the_us_saw_it_keeps_its_cards_in_any_order():
    results = labsim.resolve(after_event("fsb"), [], samples=60)
    orders = {tuple(result["hands"]["jihadist"]) for result in results}
    assert orders == set(itertools.permutations([90, 78, 81]))


def test_terror_wars_face_down_counters_are_drawn_for_each_game():
    start = {"extends": "tw-historical", "options": {"uncertain_bin_laden": True}}
    start["counters"] = {"aq-weak-1": "baghdad", "aq-weak-2": "baghdad"}
    game = labsim.play(start | {"face_up": ["aq-weak-2"]}, us="random")
    seen, exact = game.position(0), game.position(0, exact=True)
    assert None not in (exact["iran_bomb"], exact["decoy"])
    assert (seen["iran_bomb"], seen["decoy"], exact["unknown"]) == (None, None, [])

    def in_baghdad(position):
        return frozenset(unit for unit, place in position["counters"].items() if place == "baghdad")

    assert {"aq-weak-1", "aq-weak-2"} <= in_baghdad(exact)
    games = [labsim.play(seen, us="random", game_id=game_id) for game_id in range(6)]
    dealt = {in_baghdad(each.position(0, exact=True)) for each in games}
    assert len(dealt) > 1
    assert all("aq-weak-2" in units and len(units) == len(in_baghdad(exact)) for units in dealt)


def test_a_bomb_that_the_us_knows_of_stays():
    game = opening("tw-historical", iran_bomb=True, iran_bomb_known=True)
    assert game.position(0)["iran_bomb"] is True


@pytest.mark.parametrize("scenario", ["anaconda", "tw-historical"])
def test_save_writes_what_was_seen_and_exact_how_it_lay(scenario, tmp_path):
    run = labsim.simulate(scenario, out=tmp_path / "run", **QUIET)
    game, file = run.replay(0), tmp_path / "position.toml"
    assert game.position(2) != game.position(2, exact=True)
    for flags in ([], ["--exact"]):
        command = ["replay", str(run.path), "0", "--at=2", f"--save={file}", *flags]
        assert CliRunner().invoke(app, command).exit_code == 0
        position = game.position(2, exact=bool(flags))
        assert labsim.show(file) == labsim.show(position)
        assert labsim.replay(run, 0, at=2, exact=bool(flags)) == position


def test_saving_again_keeps_the_comments_that_were_added(tmp_path):
    runs = [labsim.simulate(scenario, **QUIET) for scenario in ("anaconda", "tw-historical")]
    file, fresh = tmp_path / "position.toml", tmp_path / "fresh.toml"
    labsim.replay(runs[0], 0, at=0, save=file)
    text = file.read_text("utf-8").replace("\nname =", "\n# Why did I lose?\nname =")
    file.write_text(text.replace("\nplayers = 1", "\nplayers = 1  # alone"), "utf-8")
    for run, play in [(0, 9), (0, None), (1, 3), (1, 40), (1, 0), (0, 2)]:
        for path in (file, fresh):
            labsim.replay(runs[run], 0, at=play, save=path)
        text, wanted = file.read_text("utf-8"), fresh.read_text("utf-8")
        assert tomllib.loads(text) == tomllib.loads(wanted)
        assert "# Why did I lose?\n" in text
        assert "players = 1  # alone\n" in text
        assert text.count("#") == wanted.count("#") + 2
