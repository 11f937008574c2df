"""format_1_kinds.tar.xz holds a run of each kind that labsim 0.1.0 wrote. Never write it again."""

import json
import shutil
import warnings
from pathlib import Path

import polars as pl
import pytest

import labsim
from labsim.analysis.summaries import RunSummary
from labsim.experiments.common.contents import contents_of
from labsim.experiments.tournament.tables import tables_of
from labsim.reporting.reproduction import _command
from labsim.reporting.reproduction_script import Script
from tests.runs.support import contents

KINDS = {
    "plain": None,
    "compare": "compare",
    "sweep": "sweep",
    "cards": "cards",
    "rebalance": "rebalance",
    "tournament": "tournament",
    "terror-war-tournament": "tournament",
    "terror-war-sensitivity": "sensitivity",
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format_1")
    shutil.unpack_archive(Path(__file__).with_name("format_1_kinds.tar.xz"), folder, filter="data")
    return folder


@pytest.mark.parametrize("name", KINDS)
def test_it_opens_whole_and_is_reported(stored, name, tmp_path):
    before = contents(stored / name)
    with warnings.catch_warnings(action="error"):
        run = labsim.open_run(stored / name)
    games = pl.read_parquet(stored / name / "games")
    assert run.complete
    assert run.games.collect().equals(games)
    wins = games.group_by("matchup", maintain_order=True).agg(pl.col("us_won").sum())
    assert run.win_rates().select("matchup", "us_wins").rows() == wins.rows()
    assert all(labsim.show(run.scenario(index)) for index in range(len(wins)))
    if kept := json.loads((stored / name / "manifest.json").read_bytes())["experiment"]:
        assert (run.experiment.kind, run.experiment.rows) == (KINDS[name], kept["rows"])
    page = labsim.report(run, tmp_path, jobs=1).read_text("utf-8")
    assert "no answer" not in page
    assert "labsim 0.1.0" in page
    assert contents(stored / name) == before


@pytest.mark.parametrize("name", ["plain", "compare", "sweep", "cards", "rebalance"])
def test_a_run_of_that_days_default_player_is_reproduced_with_it(stored, name):
    contents = contents_of(RunSummary(labsim.open_run(stored / name)))
    assert "--us" not in contents.summary.run.manifest["command"]
    assert _command(contents.summary.run) is None
    assert "us='heuristic'" in Script(contents).text


def test_a_tournament_keeps_its_command_and_its_scale(stored):
    run = labsim.open_run(stored / "tournament")
    assert _command(run) == run.manifest["command"]
    ratings = tables_of(run).ratings.filter(side="jihadist", policy="heuristic")
    assert ratings["rating"].to_list() == [1500]


def test_games_of_the_mended_rules_do_not_join_it(stored):
    before = contents(stored / "plain")
    with pytest.raises(labsim.BadInput, match="rules or built-in policies have changed"):
        labsim.simulate("anaconda", difficulty=["basic", "potent"], games=9, out=stored / "plain")
    assert contents(stored / "plain").items() >= before.items()


def test_a_shard_that_overlaps_its_own_is_not_counted(stored, tmp_path):
    """Its shards have no keys."""
    folder = shutil.copytree(stored / "plain", tmp_path / "run")
    for table in ("games", "turns"):
        for shard in (stored / "sweep" / table).glob("00000-*"):
            shutil.copy(shard, folder / table)
    with pytest.warns(UserWarning, match="another run"), pytest.warns(labsim.PartialRun):
        run = labsim.open_run(folder)
    assert run.win_rates().select("scenario", "difficulty").rows() == [("anaconda", "potent")]
