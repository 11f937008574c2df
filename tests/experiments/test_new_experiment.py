"""A new experiment is one new folder and one line in a list."""

import json
import os
import shutil
import typing
from pathlib import Path

import pytest

import labsim
from labsim._loader import ROOT
from labsim.experiments.cards.rows import CardEffect
from labsim.experiments.compare.rows import Comparison
from labsim.experiments.rebalance.rows import FoundChange
from labsim.experiments.sensitivity.rows import CaseEnd
from tests.runs.support import command


def test_it_gets_its_command_study_table_and_report(tmp_path):
    package = tmp_path / "labsim"
    shutil.copytree(ROOT, package, ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    shutil.copytree(Path(__file__).with_name("lengths"), package / "experiments" / "lengths")
    listing = package / "experiments" / "__init__.py"
    listing.write_text(listing.read_text().replace('"sweep",', '"sweep",\n    "lengths",'))
    (tmp_path / "study.toml").write_text('scenarios = "lets-roll"\n[lengths]\nturns = 3')

    def run(*words):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path), "LABSIM_INTERPRETED": "1"}
        done = command(*words, cwd=tmp_path, env=environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    small = "--us", "random", "--games", 6, "--jobs", 1
    games = labsim.simulate(us="random", games=6, jobs=1).games.collect()
    long = int((games["turns"] >= 3).sum())
    headline = f"{long} games last 3 turns or more."
    assert headline in run("lengths", "--turns", 3, *small)
    assert json.loads(run("run", "study.toml", *small, "--out", "run", "--json"))[0]["long"] == long
    run("report", "run", "--out", "pages", "--jobs", 1)
    page = (tmp_path / "pages" / "index.html").read_text("utf-8")
    assert all(text in page for text in (headline, "Study of lengths", "In each matchup"))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("row_type", "play", "scenario", "own"),
    [
        (
            Comparison,
            labsim.compare,
            "tw-historical",
            {"vs": "scenario=tw-small-axis", "explain": True},
        ),
        (CardEffect, labsim.cards, "lets-roll", {"card": "fata"}),
        (FoundChange, labsim.rebalance, "tw-historical", {"target": "rung-4=0.5", "lever": "ep"}),
        (CaseEnd, labsim.sensitivity, "tw-historical", {"case": "combat-table"}),
    ],
)
def test_a_plans_rows_have_the_keys_that_its_result_reads(row_type, play, scenario, own):
    rows = play(scenario, us="random", games=2, jobs=1, **own)
    assert typing.get_type_hints(row_type).keys() <= set(rows.columns)
