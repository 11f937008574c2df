import polars as pl
import pytest

import labsim
from tests.experiments.support import CLOSE, LOST, QUICK, WON
from tests.runs.support import Dice

MORE_CELLS = {"countries.jordan.sleepers": 6}


def compare(scenario=CLOSE, **options):
    return labsim.compare(scenario, **{"games": 60, **QUICK, **options}).to_dicts()


def test_it_is_the_difference_of_two_plain_runs():
    (row,) = compare(vs=MORE_CELLS, seed=3)
    a, b = (
        labsim.simulate(CLOSE, games=60, seed=3, set=changes, **QUICK).games.collect()
        for changes in (None, MORE_CELLS)
    )
    assert (row["a_win_rate"], row["b_win_rate"]) == (a["us_won"].mean(), b["us_won"].mean())
    assert row["difference"] == pytest.approx(row["b_win_rate"] - row["a_win_rate"])
    assert row["ci_low"] < row["difference"] < row["ci_high"]
    assert row["ids_won_only_in_a"] == (a["us_won"] & ~b["us_won"]).arg_true().to_list() != []
    assert row["ids_won_only_in_b"] == (b["us_won"] & ~a["us_won"]).arg_true().to_list()
    moved = {each["reason"]: each["difference"] for each in row["endings"]}
    shift = {
        r: (b["reason"] == r).mean() - (a["reason"] == r).mean()
        for r in {*a["reason"], *b["reason"]}
    }
    assert moved == pytest.approx(shift)


def test_a_against_a_differs_by_exactly_nothing(tmp_path):
    with pytest.warns(UserWarning, match="B changes nothing"):
        (row,) = compare(vs="prestige=7", out=tmp_path)
    assert labsim.open_run(tmp_path).matchups["games"].to_list() == [60, 60]
    assert 0 < row["a_win_rate"] < 1
    assert (row["difference"], row["won_only_in_a"], row["significant"]) == (0, 0, False)
    assert "changed in none of 60 games" in row["verdict"]


@pytest.mark.parametrize("games", [1, 30])
def test_from_no_wins_to_all(games):
    vs = {"countries.iraq.governance": "poor", "rules.good_resources_to_win": 1}
    (row,) = compare(LOST, vs=vs, games=games)
    assert (row["a_win_rate"], row["b_win_rate"], row["ci_high"]) == (0, 1, 1)
    assert row["significant"] == (row["ci_low"] > 0) == (games > 1)
    assert ("wins more often in B, by 100.0 points" in row["verdict"]) == (games > 1)


def test_another_kind_of_opponent_means_other_rules():
    with pytest.warns(UserWarning, match="two-player rules and B under the solitaire"):
        (row,) = compare(vs=["jihadist=flowchart", "difficulty=potent"], games=2)
    assert (row["b"], row["same_rules"]) == ("close/potent/random-vs-flowchart", False)


def test_a_default_opponent_follows_the_number_of_players():
    with pytest.warns(UserWarning, match="rules"):
        (row,) = compare(WON, vs={"players": 2}, jihadist=None, games=1)
    assert row["b"] == "won/two-player/random-vs-expert"


def test_two_policies_of_one_name_are_both_played():
    first, second = Dice(), Dice()
    second.mood = "other"
    (row,) = compare(vs={"us": second}, us=first, games=2)
    assert row["a"] != row["b"]


def test_b_overrides_another_spelling_of_a_key_that_is_set(tmp_path):
    compare(set="countries.uk.sleepers=1", vs="countries.United Kingdom.sleepers=2", out=tmp_path)
    run = labsim.open_run(tmp_path)
    assert [run.scenario(m)["countries"]["united-kingdom"]["sleepers"] for m in (0, 1)] == [1, 2]


def test_b_is_named_as_a_plain_run_of_it_would_be():
    (row,) = compare(WON, set={"prestige": 4, "funding": 2}, vs={"prestige": 5}, games=1)
    assert row["b"].endswith("/funding=2,prestige=5")


def test_each_dict_of_a_list_is_compared_in_each_matchup():
    rows = compare([WON, LOST], vs=[{"prestige": 2}, {"decks": 2}], games=1)
    assert [(row["a"].split("/")[0], row["changes"]) for row in rows] == [
        (name, changes) for name in ("won", "lost") for changes in ({"prestige": 2}, {"decks": 2})
    ]


def test_precision_is_that_of_the_difference(tmp_path):
    (row,) = compare(vs=MORE_CELLS, games=None, precision=0.1, out=tmp_path)
    assert 0.08 < (row["ci_high"] - row["ci_low"]) / 2 <= 0.1
    assert labsim.open_run(tmp_path).matchups["games"].to_list() == [row["games"]] * 2
    assert compare(vs=MORE_CELLS, games=None, precision=0.1, out=tmp_path) == [row]


def test_a_kept_run_has_the_result_and_replays_a_flipped_game(tmp_path):
    (row,) = compare(vs=MORE_CELLS, out=tmp_path)
    run = labsim.open_run(tmp_path)
    found = run.experiment
    assert (found.kind, found.settings, found.rows) == ("compare", {"vs": [MORE_CELLS]}, [row])
    assert found.table.select(pl.col("difference")).item() == row["difference"]
    game_id = row["ids_won_only_in_a"][0]
    assert [run.replay(game_id, row[arm]).outcome.winner for arm in "ab"] == ["us", "jihadist"]


@pytest.mark.parametrize(
    ("vs", "key", "expected"),
    [
        ("cards.backlash.ops=3", "ops", [3]),
        ("cards.backlash.copies=3", "ops", [1, 1, 1]),
        ("cards.backlash.copies=0", "ops", []),
        (["cards.mine.like=backlash", "cards.mine.ops=2"], "ops", [1, 2]),
    ],
)
def test_a_designers_cards_reach_the_games(tmp_path, vs, key, expected):
    compare(vs=vs, games=20, out=tmp_path, log="plays")
    run = labsim.open_run(tmp_path)
    deck = labsim.list("cards", run.scenario(1))
    deck = deck.filter((pl.col("id") == "backlash") | (pl.col("like") == "backlash"))
    assert deck[key].to_list() == expected
    played = set(run.table("plays", 1).collect()["card"]) - set(range(2, 26))
    assert played == set(deck["number"])
