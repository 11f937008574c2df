import random

import pytest

import labsim
from labsim.core.game import Doubt, Reconstruction
from tests.cli.support import cli, rows
from tests.reporting.test_charts import assert_legible
from tests.reporting.test_report import text
from tests.third_game.ridge import Ridge

QUIET = {"jobs": 1, "progress": False}


def slip_and_days(number):
    luck = random.Random(number)
    return luck.choice([0, 1, 1, 3]), luck.choice([3, 4])


def reconstruction(self, scenario, number):
    slip, days = slip_and_days(number)
    doubts = (
        Doubt("rock", "Loose rock", "Nobody knows.", ("slip",), (slip,)),
        Doubt("light", "Daylight", "It may be summer.", ("days",), (days,)),
    )
    return None if scenario["printed"] else Reconstruction({"slip": slip, "days": days}, doubts)


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    monkeypatch.setattr(Ridge, "reconstruction", reconstruction, raising=False)


def test_the_range_the_doubts_and_the_best_are_as_the_dice_say():
    asked = {"us": ["heuristic", "timid"], "count": 100, "games": 1500, **QUIET}
    climber, timid = labsim.reconstructions("north-face", **asked).to_dicts()
    # Two steps up before a fall: at once on a slip of 3, and in four days if nobody slips.
    assert (climber["low"], climber["high"]) == pytest.approx((1 / 4, 8 / 9), abs=0.03)
    assert 16 / 27 - 0.03 < climber["median"] < 17 / 27 + 0.03
    rock, light = climber["doubts"]
    assert (rock["keys"], light["keys"]) == (["slip"], ["days"])
    assert rock["share"] > 0.85 > 0.1 > light["share"]
    # A sure draw is worth more only on the loosest rock.
    loose = sum(slip_and_days(number)[0] == 3 for number in range(1, 101)) / 100
    assert (timid["best"], timid["clearly_best"], climber["best"]) == pytest.approx(
        (loose, loose, 1 - loose)
    )
    assert (timid["high"], timid["doubts"]) == (0, [])


def test_a_study_file_is_kept_extended_and_reported(tmp_path):
    study, run = tmp_path / "study.toml", tmp_path / "run"
    study.write_text('scenarios = "ridge"\n[reconstructions]\ncount = 50\n')
    rows(f"run {study} --games 50 --jobs 1 --out {run}")
    extended = rows(f"run {study} --games 100 --jobs 1 --out {run}")
    assert extended == rows("reconstructions ridge --count 50 --games 100 --jobs 1")
    assert [(row["rival"], row["best"]) for row in extended] == [
        ("north-face", 0.5),
        ("south-face", 0.5),
    ]
    page = text(labsim.report(run, tmp_path / "report", jobs=1))
    assert "middle 90% of 50 plausible reconstructions" in page
    assert "giving these values" in page
    assert_legible(labsim.charts.ranges(run))
    assert_legible(labsim.charts.doubts(run, "north-face"))


def test_balance_leads_with_the_range_and_can_be_extended(tmp_path):
    for games in (20, 100):
        line = f"balance north-face --games {games} --log games --jobs 1 --out {tmp_path}"
        assert "in the middle 90% of" in cli(line).stdout.splitlines()[0]
    run, page = labsim.open_run(tmp_path), text(tmp_path / "index.html")
    (row,) = run.reconstructions.rows
    assert (row["reconstructions"], row["difficulty"]) == (20, "hard")
    assert set(run.games.collect()["variant"]) == {"base"}
    assert page.index("middle 90% of 20") < page.index("95% interval")
    assert all("middle 90% of 20" in text(each) for each in tmp_path.glob("*/*/index.html"))


def test_the_cases_are_told_after_the_range_unless_some_are_picked():
    line = "sensitivity north-face --games 20 --jobs 1"
    assert "in the middle 90% of 10 " in cli(line).stdout.splitlines()[0]
    assert "Middle 90%" not in cli(f"{line} --case daylight").stdout


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"scenario": "north-face", "set": {"printed": True}}, "nothing is assumed"),
        ({"scenario": "lets-roll"}, "does not apply to Labyrinth"),
        ({"scenario": "north-face", "count": 1}, "count"),
        ({"scenario": "ridge", "count": 9000}, "the limit is 10,000"),
    ],
)
def test_what_cannot_be_drawn_is_refused(asked, said):
    with pytest.raises(labsim.BadInput, match=said):
        labsim.reconstructions(**asked)


def test_a_range_from_few_games_is_called_rough():
    assert "points out" in cli("reconstructions north-face --count 10 --games 4 --jobs 1").stdout
