import polars as pl
import pytest
from polars.testing import assert_frame_equal

import labsim
from labsim.analysis import win_rates
from labsim.analysis.intervals import wilson
from tests.analysis.test_intervals import pool


@pytest.fixture(scope="module")
def run():
    return labsim.simulate(
        "mission-accomplished",
        difficulty=["potent", "basic"],
        variants={"one": {}, "same": {}},
        games=25,
        log="games",
        jobs=1,
    )


def test_each_matchup_gets_its_count_and_wilsons_interval(run):
    games, rates = run.games.collect(), run.win_rates()
    assert rates["matchup"].to_list() == run.matchups["matchup"].to_list()
    for row in rates.to_dicts():
        wins = games.filter(matchup=row["matchup"], winner="us").height
        assert (row["games"], row["us_wins"], row["us_win_rate"]) == (25, wins, wins / 25)
        assert (row["ci_low"], row["ci_high"]) == pytest.approx(wilson(wins, 25))


def test_pooling_two_copies_of_a_matchup_does_not_narrow_the_interval(run):
    pooled, single = run.win_rates("difficulty"), run.win_rates().filter(variant="one")
    assert pooled["difficulty"].to_list() == ["potent", "basic"]
    assert pooled["games"].to_list() == [50, 50]
    columns = ["us_win_rate", "ci_low", "ci_high"]
    assert_frame_equal(pooled[columns], single[columns])


def test_pooling_everything_goes_by_game_id_in_stretches_of_any_size(run, monkeypatch):
    wins = run.games.group_by("game_id").agg(pl.col("us_won").sum()).collect()["us_won"]
    monkeypatch.setattr(win_rates, "ROWS_AT_ONCE", 30)
    (row,) = run.win_rates([]).to_dicts()
    assert row["games"] == 100
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(pool(wins, 4).interval())


def test_any_column_of_games_can_group_however_it_is_typed(run):
    rates = run.win_rates("Winner, VARIANT")
    assert rates.columns[:2] == ["winner", "variant"]
    assert rates["us_win_rate"].to_list() == [float(w == "us") for w in rates["winner"]]


def test_an_unknown_column_gets_the_nearest(run):
    with pytest.raises(labsim.BadInput, match="did you mean difficulty"):
        run.win_rates("dificulty")
