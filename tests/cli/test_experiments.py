import csv
import io
import json
import re
import sys
from pathlib import Path

import pytest
import tomlkit

import labsim
from labsim.experiments.common.play import check_request
from labsim.runs.arguments import request
from labsim.runs.plan.study_file import shipped_studies
from tests.cli.support import cli, rows
from tests.experiments.support import CLOSE
from tests.runs.support import DICE

SMALL = "close.toml --us random --jihadist random --games 10 --jobs 1"
RATE = {"us_win_rate", "ci_low", "ci_high"}
HEAD = 'scenarios = "../close.toml"\nus = "random"\njihadist = "random"\ngames = 10\n'
EXPERIMENTS = [
    (
        "compare --vs countries.jordan.sleepers=6 --vs funding=1",
        "[compare]\nvs = { countries.jordan.sleepers = 6, funding = 1 }",
        {"a_win_rate", "b_win_rate", "difference", "ci_low", "ci_high", "games"},
        "US wins only in ",
    ),
    (
        "sweep --vary funding=1..2",
        '[Sweep]\nVary.funding = "1..2"',
        {"funding", "matchup", "games", "us_wins", *RATE},
        "funding  games",
    ),
    (
        "cards --card 1 --card predator --fdr 10%",
        '[cards]\ncard = [1, "Predator"]\nfdr = 0.1',
        {"card", "effect", "ci_low", "ci_high", "significant"},
        "false discovery rate of 10%",
    ),
    (
        "rebalance --target 0.2 --lever countries.jordan.sleepers=6 --top 1",
        '[rebalance]\ntarget = "20%"\nlevers.countries.jordan.sleepers = [6]\ntop = 1',
        {"changes", *RATE},
        "as it stands",
    ),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("close.toml").write_text(tomlkit.dumps(CLOSE))
    Path("studies").mkdir()


def study(text):
    Path("studies/it.toml").write_text(text)
    return "studies/it.toml"


@pytest.mark.parametrize(("line", "table", "keys", "words"), EXPERIMENTS)
def test_a_command_and_its_study_file_agree(line, table, keys, words):
    kind, file = line.split()[0], study(HEAD + table)
    found = rows(f"{line} {SMALL}")
    assert keys <= found[0].keys()
    assert f"a valid {kind} study" in cli(f"check {file}").stdout
    assert rows(f"run {file} --jobs 1 --out r") == found == labsim.open_run("r").experiment.rows
    shown = cli(f"{kind} {file} --out r").stdout
    assert words in shown
    assert "“random” as the US, against “random” as the Jihadist" in shown
    printed = list(csv.DictReader(io.StringIO(cli(f"{kind} {file} --out r --csv").stdout)))
    assert [float(row["ci_low"]) for row in printed] == [row["ci_low"] for row in found]


def test_a_run_records_a_command_that_resumes_it():
    first = rows(f"sweep {SMALL} --vary funding=1..2 --out r")
    command = labsim.open_run("r").manifest["command"].removeprefix("labsim ")
    assert rows(f"{command} --out r") == first


def test_the_replay_hint_works():
    printed = cli(f"compare {SMALL} --vs countries.jordan.sleepers=6 --out r")
    hints = re.findall(r"labsim (replay .*)", printed.stdout)
    assert {"The US wins" in cli(hint).stdout for hint in hints} == {True, False}


def test_options_come_before_the_files_and_paths_start_where_they_are_written():
    Path("studies/near.py").write_text(DICE)
    Path("far.py").write_text(DICE.replace("Dice", "Far"))
    file = study(HEAD + '[compare]\nvs.us = "near.py"')
    assert rows(f"compare {file} --jobs 1")[0]["changes"] == {"us": "Dice"}
    (row,) = rows(f"compare {file} --jobs 1 --vs us=far.py --precision 0.25")
    assert (row["changes"], row["games"]) == ({"us": "Far"}, 50)


def test_precision_in_a_file_gives_way_to_games_and_replaces_the_default_of_balance():
    file = study(HEAD.replace("games = 10", "precision = 0.2"))
    assert rows(f"run {file} --jobs 1 --games 3")[0]["games"] == 3
    assert rows(f"balance {file} --jobs 1 --log games --out b")[0]["games"] == 50


def test_the_warning_of_other_rules_stays_out_of_the_json():
    result = cli(f"compare {SMALL} --vs jihadist=flowchart --json")
    assert "Warning: A plays under the two-player rules" in result.stderr
    assert json.loads(result.stdout)[0]["same_rules"] is False


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare", "vs: is missing"),
        ("compare --vs prestige", "write KEY=VALUE"),
        ("compare --vs prestig=5", "did you mean prestige"),
        ("compare --vs prestige=5 --vs prestige=6", "set twice"),
        ("compare --vs us=heuristik", "did you mean heuristic"),
        ("compare --vs cards.quagmire.cells=2", "no setting of quagmire"),
        ("compare --vs countries.iraq.troops=14", "the box holds 15"),
        ("compare --vs prestige=5 --games 9 --precision 0.1", "one of the two"),
        ("sweep", "vary: is missing"),
        ("sweep --vary prestige", "KEY=4..9"),
        ("sweep --vary prestige=", "has no values"),
        ("sweep --vary prestige=4..", "not a range"),
        ("sweep --vary prestige=11..13", "from 1 to 12, not 13"),
        ("sweep --vary prestige=1..999999999", "10,000 values"),
        ("sweep --vary prestige=1..2 --vary Prestige=3", "given twice"),
        ("sweep --vary turn=1..999 --vary prestige=1..12", "the limit is 10,000"),
        ("sweep --vary prestige=1 --chart close.toml", "must end in .png"),
        ("sweep --vary prestige=1 --chart close.toml/a.png", "cannot write the chart to"),
        ("cards --card quagmier", "did you mean quagmire"),
        ("cards call-me-al --card axis-of-evil", "out of the game"),
        ("cards --fdr 5", "did you mean 0.05"),
        ("rebalance --target 50", "did you mean 0.5 or 50%"),
        ("rebalance --lever prestig", "did you mean prestige"),
        ("rebalance --lever us=random", "a lever is a scenario key"),
        ("rebalance --lever prestige=7", "can change nothing"),
        ("rebalance --lever funding=9..10", "from 1 to 9, not 10"),
        ("sweep even-bid --vary prestige=1", "holds a [rebalance] experiment"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(line, message):
    assert message in cli(f"{line} --out r", 2).stderr
    assert not Path("r").exists()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("[compare]", "vs: is missing"),
        ("[compare]\nprestige = 5", "compare.prestige: unknown option of compare"),
        ("[compare]\nvs = 5", "compare.vs: '5' is not a setting"),
        ("[sweep]\nvary.funding = [0]", "sweep.vary: funding: must be"),
        ("[cards.quagmire]\nops = 2", "[set.cards"),
        ("[cards]\n[rebalance]", "holds one experiment"),
        ("[rebalance]\ntarget = true", "rebalance.target: must be"),
    ],
)
def test_a_faulty_experiment_names_its_file_and_key(table, message):
    said = cli(f"check {study(HEAD + table)}", 2).stderr
    assert "it.toml: " in said
    assert message in said


def test_the_shipped_study_switches_every_ruling():
    assert sorted(shipped_studies()) == sorted(row["id"] for row in rows("list studies"))
    found = check_request(request("doubtful-rulings")).settings["vs"]
    rulings = {row["key"] for row in rows("list rules") if row["key"].startswith("rulings.")}
    assert {key for changes in found for key in changes} == rulings


def test_the_shipped_bid_is_a_handicap_between_two_players():
    found = rows("run even-bid --games 1 --jobs 1 --us random --out r")
    run = labsim.open_run("r")
    assert {row["base"] for row in found} == {"lets-roll/two-player/random-vs-heuristic"}
    assert run.scenario(1)["handicap"]["count"] > 0


def test_the_manuals_study_files_and_commands_are_sound():
    manual = (Path(__file__).parents[2] / "docs/reference/experiments.md").read_text("utf-8")
    for text in re.findall(r"(?s)```toml\n(.*?)```", manual):
        assert "valid" in labsim.check(study(text))
    lines = re.findall(r"(?m)^labsim ((?:compare|sweep) .*)$", manual)
    assert lines
    for line in lines:
        assert cli(f"{line} --games 1 --jobs 1").stdout
