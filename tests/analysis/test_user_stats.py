"""`labsim.stats`: known values, coverage by simulation, and bad input."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats as scipy_stats

import labsim
from labsim.stats import difference, mean, rate
from tests.sizes import size

STUDIES = size(1000, 4000)


def ends(table):
    return table.select("ci_low", "ci_high").row(0)


def covered(table, truth):
    return ((table["ci_low"] <= truth) & (truth <= table["ci_high"])).mean()


def games(rng, ids, most_rows):
    """Many studies. A game has from 1 to `most_rows` rows, and its own luck."""
    rows = rng.integers(1, most_rows + 1, STUDIES * ids)
    game = np.repeat(np.arange(STUDIES * ids), rows)
    keys = pl.DataFrame({"study": game // ids, "game_id": game % ids})
    return keys, rng.normal(size=STUDIES * ids)[game]


def test_one_row_a_game_gives_the_textbook_intervals():
    wilson = scipy_stats.binomtest(17, 60).proportion_ci(method="wilson")
    assert ends(rate([True] * 17 + [False] * 43)) == pytest.approx(wilson)
    a, b = np.random.default_rng(0).normal(size=(2, 12))
    assert ends(mean(a)) == pytest.approx(scipy_stats.ttest_1samp(a, 0).confidence_interval())
    paired = scipy_stats.ttest_rel(b, a).confidence_interval()
    assert ends(difference(a, b)) == pytest.approx(paired)
    same = [True, False] * 50
    assert ends(difference(same, same)) == pytest.approx((-3.84 / 103.84, 3.84 / 103.84), abs=1e-4)


@pytest.mark.parametrize(("estimate", "values"), [(rate, [1, 0, 0, 1, 1]), (mean, [3, 1, 4, 1, 5])])
def test_copies_of_a_game_add_no_certainty(estimate, values):
    once = pl.DataFrame({"game_id": range(5), "x": values})
    copies = estimate(pl.concat([once] * 30), "x")
    assert copies.select("rows", "game_ids").row(0) == (150, 5)
    assert ends(copies) == pytest.approx(ends(estimate(once, "x")))
    assert ends(estimate(pl.concat([once] * 30), "x", game_id=None))[0] > ends(copies)[0]


def test_they_agree_with_win_rates_and_compare():
    options = {"us": "heuristic", "games": 40, "jobs": 1, "progress": False}
    run = labsim.simulate("lets-roll", difficulty=["basic", "virulent"], log="games", **options)
    assert ends(rate(run.games, "us_won")) == pytest.approx(ends(run.win_rates(by="us")))
    basic, virulent = (run.games.filter(difficulty=level) for level in ("basic", "virulent"))
    (compared,) = labsim.compare("lets-roll", vs={"difficulty": "virulent"}, **options).to_dicts()
    (found,) = difference(basic, virulent.reverse(), "us_won").to_dicts()
    for key in ("difference", "ci_low", "ci_high"):
        assert found[key] == pytest.approx(compared[key])


@pytest.mark.parametrize(("ids", "most_rows", "shared"), [(15, 9, 1), (80, 12, 0.3), (80, 3, 3)])
def test_the_intervals_cover_the_truth_95_times_in_100(ids, most_rows, shared):
    rng = np.random.default_rng(ids + most_rows)
    keys, luck = games(rng, ids, most_rows)
    a, b = (
        keys.with_columns(x=shared * (luck + own) + rng.normal(size=len(luck)) + gain)
        for gain, own in ((0, 0), (0.5, np.sin(7 * luck)))
    )
    assert 0.93 <= covered(mean(a, "x", by="study"), 0) <= 0.975
    assert 0.93 <= covered(difference(a, b, "x", by="study"), 0.5) <= 0.975
    above = pl.col("x") > 0.4
    truth = [each.select(above.mean()).item() for each in (a, b)]
    assert 0.93 <= covered(rate(a, above, by="study"), truth[0]) <= 0.985
    gains = covered(difference(a, b, above, by="study"), truth[1] - truth[0])
    assert 0.93 <= gains <= (0.995 if ids > 50 else 1)  # wide on purpose where ids are few


def test_rows_taken_as_independent_would_not():
    keys, luck = games(np.random.default_rng(0), 15, 9)
    assert covered(mean(keys.with_columns(x=luck), "x", by="study", game_id=None), 0) < 0.7


def test_every_kind_of_input_gives_the_same():
    frame = pl.DataFrame(
        {"game_id": [1, 1, 2, 3, 3, 4], "x": [2, 4, 1, 7, 5, 0], "side": ["b", None] * 3}
    )
    expected = mean(frame, "x", by="side")
    assert expected.select("side", "rows", "mean").rows() == [(None, 3, 11 / 3), ("b", 3, 8 / 3)]
    other = frame.to_pandas()
    for found in (
        mean(frame.lazy(), pl.col("x") * 1, by=["side"]),
        mean(other, "x", by="side"),
        mean(other.set_index("game_id"), pl.col("x"), by="side"),
        mean(frame.rename({"game_id": "deal"}), "x", by="side", game_id="deal"),
        mean(other["x"], by=other["side"], game_id=other["game_id"]),
        mean(frame["x"].to_numpy(), by=frame["side"], game_id=frame["game_id"].to_list()),
    ):
        assert found.equals(expected)


def test_one_game_gives_no_false_certainty():
    assert ends(mean([3, 4, 5], game_id=[0, 0, 0])) == (None, None)
    assert ends(rate([True] * 50, game_id=[0] * 50)) == pytest.approx(ends(rate([True])))
    assert ends(mean([0] * 50)) == ends(rate([False] * 50))


def test_a_groups_interval_does_not_depend_on_the_other_groups():
    rare, many = [1] + [0] * 49, list(range(50))
    both = mean(rare + many, by=["rare"] * 50 + ["many"] * 50)
    assert ends(both.filter(group="rare")) == ends(rate(rare))
    assert ends(both.filter(group="many")) == ends(mean(many))


FRAME = pl.DataFrame({"game_id": [0, 1, 2], "won": [True, False, None], "n": [1.0, 2.0, 3.0]})


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: rate(FRAME, "won"), "won is null in 1 of 3 rows"),
        (lambda: rate(FRAME.to_pandas(), "won"), "won is null in 1 of 3 rows"),
        (lambda: mean(pd.Series([1.0, np.nan])), "null in 1 of 2 rows"),
        (lambda: mean(np.array([1.0, np.nan, np.inf])), "NaN or infinite in 2 of 3 rows"),
        (lambda: mean([1, 2], game_id=[0, None]), "game_id is null in 1 of 2 rows"),
        (lambda: mean(FRAME.clear(), "n", by="won"), "no rows"),
        (lambda: rate([]), "no rows"),
        (lambda: rate(FRAME, "n"), "labsim.stats.mean"),
        (lambda: rate(["us", "jihadist"]), "not numbers or booleans"),
        (lambda: rate(FRAME, "wonn"), "no column 'wonn'.*won"),
        (lambda: mean(FRAME, pl.col("n").mean()), "1 value for 3 rows"),
        (lambda: mean(FRAME, pl.col("n").drop_nulls().head(2)), "2 values for 3 rows"),
        (lambda: rate(FRAME), "give a column's name"),
        (lambda: rate(FRAME["won"], "won"), "a column already"),
        (lambda: mean(FRAME.drop("game_id"), "n"), "game_id=None"),
        (lambda: mean(FRAME.group_by("won"), "n"), "by="),
        (lambda: mean(FRAME.to_pandas().groupby("won")["n"]), "by="),
        (lambda: mean([1, 2], game_id=[0]), "game_id has 1 row, but data has 2"),
        (lambda: mean(FRAME.with_columns(rows=1), "n", by="rows"), "rename"),
        (lambda: difference([1, 2], [1, 2, 3]), "not paired: a has 2 rows and b 3"),
        (lambda: difference(FRAME[:2], FRAME, "n"), "not paired: only b has game 2"),
        (lambda: difference(FRAME, FRAME.with_columns(won=True), "n", by="won"), "only a has"),
        (lambda: difference(FRAME, FRAME["n"], "n"), "two frames, or two columns"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, complaint):
    with pytest.raises(labsim.BadInput, match=complaint):
        call()


def test_it_is_loaded_only_when_it_is_used():
    code = "import sys, labsim.cli; assert 'polars' not in sys.modules; labsim.stats.rate([True])"
    subprocess.run([sys.executable, "-c", code], check=True)
