import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy import stats

import labsim
from labsim.analysis.summaries import RunSummary
from labsim.reporting.index_page import _commonest
from labsim.stats import pooling
from labsim.stats.intervals import wilson
from labsim.stats.standings import standings
from tests.analysis.made_up import MadeUp, results
from tests.analysis.test_intervals import TRIALS, pool
from tests.cli.support import cli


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
    monkeypatch.setattr(pooling, "ROWS_AT_ONCE", 30)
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


def test_matchups_count_equally_however_many_games_each_has():
    run = MadeUp(basic=results(np.arange(1000) < 500), potent=results(np.arange(100) < 10))
    for by in ([], "turns"):
        (row,) = run.win_rates(by).to_dicts()
        assert (row["games"], row["us_wins"]) == (1100, 510)
        assert row["us_win_rate"] == pytest.approx(0.3)
    assert run.win_rates("winner")["share"].to_list() == pytest.approx([0.7, 0.3])


def test_draws_and_losses_are_pooled_alike():
    run = labsim.simulate("tw-historical", difficulty="all", precision=0.08, jobs=1, log="games")
    each, (row,) = run.win_rates(), run.win_rates("scenario").to_dicts()
    assert each["games"].n_unique() > 1
    for rate in ("us_win_rate", "draw_rate", "loss_rate"):
        assert row[rate] == pytest.approx(each[rate].mean())
    shares = dict(run.win_rates("reason").select("reason", "share").rows())
    means = run.ways_of_ending().filter(pl.col("reason").is_in(list(shares)))
    assert shares == pytest.approx(dict(means.group_by("reason").agg(pl.mean("share")).rows()))


@pytest.mark.parametrize("shared_luck", [0, 0.8])
@pytest.mark.parametrize(
    ("rates", "sizes", "most"),
    [
        ([0.5, 0.3, 0.1, 0.03], [270, 230, 100, 50], 0.98),
        ([0.9, 0.1], [300, 60], 0.98),
        ([0.5, 0.5, 0.5], [200, 200, 20], 0.98),
        ([0.02, 0.02, 0.3], [200, 200, 5], 1),
        ([0.6, 0.2], [200, 1], 1),
    ],
)
def test_intervals_cover_the_mean_of_unequal_matchups(rates, sizes, most, shared_luck):
    rng, shape = np.random.default_rng(5), (TRIALS, max(sizes))
    shared, parts = np.sqrt(shared_luck) * rng.standard_normal(shape), []
    for index, (rate, games) in enumerate(zip(rates, sizes, strict=True)):
        luck = (shared + np.sqrt(1 - shared_luck) * rng.standard_normal(shape))[:, :games]
        trial, game_id = np.indices(luck.shape).reshape(2, -1)
        columns = {"trial": trial, "game_id": game_id, "matchup": trial * len(sizes) + index}
        parts.append(pl.DataFrame(columns | {"won": luck.ravel() < stats.norm.ppf(rate)}))
    found = pooling.pooled(pl.concat(parts).lazy(), ["trial"], {"wins": pl.col("won")})
    covered = (found["wins_low"] <= np.mean(rates)) & (found["wins_high"] >= np.mean(rates))
    assert 0.93 <= covered.mean() <= most


def test_ratings_do_not_lean_towards_the_cell_with_most_games():
    rates, found = np.array([[0.9, 0.3], [0.4, 0.6]]), []
    for games in (np.full((2, 2), 4000.0), np.array([[2000.0, 9000], [30_000, 4000]])):
        found.append(standings((rates * games)[None], games[None], 0, 0, resamples=2)[0].rating)
    assert found[1] == pytest.approx(found[0], abs=0.5)


def test_a_reports_commonest_ending_counts_matchups_equally():
    whole = RunSummary(MadeUp(basic=results([True] * 1000), potent=results([True] * 100)))
    rows = [("us", "A", 600, 0.6), ("us", "B", 400, 0.4), ("us", "B", 100, 1.0)]
    endings = pl.DataFrame(rows, ["winner", "ending", "games", "share"], orient="row")
    assert "“B” (70%)" in _commonest(whole, endings)


def test_by_reason_each_ending_has_its_share_of_the_games(run):
    found = run.win_rates(["matchup", "reason"]).join(run.ways_of_ending(), ["matchup", "reason"])
    assert found["games"].sum() == 100
    for own, known in (("", "share"), ("_low", "ci_low"), ("_high", "ci_high")):
        assert found[f"share{own}"].to_list() == pytest.approx(found[f"{known}_right"].to_list())
    assert (found["ci_low"] == found["ci_high"]).all()
    printed = cli(f"summary {run.path} --by reason").stdout
    assert "share of games" in printed
    assert "US wins" not in printed
