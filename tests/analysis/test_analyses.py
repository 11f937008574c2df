"""Each analysis against the plain, slow way to the same figure."""

import shutil

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import labsim
from labsim.analysis.analysed_run import AnalysedRun
from tests.analysis.made_up import MadeUp, paths
from tests.runs.support import quick

GAMES = 40
METHODS = [name for name in vars(AnalysedRun) if not name.startswith(("_", "win_rates"))]


@pytest.fixture(scope="module")
def run():
    easy = {"rules.good_resources_to_win": 3, "prestige": 12, "rules.war_of_ideas_roll": 2}
    return quick(difficulty=["basic", "potent"], games=GAMES, log="plays", set=easy)


def test_endings_and_lengths_count_every_game_once(run):
    games = run.table("games", "potent").collect()
    endings = run.ways_of_ending("potent")
    assert endings["reason"].to_list() == [ending.reason for ending in run.endings]
    for reason, count, share in endings.select("reason", "games", "share").rows():
        assert (count, share) == (games["reason"].to_list().count(reason), count / GAMES)
    lengths = run.game_lengths("potent")
    assert (lengths["turns"] * lengths["share"]).sum() == pytest.approx(games["turns"].mean())
    assert run.game_lengths()["games"].sum() == 2 * GAMES


def test_tracks_are_numpys_percentiles(run):
    turns = run.table("turns", 0).join(run.table("games", 0), "game_id").collect()
    found = run.tracks_by_turn(0, columns="Funding, cells")
    assert set(found["track"]) == {"funding", "cells"}
    for row in found.to_dicts():
        rows = turns.filter(turn=row["turn"], winner=row["winner"])
        values = rows[row["track"]].to_numpy()
        expected = np.percentile(values, [10, 25, 50, 75, 90], method="inverted_cdf")
        assert [row[name] for name in ("p10", "p25", "median", "p75", "p90")] == list(expected)
        assert row["mean"] == pytest.approx(values.mean())
        assert (row["games"], row["still_going"]) == (
            len(rows),
            (rows["turns"] > row["turn"]).sum(),
        )
    assert run.tracks_by_turn(0, by_winner=False)["games"][0] == GAMES


def test_fates_agree_with_the_countries_table(run):
    state = pl.col("governance")
    changes = run.countries.filter(state != state.shift().over("matchup", "game_id", "country"))
    expected = (
        changes.filter(state.is_in(["good", "islamist"]))
        .group_by("matchup", "country", fate=state)
        .agg(games=pl.col("game_id").n_unique().cast(pl.Int64))
        .collect()
    )
    fates = run.country_fates()
    assert set(expected["fate"]) == {"good", "islamist"}
    found = fates.filter(pl.col("games") > 0).select(expected.columns)
    assert_frame_equal(found, expected, check_row_order=False)
    starts = fates.filter(pl.col("at_start") > 0).select("country", "fate", "at_start").unique()
    assert starts.rows() == [("afghanistan", "islamist", 1)]
    assert fates["country"].n_unique() == 18


def test_uses_agree_with_the_plays_table(run):
    plays = run.table("plays", 0).collect()
    uses = run.card_uses(0, by_winner=False)
    per_game = dict(uses.select("column", "per_game").rows())
    assert per_game["us_reassessments"] * GAMES == pytest.approx(len(plays.filter(use="reassess")))
    # Some events give an operation too, which is no play of its own.
    assert 1 <= round(per_game["us_disrupts"] * GAMES) / len(plays.filter(use="disrupt")) < 1.1
    shares = run.card_uses(0).group_by("side", "winner").agg(pl.col("share").sum())
    assert shares["share"].to_list() == pytest.approx([1] * 4)


def test_early_play_splits_the_games_that_go_on():
    games = [([0, 0, 3, 9], True)] * 80 + [([0, 0, 3, 9], False)] * 20
    games += [([0, 0, 1, 9], True)] * 30 + [([0, 0, 0, 9], False)] * 70
    games += [([0, 0, 5], False)] * 500
    alerts, won = zip(*games, strict=True)
    run = MadeUp(basic=paths(won, us_alerts=alerts))
    [row] = run.early_play().to_dicts()
    assert (row["use"], row["at_least"], row["games_with"], row["clear"]) == ("Alert", 3, 100, True)
    assert row["ci_low"] < row["association"] == pytest.approx(0.5)
    assert run.early_play(turn=1).is_empty()


def test_notable_games_are_what_they_are_called(run):
    games, notable = run.table("games", 0).collect(), run.notable_games(0)
    for side in run.game.sides:
        wins = games.filter(winner=side)
        assert notable.filter(kind="quickest", winner=side)["plays"].item() == wins["plays"].min()
        assert notable.filter(kind="typical", winner=side)["reason"].item() in wins["reason"].mode()


@pytest.mark.parametrize("method", METHODS)
def test_a_matchup_of_one_game_or_none_breaks_nothing(method, run, tmp_path):
    one = quick(difficulty=["basic", "potent"], games=1, out=tmp_path / "run")
    for table in ("games", "turns"):
        shutil.move(max((one.path / table).iterdir()), tmp_path / table)
    with pytest.warns(labsim.PartialRun):
        partial = labsim.open_run(one.path)
    found = getattr(partial, method)().lazy().collect()
    assert found.schema == getattr(run, method)().collect_schema()
    assert not any(column.is_nan().any() for column in found.select(pl.col(pl.Float64)))


def test_bad_input_is_named(run):
    with pytest.raises(labsim.BadInput, match="prestige"):
        run.tracks_by_turn(columns="prestiege")
    with pytest.raises(labsim.BadInput, match="turn"):
        run.early_play(turn=0)
    with pytest.raises(labsim.BadInput, match="unknown matchup"):
        run.comebacks("virulent")
    with pytest.raises(labsim.BadInput, match="--log turns"):
        quick(log="games").country_fates()
