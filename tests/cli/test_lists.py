"""An option that takes a list never falls back on its default, nor drops a minus sign."""

import pytest

import labsim
from labsim.experiments.common.value_lists import keyed_values
from tests.cli.support import cli

FEW = {"games": 1, "jobs": 1}


@pytest.fixture(scope="module")
def run():
    return labsim.simulate(**FEW)


@pytest.mark.parametrize(
    "empty", [[], (), "", " , ", [""], iter([])], ids=lambda e: type(e).__name__
)
def test_no_scenario_is_not_the_default_one(empty):
    with pytest.raises(labsim.BadInput, match="scenarios: the list is empty"):
        labsim.simulate(empty, **FEW)


@pytest.mark.parametrize("empty", [[], {}, "", ","])
@pytest.mark.parametrize(
    ("function", "option"),
    [
        *(("simulate", option) for option in ("us", "jihadist", "difficulty", "decks", "variants")),
        *((function, "us") for function in ("balance", "tournament", "train", "advise", "cards")),
        ("compare", "vs"),
        ("sweep", "vary"),
        ("cards", "card"),
        ("rebalance", "lever"),
        ("sensitivity", "case"),
        ("sensitivity", "rival"),
    ],
)
def test_an_empty_list_is_refused_by_name(function, option, empty):
    scenario = "tw-historical" if function == "sensitivity" else "lets-roll"
    with pytest.raises(labsim.BadInput, match=f"{option}: (the list is empty|must be a list)"):
        getattr(labsim, function)(scenario, **{option: empty}, **FEW)


@pytest.mark.parametrize(("value", "cause"), [("", "empty"), (",", "empty"), ("-{}", "sign")])
@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("run --difficulty", "basic"),
        ("run --decks", "2"),
        ("run --us", "random"),
        ("run --set", "prestige=5"),
        ("tournament --jihadist", "random"),
        ("compare --vs", "prestige=5"),
        ("sweep --vary", "prestige=4..5"),
        ("cards --card", "nato"),
        ("rebalance --lever", "troops"),
        ("sensitivity tw-historical --rival", "tw-historical/random"),
        ("sensitivity tw-historical --case", "combat-table"),
    ],
)
def test_the_command_line_refuses_nothing_and_a_minus(line, name, value, cause):
    assert cause in cli(f"{line}={value.format(name)} --games 1 --jobs 1", status=2).stderr


@pytest.mark.parametrize(
    "line",
    [
        "rebalance --lever default,-troops",
        "sweep --vary difficulty=potent,-basic",
        "run --set discard=quagmire,-nato",
    ],
)
def test_a_minus_is_refused_anywhere_in_a_list(line):
    assert "has a sign in front" in cli(f"{line} --games 1 --jobs 1", status=2).stderr


@pytest.mark.parametrize(
    "line",
    [
        "compare --vs difficulty=-basic",
        "compare --vs us=-random",
        "compare --vs countries.iraq.alignment=-ally",
        "compare --vs arsenal=-false",
        "run --set us_posture=-soft",
        "run --set rulings.M7=!uniform",
        "run tw-historical --set strategy=-withdrawal",
        "run tw-historical --set sensitivity=-combat-table-high",
        "run --log=-turns",
        "train --out us.toml --side=-us",
    ],
)
def test_a_minus_is_refused_before_a_single_name(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "has a sign in front" in cli(f"{line} --games 1 --jobs 1", status=2).stderr


def test_a_minus_is_refused_before_a_scenario_that_is_extended():
    with pytest.raises(labsim.BadInput, match="has a sign in front"):
        labsim.show({"extends": "-anaconda"})


def test_free_text_keeps_its_minus():
    assert labsim.show("lets-roll", set={"name": "-odd"})["name"] == "-odd"


def test_negative_values_and_files_may_have_a_minus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-odd.toml").write_text('extends = "lets-roll"')
    assert labsim.simulate("-odd.toml", **FEW).complete
    assert keyed_values("shift=-1,-2") == {"shift": [-1, -2]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("us = {}", "empty"),
        ('difficulty = ""', "empty"),
        ('difficulty = ["all", "-basic"]', "sign"),
        ("[cards]\ncard = []", "empty"),
        ("[rebalance]\nlever = []", "empty"),
        ('[rebalance]\nlever = ["-troops"]', "sign"),
    ],
)
def test_a_study_file_is_held_to_the_same(text, cause, tmp_path):
    (tmp_path / "study.toml").write_text(f'scenarios = ["lets-roll"]\n{text}')
    assert cause in cli(f"check {tmp_path}/study.toml", status=2).stderr


def test_lists_of_columns_and_matchups_too(run):
    for ask in (
        lambda: run.win_rates(","),
        lambda: run.win_rates("-us"),
        lambda: run.to_pandas(columns=[]),
        lambda: run.tracks_by_turn(columns=[]),
        lambda: labsim.charts.outcomes(run, []),
    ):
        with pytest.raises(labsim.BadInput, match=r"empty|sign"):
            ask()
