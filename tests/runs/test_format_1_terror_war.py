"""format_1_terror_war/ is a run that labsim 0.1.0 wrote. Every version must open it as it is."""

import warnings
from pathlib import Path

import polars as pl

import labsim
from tests.runs.support import contents

FOLDER = Path(__file__).parent / "format_1_terror_war"


def test_it_opens_whole_and_is_left_unchanged(tmp_path):
    before = contents(FOLDER)
    with warnings.catch_warnings(action="error"):
        run = labsim.open_run(FOLDER)
    for table, rows in {"games": 6, "turns": 46}.items():
        stored = pl.read_parquet(FOLDER / table)
        assert stored.height == rows
        assert run.table(table).select(stored.columns).collect().equals(stored)
    assert run.win_rates().select("games", "us_wins", "draws").rows() == [(6, 2, 0)]
    assert run.countries.collect().height == 14 * 46
    assert labsim.show(run.scenario(0))["strategy"] == "total-war"
    assert "reconstruction" in labsim.report(FOLDER, tmp_path, jobs=1).read_text("utf-8")
    assert contents(FOLDER) == before
