"""Every command or script that labsim prints makes what it says."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import labsim
from labsim.analysis.summaries import RunSummary
from labsim.experiments.common.contents import contents_of
from labsim.reporting.html import PageFolder
from labsim.reporting.reproduction import reproduction
from labsim.runs.plan.changes import changes_of, setting_words
from labsim.runs.progress import printable
from tests.cli.support import cli

FEW = {"games": 2, "jobs": 1, "log": "games"}
TRAPS = [
    "true",
    "12",
    "1e3",
    "null",
    "none",
    "[1]",
    '"a"',
    "'",
    "a,b",
    "-x",
    " a",
    "a # b",
    "",
    "{}",
]
TEXTS = st.text(max_size=8) | st.sampled_from([*TRAPS, "NaN", "inf", "2020-01-01", "a\nb"])
SINGLE = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | TEXTS
VALUES = st.recursive(
    SINGLE.filter(lambda value: value not in (np.inf, -np.inf)),
    lambda inner: st.lists(inner | st.dictionaries(TEXTS, inner, max_size=3), max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(VALUES)
@example({})
def test_any_setting_reads_back_through_a_page_and_a_shell(value):
    words = shlex.split(printable(shlex.join(setting_words({"key": value}))))
    assert repr(changes_of(words[1:])) == repr({"key": value})


def test_plain_settings_stay_plain():
    changes = {"a": {"b": np.int64(-2)}, "c": "soft", "d": [1, "x"], "e": Path("p.toml")}
    assert setting_words(changes)[1::2] == ["a.b=-2", "c=soft", 'd=[1,"x"]', "e=p.toml"]


def printed(run):
    return reproduction(contents_of(RunSummary(run)), PageFolder(Path("pages"))).blocks[1].text


def played(run):
    return [(each["scenario"], each["games"]) for each in run.manifest["matchups"]], run.seed


@pytest.mark.parametrize(
    ("function", "scenario", "options"),
    [
        ("simulate", "lets-roll", {"set": {"name": "true", "description": 'a "b" # c\nd'}}),
        ("simulate", "lets-roll", {"set": {"name": "-1.50", "discard": ("nato", 90)}, "seed": 1e3}),
        ("simulate", "tw-historical", {"set": {"iran_bomb": None}}),
        ("simulate", "-odd.toml", {"seed": "1,000"}),
        ("simulate", "tw-historical", {"variants": {"a": {"name": "true", "iran_bomb": True}}}),
        ("simulate", "lets-roll", {"set": {"discard": {41, 90}}}),
        ("cards", "lets-roll", {"card": "nato,quagmire"}),
        ("compare", "tw-historical", {"vs": {"iran_bomb": None}, "set": {"iran_bomb": True}}),
        ("sweep", "tw-historical", {"vary": {"iran_bomb": [True, False]}}),
        ("rebalance", "lets-roll", {"lever": {"prestige": [6]}, "top": 1}),
        (
            "sensitivity",
            None,
            {
                "case": "combat-table",
                "rival": {"x": ["tw-historical/random", "tw-total-war/random"]},
            },
        ),
        ("tournament", "tw-historical", {"us": {"mine": "random", "yours": "heuristic"}}),
    ],
)
def test_what_a_report_prints_plays_the_run_again(
    function, scenario, options, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("-odd.toml").write_text('extends = "lets-roll"')
    getattr(labsim, function)(scenario, out="run", **options, **FEW)
    text = printed(run := labsim.open_run("run"))
    if text.startswith("import"):
        exec(text.replace("out=", "jobs=1, out="), {})
    else:
        cli(f"{text.removeprefix('labsim ')} --jobs 1")
    again = labsim.open_run("new-run")
    assert again.games.collect()["plays"].to_list() == run.games.collect()["plays"].to_list()
    if not text.startswith("import"):
        assert played(again) == played(run)


def test_a_command_that_0_1_0_stored_wrongly_gives_way_to_a_script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    labsim.simulate(set={"name": "true"}, out="run", **FEW)
    path = Path("run/manifest.json")
    old = {"labsim": "0.1.0", "command": "labsim run --set name=true"}
    path.write_text(json.dumps(json.loads(path.read_text()) | old))
    assert printed(labsim.open_run("run")).startswith("import labsim")
