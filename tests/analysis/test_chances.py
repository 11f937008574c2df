"""Prestige takes a random walk, and the US wins with a chance that its last value sets."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import labsim
from labsim.analysis.chance_model import ChanceModel
from tests.analysis.made_up import MadeUp, paths

GAMES = 6_000


def chance_at_end(prestige):
    return 1 / (1 + np.exp(-(prestige - 6.5)))


def walk(games=GAMES):
    random = np.random.default_rng(3)
    steps = np.hstack([np.full((games, 1), 7), random.choice([-1, 1], (games, 4))])
    prestige = steps.cumsum(axis=1)
    return random.random(games) < chance_at_end(prestige[:, -1]), prestige


def true_chance(prestige, turn):
    if turn == 4:
        return chance_at_end(prestige)
    return (true_chance(prestige - 1, turn + 1) + true_chance(prestige + 1, turn + 1)) / 2


@pytest.fixture(scope="module")
def run():
    won, prestige = walk()
    return MadeUp(basic=paths(won, prestige=prestige))


def test_chances_are_near_the_true_ones(run):
    won, prestige = walk()
    found = run.win_chances().collect()["chance"].to_numpy().reshape(GAMES, 5)
    for turn in range(4):
        assert np.abs(found[:, turn] - true_chance(prestige[:, turn], turn)).mean() < 0.025
    assert (found[:, 4] == won).all()


def test_results_bear_the_chances_out(run):
    bins = run.calibration()
    assert bins["positions"].sum() == 4 * GAMES
    assert (bins["mean_chance"] - bins["us_win_rate"]).abs().max() < 0.04


def test_a_games_own_result_never_reaches_its_chances():
    won, prestige = walk(300)
    flipped = won.copy()
    flipped[17] = not won[17]
    first, second = (
        MadeUp(basic=paths(each, prestige=prestige)).win_chances().filter("going").collect()
        for each in (won, flipped)
    )
    changed = first.filter(first["chance"] != second["chance"])["game_id"]
    assert len(changed) > 0
    assert 17 not in changed


def test_noise_is_not_mistaken_for_knowledge():
    random = np.random.default_rng(4)
    names = ("prestige", "funding", "cells", "troops_deployed", "good_resources")
    noise = {name: random.integers(1, 10, (600, 4)) for name in names}
    run = MadeUp(basic=paths(random.random(600) < 0.5, **noise))
    assert run.win_chances().filter("going").collect()["chance"].std() < 0.1
    assert run.deciding_turns()["decided"].to_list() == [0, 0, 0, 600]


def test_comebacks_and_deciding_turns_of_four_games(monkeypatch):
    monkeypatch.setattr(ChanceModel, "chances", lambda _, t: (t["prestige"] / 100).alias("chance"))
    chances = [[50, 5, 95, 100], [50, 20, 0], [50, 92, 60, 4, 0], [50, 100]]
    run = MadeUp(basic=paths([True, False, False, True], prestige=chances))
    assert run.comebacks().select("side", "below", "games_behind", "comebacks").rows() == [
        ("us", 0.1, 2, 1),
        ("us", 0.25, 3, 1),
        ("jihadist", 0.1, 2, 1),
        ("jihadist", 0.25, 2, 1),
    ]
    turns = run.deciding_turns()
    assert turns["decided"].to_list() == [0, 1, 2, 1, 0]
    assert turns["ended_by_now"].to_list() == [0, 0.25, 0.5, 0.75, 1]
    assert run.notable_games().filter(kind="comeback")["game_id"].to_list() == [0]
    losses = run.chance_by_turn().filter(winner="jihadist")
    assert losses["still_going"].to_list() == [2, 2, 1, 1]
    assert losses["mean"].to_list() == pytest.approx([0.5, 0.56, 0.6, 0.04])


@pytest.mark.parametrize("won", [[False] * 90, [True] * 90, [True]])
def test_one_sided_runs_have_finite_chances(won):
    run = MadeUp(basic=paths(won, prestige=walk(len(won))[1]))
    chances = run.win_chances().filter("going").collect()["chance"]
    assert chances.is_between(0, 1, closed="none").all()
    if len(won) > 1:
        assert (chances - won[0]).abs().max() < 0.03


def test_stretches_change_nothing(monkeypatch):
    monkeypatch.setattr("labsim.analysis.chance_model.FITTED_GAMES", 250)
    won, prestige = walk(1_000)
    whole, cut = (MadeUp(games, basic=paths(won, prestige=prestige)) for games in (1_000, 170))
    monkeypatch.setattr("labsim.analysis.sample.GAMES_AT_ONCE", 300)
    for name in ("chance_by_turn", "calibration", "comebacks", "deciding_turns", "tracks_by_turn"):
        assert_frame_equal(getattr(cut, name)(), getattr(whole, name)())
    late = [run.win_chances().filter(pl.col("turn") > 2).collect() for run in (cut, whole)]
    assert_frame_equal(*late)


def test_yes_or_no_metrics_move_the_chance():
    run = labsim.simulate("tw-historical", games=3000, jobs=1, progress=False)
    going = run.win_chances().filter("going").join(run.turns, ["game_id", "turn"]).collect()
    armed = going.filter("wmd")
    won, usually = ((each["winner"] == "us").mean() for each in (armed, going))
    assert usually - won > 0.08
    assert abs(armed["chance"].mean() - won) < (usually - won) / 3
