from types import SimpleNamespace

import numpy as np
import pytest

import labsim
from labsim.analysis.precision import first_look, play_rows
from labsim.runs.store.writer import Store
from labsim.stats.intervals import wilson
from labsim.stats.paired import Pairs
from tests.experiments.support import CLOSE, WON
from tests.runs.support import assert_same_tables
from tests.sizes import size

TRIALS = size(1000, 10_000)


def stopped_intervals(precision, chances, interval):
    """The last interval of many runs whose games fall into some classes with known chances."""
    rng, counts, last = np.random.default_rng(1), np.zeros((TRIALS, len(chances)), int), {}

    def look(trial, games):
        counts[trial] += rng.multinomial(games - counts[trial].sum(), chances)
        last[trial] = interval(games, *counts[trial].tolist())
        return last[trial]

    study = SimpleNamespace(precision=precision, games=first_look(precision))
    play_rows(SimpleNamespace(study=study), TRIALS, lambda games: None, look)
    lows, highs = np.array(list(last.values())).T
    assert ((highs - lows) / 2 <= precision).all()
    return lows, highs


@pytest.mark.parametrize("precision", [0.01, 0.03])
@pytest.mark.parametrize("rate", [0.02, 0.06, 0.2, 0.5, 0.9])
def test_a_win_rate_is_covered_after_stopping(rate, precision):
    low, high = stopped_intervals(precision, [rate, 1 - rate], lambda n, wins, _: wilson(wins, n))
    assert 0.93 <= ((low <= rate) & (rate <= high)).mean() <= 0.98


@pytest.mark.parametrize(
    ("a", "b", "precision"),
    [(0.2, 0.2, 0.02), (0.25, 0.1, 0.05), (0.01, 0.03, 0.01), (0, 0.05, 0.02)],
)
def test_a_difference_is_covered_after_stopping(a, b, precision):
    low, high = stopped_intervals(
        precision,
        [a, b, 1 - a - b],
        lambda n, only_a, only_b, _: Pairs(n, only_a, only_b).interval(),
    )
    assert 0.93 <= ((low <= b - a) & (b - a <= high)).mean() <= 0.98


def play(out, **options):
    options = {"precision": 0.09, "jobs": 1, "log": "games", "progress": False, **options}
    return labsim.simulate([CLOSE, WON], us="random", jihadist="random", out=out, **options)


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    return play(tmp_path_factory.mktemp("undisturbed"))


def test_each_matchup_stops_for_itself(undisturbed):
    close, won = undisturbed.win_rates().to_dicts()
    assert won["us_wins"] == won["games"] == first_look(0.09) < close["games"]
    assert 0.07 < (close["ci_high"] - close["ci_low"]) / 2 <= 0.09
    assert labsim.open_run(undisturbed.path).complete


def test_more_jobs_stop_at_the_same_game(undisturbed, tmp_path):
    assert_same_tables(play(tmp_path, jobs=2), undisturbed)


@pytest.mark.parametrize("shards", [1, 2])
def test_an_interrupted_run_ends_as_an_undisturbed_one(undisturbed, tmp_path, monkeypatch, shards):
    def keep(store, shard, keep=Store.keep):
        if len(store.shards) == shards:
            raise KeyboardInterrupt
        keep(store, shard)

    with monkeypatch.context() as patch:
        patch.setattr(Store, "keep", keep)
        with pytest.raises(KeyboardInterrupt):
            play(tmp_path)
    with pytest.warns(labsim.PartialRun):
        labsim.open_run(tmp_path)
    assert_same_tables(play(tmp_path), undisturbed)


def test_a_run_keeps_the_games_that_it_has(tmp_path):
    assert play(tmp_path, precision=None, games=60).matchups["games"].to_list() == [60, 60]
    assert play(tmp_path, precision=0.2).matchups["games"].to_list() == [60, 60]
    close, won = play(tmp_path, precision=0.1).matchups["games"]
    assert close > won == 60


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 10}, "give one of the two"),
        ({"precision": 0}, "from 0.0001 to 0.25"),
        ({"precision": 2}, "did you mean 0.02 or 2%"),
        ({"precision": float("nan")}, "precision: must be a number"),
    ],
)
def test_refusals(tmp_path, options, message):
    with pytest.raises(labsim.BadInput, match=message):
        play(tmp_path / "run", **options)
    assert not (tmp_path / "run").exists()
