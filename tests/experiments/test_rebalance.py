import pytest

import labsim
from labsim.experiments.rebalance import plan as module
from labsim.experiments.rebalance.levers import _own_levers
from labsim.games import GAMES
from tests.experiments.support import CLOSE, LOST, QUICK, WON
from tests.runs.support import contents
from tests.sizes import size

TO_WIN = "rules.good_resources_to_win"
RICH = {**CLOSE, "countries.gulf-states.governance": "good", "rules.final_resource_ratio": 10}
"""The US has 4 Good resources, and loses unless they win at once."""


def rebalance(scenario=RICH, **options):
    defaults = {"games": 40, "target": 0.99, "tolerance": 0.1, "lever": {TO_WIN: "2..6"}}
    return labsim.rebalance(scenario, **{**defaults, **QUICK, **options}).to_dicts()


def test_the_smallest_change_that_reaches_the_target():
    (row,) = rebalance(set={TO_WIN: 7}, lever={TO_WIN: "2..6", "prestige": "6..8"})
    assert (row["changes"], row["size"], row["reached"]) == ({TO_WIN: 4}, 3, True)
    assert row["ci_low"] < row["us_win_rate"] == row["ci_high"] == 1


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("prestige", 5, "Prestige 7 to 5"),
        ("us_posture", "soft", "US posture hard to soft"),
        ("countries.gulf-states.troops", 3, "troops in Gulf States 2 to 3"),
        ("cards.quagmire.event", False, "event of Quagmire on to off"),
        (TO_WIN, 11, "good resources to win 12 to 11"),
    ],
)
def test_a_users_lever_is_described_in_words(key, value, words):
    game, scenario = GAMES["labyrinth"], labsim.show("lets-roll")
    name, now = game.setting_name(scenario, key), game.setting(scenario, key)
    (lever,) = _own_levers(key, name, [value], now)
    assert lever.steps[0].words == words


def test_a_scenario_on_target_needs_no_change():
    (row,) = rebalance(WON, lever="prestige,funding")
    assert (row["changes"], row["size"], row["reached"]) == ({}, 0, True)


def test_out_of_reach_it_says_how_near_it_got(tmp_path):
    rows = rebalance(LOST, lever="funding", target="50%", games=1, out=tmp_path)
    assert {(row["reached"], row["us_win_rate"]) for row in rows} == {(False, 0)}
    (note,) = labsim.open_run(tmp_path).experiment.notes
    assert "No change that was found reaches 50%" in note


@pytest.mark.filterwarnings("ignore:These rates are known only")
def test_rows_come_from_games_that_the_search_never_saw(monkeypatch):
    seeds = set()

    def spy(*arguments, play=module.play_matchups, **options):
        seeds.add(options["seed"])
        return play(*arguments, **options)

    monkeypatch.setattr(module, "play_matchups", spy)
    lever = "countries.jordan.sleepers=0,6"
    row = rebalance(CLOSE, lever=lever, target=0.3, seed=5, top=1)[0]
    plain = labsim.simulate(CLOSE, set=row["changes"], games=40, seed=5, **QUICK).win_rates()
    assert len(seeds) == 1
    assert 5 not in seeds
    assert row["us_wins"] == plain["us_wins"][0]
    assert row["ci_high"] > plain["ci_high"][0]


def test_a_kept_run_is_extended_without_a_new_search_and_no_other_replaces_it(
    tmp_path, monkeypatch
):
    (first,) = rebalance(out=tmp_path)
    monkeypatch.delattr(module, "play_matchups")
    (more,) = rebalance(out=tmp_path, games=50)
    assert (more["changes"], more["games"]) == (first["changes"], 50)
    before = contents(tmp_path)
    with pytest.raises(labsim.BadInput, match="holds a different run"):
        rebalance(out=tmp_path, target=0.5)
    assert contents(tmp_path) == before


def test_too_few_games_are_mentioned():
    with pytest.warns(UserWarning, match="more than the tolerance"):
        rebalance(games=2)


@pytest.mark.parametrize("name", GAMES["labyrinth"].scenarios())
def test_the_games_levers_change_what_they_say(name):
    game, scenario = GAMES["labyrinth"], labsim.show(name)
    levers = game.levers(scenario)
    kinds = {lever.kind for lever in levers if lever.by_default}
    assert kinds == {"prestige", "funding", "aid", "besieged", "troops", "cells"}
    for lever in levers[:: size(4, 1)]:
        step = lever.steps[0]
        if lever.kind != "troops":  # the track may be empty
            changed = labsim.show(name, set=step.changes)
            assert {key: game.setting(changed, key) for key in step.changes} == step.changes
        assert any(game.setting(scenario, key) != value for key, value in step.changes.items())
        assert [each.size for each in lever.steps] == list(range(1, len(lever.steps) + 1))


def test_a_cards_own_numbers_are_known_though_no_scenario_spells_them_out():
    game, scenario = GAMES["labyrinth"], labsim.show("lets-roll")
    assert [game.setting(scenario, f"cards.predator.{key}") for key in ("ops", "copies")] == [2, 3]


@pytest.mark.skipif(size(True, False), reason="plays some 200,000 games")
def test_a_rebalance_holds_on_another_seed():
    quick = {"us": "heuristic", "progress": False}
    start = labsim.simulate(games=2000, **quick).win_rates()["us_win_rate"][0]
    target = round(start - 0.15 if start > 0.4 else start + 0.15, 2)
    best = labsim.rebalance("lets-roll", target=target, **quick).row(0, named=True)
    again = labsim.simulate(set=best["changes"], games=10_000, seed=1, **quick)
    assert best["reached"]
    assert abs(again.win_rates()["us_win_rate"][0] - target) <= 0.03
