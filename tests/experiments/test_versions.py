"""One design against another, and which of their differences did it."""

import numpy as np
import pytest

import labsim
from labsim.analysis.summaries import RunSummary
from labsim.experiments.common.contents import contents_of
from labsim.experiments.compare.explanation import left_over
from labsim.games.scenarios import to_toml
from labsim.reporting.reproduction_script import Script
from tests.cli.support import rows as printed
from tests.experiments.support import CLOSE, QUICK

NEVER = {"countries.jordan.governance": "poor"}
"""With no Good country, the US loses the one turn."""
ALWAYS = {"rules.good_resources_to_win": 1}
LONDON = {"cards.london": {"like": "martyrdom-operation", "ops": 2}}


def explained(a, b, **options):
    rows = labsim.compare(a, vs={"scenario": b}, explain=True, **QUICK | {"games": 60} | options)
    return {row["change"]: row for row in rows.to_dicts()}


def test_another_scenario_plays_as_its_changes_would():
    (other,) = labsim.compare(CLOSE, vs={"scenario": CLOSE | NEVER}, games=60, **QUICK).to_dicts()
    (keys,) = labsim.compare(CLOSE, vs=NEVER, games=60, **QUICK).to_dicts()
    assert other["changes"] == NEVER
    assert other["was"] == {"countries.jordan.governance": "good"}
    assert other["ids_won_only_in_a"] == keys["ids_won_only_in_a"] != []


def test_each_difference_has_the_effect_that_it_would_have_alone():
    rows = explained(CLOSE, CLOSE | NEVER | LONDON | {"funding": 8})
    assert set(rows) == {None, "funding", "cards.london", "countries.jordan.governance"}
    whole = rows.pop(None)
    for row in rows.values():
        (alone,) = labsim.compare(CLOSE, vs=row["changes"], games=60, **QUICK).to_dicts()
        assert [row[key] for key in ("difference", "ci_low")] == [
            alone[key] for key in ("difference", "ci_low")
        ]
    parts = sum(row["difference"] for row in rows.values())
    assert whole["left_over"] == pytest.approx(whole["difference"] - parts)
    assert whole["explanation"].startswith("It comes mainly from countries.jordan.governance (")


def test_what_only_works_together_is_left_over():
    lost = CLOSE | NEVER | {"rules.final_resource_ratio": 2}
    whole, *parts = explained(
        lost, lost | ALWAYS | {"countries.jordan.governance": "good"}
    ).values()
    assert whole["b_win_rate"] == 1
    assert whole["left_over_low"] > 0
    assert whole["explanation"].endswith("the differences work on each other.")
    assert len(parts) == 2


def test_the_interval_of_what_is_left_over_holds_the_truth():
    rng, rates, covered = np.random.default_rng(0), [0.5, 0.75, 0.6, 0.55], 0
    for _ in range(400):
        a, b, *parts = (rng.random(200) < rate for rate in rates)
        row = left_over(a, b, parts)
        covered += row["left_over_low"] <= 0.25 - 0.1 - 0.05 <= row["left_over_high"]
    assert 370 <= covered <= 392


def test_set_and_difficulty_hold_for_both_and_an_idle_definition_plays_no_games(tmp_path):
    a = CLOSE | {"difficulties": {"grim": {"prestige": 3}, "mild": {"prestige": 9}}}
    b = a | {"funding": 4, "difficulties": {"grim": {"prestige": 2}, "mild": {"prestige": 8}}}
    rows = explained(a, b, jihadist=None, difficulty="grim", set="funding=6", games=5)
    assert list(rows) == [None, "difficulties.grim.prestige", "difficulties.mild.prestige"]
    assert rows["difficulties.mild.prestige"]["b"] == rows[None]["a"]
    assert rows["difficulties.grim.prestige"]["b"] != rows[None]["a"]


def test_terror_war_with_a_policy_among_the_differences():
    b = {"extends": "tw-historical", "options.income_delta": 1}
    rows = labsim.compare(
        "tw-historical", vs={"scenario": b, "us": "random"}, explain=True, games=5, jobs=1
    )
    assert rows["change"].to_list() == [None, "options.income_delta", "us"]
    assert rows["was"][0] == {"options.income_delta": 0, "us": "heuristic"}
    back = labsim.compare(b, vs="scenario=tw-historical", us="random", games=1, jobs=1)
    assert back["changes"][0] == {"options.income_delta": 0}


def test_a_study_file_finds_b_from_its_folder_and_the_command_repeats_it(tmp_path, monkeypatch):
    for version, keys in (("old", {}), ("new", NEVER | {"funding": 8})):
        (tmp_path / version).mkdir()
        (tmp_path / version / "design.toml").write_text(to_toml(labsim.show(CLOSE | keys)))
    (tmp_path / "old/study.toml").write_text(
        'scenarios = "design.toml"\n[compare]\nvs.scenario = "../new/design.toml"\nexplain = true'
    )
    monkeypatch.chdir(tmp_path)
    shared = "--us random --games 9 --jobs 1"
    written = printed(f"compare old/study.toml {shared}")
    typed = "compare old/design.toml --vs scenario=new/design.toml --explain"
    assert printed(f"{typed} {shared} --out run") == written
    assert [row["design"] for row in written] == ["design-2"] * 3
    assert typed in labsim.open_run("run").manifest["command"]


def test_the_reports_script_plays_both_designs_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    a = {"extends": "lets-roll", "name": "Let's Roll!", "difficulties.grim.funding": 3}
    b = {"extends": "anaconda", "difficulties.grim.prestige": 3}
    asked = {"difficulty": "grim", "us": "heuristic", "games": 12, "jobs": 1, "out": "run"}
    labsim.compare(a, vs={"scenario": b}, **asked)
    script = Script(contents_of(RunSummary(run := labsim.open_run("run"))))
    for name, text in script.files.items():
        (tmp_path / name).write_text(text)
    exec(script.text, {})
    for key in ("changes", "ids_won_only_in_a", "ids_won_only_in_b"):
        assert labsim.open_run("new-run").experiment.rows[0][key] == run.experiment.rows[0][key]


def test_a_new_country_is_one_difference_with_its_links_and_set_up():
    nigeria = {
        "map.nigeria": {"kind": "sunni", "resources": 2, "adjacent": ["sudan"]},
        "map.libya.adjacent_add": ["nigeria"],
        "countries.nigeria": {"governance": "poor", "sleepers": 1},
        "map.pakistan.resources": 3,
    }
    for a, b in ((CLOSE, CLOSE | nigeria), (CLOSE | nigeria, CLOSE)):
        names = sorted(filter(None, explained(a, b, games=2)), key=len)
        assert len(names) == 2
        assert names[0].startswith("map.pakistan")
        assert "map.nigeria" in names[1]


@pytest.mark.parametrize(
    ("b", "message"),
    [
        ("tw-historical", "but B is of Terror War"),
        ("even-bid", "is a study"),
        ("nowhere.toml", "nowhere.toml"),
        (
            {"extends": "lets-roll", "cards": {str(n): {"event": False} for n in range(1, 40)}},
            "explain: explains at most 20 differences",
        ),
    ],
)
def test_refusals(b, message):
    with pytest.raises(labsim.BadInput, match=message):
        explained("lets-roll", b)
