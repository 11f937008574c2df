"""format_1/ is a run that labsim 0.1.0 wrote. Never write it again: every version must open it.

Its command is in its manifest. The policy `Dice` came from a file, which is gone on purpose.
"""

import json
import shutil
import warnings
from pathlib import Path

import polars as pl
import pytest

import labsim
from labsim.stats.intervals import wilson
from tests.runs.support import contents

FOLDER = Path(__file__).parent / "format_1"
ROWS = {"games": 24, "turns": 129, "plays": 1670, "answers": 12}
WINS_OF_SIX = {
    "lets-roll/basic/heuristic-vs-flowchart": 5,
    "lets-roll/basic/Dice-vs-flowchart": 0,
    "lets-roll/two-player/heuristic-vs-random": 6,
    "lets-roll/two-player/Dice-vs-random": 3,
}


@pytest.fixture
def run():
    before = contents(FOLDER)
    with warnings.catch_warnings(action="error"):
        opened = labsim.open_run(FOLDER)
    yield opened
    assert contents(FOLDER) == before


def test_it_opens_whole(run):
    assert (run.manifest["format"], run.seed, run.complete, run.faults) == (1, 1, True, [])
    for table, rows in ROWS.items():
        stored = pl.read_parquet(FOLDER / table)
        assert stored.height == rows
        assert run.table(table).select(stored.columns).collect().equals(stored)
    assert len(run.to_pandas("plays")) == ROWS["plays"]


def test_it_summarises(run):
    rows = labsim.summary(FOLDER).select("matchup", "games", "us_wins", "ci_low", "ci_high").rows()
    assert rows == [
        (matchup, 6, wins, *map(pytest.approx, wilson(wins, 6)))
        for matchup, wins in WINS_OF_SIX.items()
    ]
    pooled = run.win_rates(by="us").select("us", "games", "us_wins").rows()
    assert pooled == [("heuristic", 12, 11), ("Dice", 12, 3)]


def test_its_boards_and_scenario_are_those_of_lets_roll(run):
    countries = run.countries.collect()
    assert countries.height == 38 * ROWS["turns"]
    start = countries.filter(turn=0, country="afghanistan").select("governance", "cells").unique()
    assert start.rows() == [("islamist", 4)]
    position = labsim.show(run.scenario(0))
    assert (position["prestige"], position["funding"]) == (7, 9)


def test_what_it_did_not_record_is_not_invented(run):
    added = run.countries.select("posture", "aid", "plots", "cadre", "besieged", "actives")
    assert set(added.collect().rows()) == {(None,) * 6}
    for table in ("rolls", "hands"):
        with pytest.raises(labsim.BadInput, match=r"0\.1\.0, kept none; play it into another"):
            run.table(table)


def test_a_run_with_the_old_columns_gets_no_new_shards(tmp_path):
    """Even if its rules were today's."""
    options = {"us": "random", "out": tmp_path, "jobs": 1, "progress": False}
    stored = labsim.simulate(games=2, **options).manifest
    del stored["board"]["markers"], stored["columns"]["rolls"], stored["columns"]["hands"]
    (tmp_path / "manifest.json").write_text(json.dumps(stored | {"format": 1, "labsim": "0.1.0"}))
    before = contents(tmp_path)
    with pytest.raises(labsim.BadInput, match="columns have changed"):
        labsim.simulate(games=4, **options)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("matchup", WINS_OF_SIX)
def test_a_game_replays_to_its_outcome_or_is_refused_with_the_reason(run, matchup):
    stored = run.table("games", matchup).collect().row(3, named=True)
    try:
        outcome = run.replay(3, matchup).outcome.winner
    except labsim.ReplayError as error:
        outcome = str(error)
    assert outcome == stored["winner"] or any(
        cause in outcome for cause in ("have changed since labsim 0.1.0", "has been edited since")
    )


def test_a_report_does_not_need_games_that_still_replay(tmp_path):
    """Another seed stands for whatever change to the rules is still to come."""
    folder = shutil.copytree(FOLDER, tmp_path / "run")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"seed": 2, "signature": "older"}))
    with pytest.raises(labsim.ReplayError, match="have changed since"):
        labsim.replay(folder, 0)
    assert "Dice" in labsim.report(folder, tmp_path / "report", jobs=1).read_text("utf-8")
