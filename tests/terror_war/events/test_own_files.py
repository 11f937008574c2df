"""A designer's events from the file to the results: loading, `check`, `show` and `cards`."""

import re
import tomllib

import pytest

import labsim
from labsim.games.terror_war.data.components import SHIPPED, components
from labsim.games.terror_war.data.event_scripts import scripts
from labsim.games.terror_war.scenario_files.event_words import WORDS
from tests.loading import ROOT
from tests.terror_war.events.own import CELL
from tests.terror_war.files.loading import load, refusal
from tests.terror_war.files.test_published import VALIDATOR
from tests.terror_war.games import OCCUPATION, TERROR_WAR, built_in, tables

MANUAL = (ROOT / "docs/reference/terror-war/events.md").read_text("utf-8")
EXAMPLE = tomllib.loads(re.findall(r"(?s)```toml\n(.*?)```", MANUAL)[0])
ALWAYS = {f"event_tables.{name}.grid": [["mine"] * 6] * 6 for name in SHIPPED["event_tables"]}


def test_the_manual_has_every_word_and_its_example_loads():
    words = [*WORDS.conditions, *WORDS.country_conditions, *WORDS.effects, *WORDS.country_effects]
    assert [word for word in words if f"`{word}`" not in MANUAL] == []
    scenario = load(source=EXAMPLE)
    VALIDATOR.validate(EXAMPLE)
    VALIDATOR.validate(scenario)
    assert load(source=scenario) == scenario
    assert TERROR_WAR.remarks(scenario) == ()
    assert not VALIDATOR.is_valid({"events": {"mine": {"effects": [{"eep": 1}]}}})


@pytest.mark.parametrize("number", [0, 7])
def test_cells_lie_over_the_grid_of_any_reconstruction(number):
    grids = components(load({"reconstruction_number": number}, EXAMPLE))["event_tables"]
    assert grids["middle"]["grid"][4][5] == grids["middle"]["grid"][5][0] == "oil_shock"
    assert "oil_shock" not in str(grids["late"])


def test_one_error_has_every_mistake_with_its_key_and_the_nearest_word():
    mine = {
        "requires": {"stret": 4, "event": "gulf-wa", "countries": {"irak": {"hostile": True}}},
        "effects": [{"oil_down": 1}, {"choose": {"status": "hostil"}}, {"eep": 1}],
        "lasting": {},
    }
    keys = {"events": {"mine": mine, "gulf_wr": {"street": 1}}, "occurred": ["mina"]}
    message = refusal({**keys, "event_tables.early.cells": {"7-1": "mine", "11": "mien"}})
    for key, hint in {
        "events.mine.requires.stret": "street",
        "events.mine.requires.event": "gulf-war",
        "events.mine.requires.countries.irak": "iraq",
        "events.mine.effects.1.oil_down": "put choose, each or country before it",
        "events.mine.effects.2.choose.status": "hostile",
        "events.mine.effects.3.eep": "ep",
        "events.mine.lasting": "extra_ep",
        "events.gulf_wr": "gulf_war",
        "event_tables.early.cells.7-1": "1-1 to 6-6",
        "event_tables.early.cells.1-1": "mine",
        "occurred": "mine",
    }.items():
        assert re.search(rf": {re.escape(key)}: .*{hint}", message), key


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({f"events.new_{n}.name": "New" for n in range(31)}, "may add 30 events, not 31"),
        ({"events.none.name": "New"}, "cannot be an event's id"),
        ({"events.gulf_war.requires": "a war"}, "must be conditions"),
        ({"strategies.2.ignores": ["mine"]}, "unknown event 'mine'"),
        ({"printed.event_tables.late.grid": [["mine"] * 6] * 6}, "unknown event 'mine'"),
    ],
)
def test_refusals(keys, words):
    assert words in refusal(keys)


def test_a_copy_of_the_components_description_is_still_no_condition():
    prose = SHIPPED["events"]["broken_force"]["requires"]
    assert scripts(components(load({"events.broken_force.requires": prose}))) == scripts(SHIPPED)


@pytest.mark.parametrize(
    ("keys", "remark"),
    [
        ({"requires": {"year": ">= 2008"}}, "requires.year never holds"),
        ({"requires": {"street": "> 10"}}, "requires.street never holds"),
        ({"requires": {"event": "mine"}}, "requires.event never holds"),
        ({"requires": {"countries.egypt.hostile": True}}, "requires.countries never holds"),
        ({"effects": [{"choose": {"oil": True, "base": True}}, {"ep": 1}]}, "first choose"),
        ({"effects": []}, "has no effect"),
        ({"effects": [{"ep": 0}, {"country": "iraq"}, {"base": False}]}, "has no effect"),
        ({"effects": [{"if": {"ep": 9}, "then": [{"ep": 1}]}]}, "has no effect"),
        ({"effects": [], "street": 1}, None),
        ({"effects": [{"if": {"event": "mine"}, "then": [{"wmd": False}]}]}, None),
        ({"requires": {"any_of": [{"street": 11}, {"year": 2007}]}}, None),
    ],
)
def test_check_points_out_an_event_that_cannot_matter(keys, remark):
    found = TERROR_WAR.remarks(load({"events.mine": {"effects": [{"ep": 1}], **keys}, **CELL}))
    assert [remark in text for text in found] == [True] if remark else found == ()


def test_check_points_out_events_on_no_table():
    unplaced = {"extends": "tw-historical", "events": {"mine": {"effects": [{"ep": 1}]}}}
    assert "events.mine: is on no table" in labsim.check(unplaced)
    ousted = {f"event_tables.{name}.cells.1-1": "gulf-war" for name in SHIPPED["event_tables"]}
    (remark,) = TERROR_WAR.remarks(load(ousted))
    assert remark.startswith("events.lose_basing: is on no table")


def test_an_event_reads_in_words():
    assert labsim.show(EXAMPLE, card="Oil Shock").text.splitlines()[1:] == [
        "Pick at random one such country.",
        "Stop the oil for 2 turns in that country.",
        "Roll a die:",
        "  On 1 to 2: US EP -2.",
        "  On 6: Start a civil war in that country.",
        "If it takes effect, Arab Street +1.",
    ]
    boom = labsim.show("tw-historical", card="economic-boom", set={"economy.boom_ep": 5})
    assert boom.text.startswith("US EP +5.")
    assert "rolls.wmd_attack: 3 to 4" in labsim.show("tw-historical", card="wmd-attack").text


def test_the_keys_of_every_printed_event_make_it_again():
    faces = TERROR_WAR.faces(load())
    copied = load({face.table: dict(face.keys) for face in faces})
    assert scripts(components(copied)) == scripts(SHIPPED)
    assert TERROR_WAR.remarks(copied) == ()
    assert sum("effects" in face.keys for face in faces) == 10


def test_a_new_event_is_in_tables_replays_and_saved_positions():
    keys = {"events.mine": {"name": "Levy", "effects": [{"extra_ep": 1}], "once": True}, **ALWAYS}
    turns = tables(OCCUPATION, built_in("random"), 1, **keys)["turns"]
    logged = turns.select("event_1", "event_1_result").rows()
    assert logged[:3] == [("none", "none"), ("mine", "applied"), ("mine", "void")]
    account = labsim.play(OCCUPATION, us="random", set=keys)
    assert "Levy" in str(account)
    saved = load(source=dict(account.position(20)))
    assert (saved["extra_ep"], saved["occurred"]) == (1, ["mine"])


LATE = {
    "extends": "tw-small-axis",
    "year": 2020,
    "step": "random-events",
    "strategy": "global-posture",
    "bin_laden": "dead",
    "from_set_up": False,
    "events": {"mine": {"effects": [{"country": "syria"}, {"hostile": True}]}},
    "event_tables": {"late": {"grid": [["mine", "afghan_corruption", "wmd_attack"] * 2] * 6}},
    "event_draw": {"second_roll": "never"},
}
"""The US wins at the end of this turn, unless `mine` comes."""


def test_cards_ranks_events_by_their_worth():
    table = labsim.cards(LATE, games=60, jobs=1)
    mine, *others = table.to_dicts()
    assert (mine["card"], mine["significant"], mine["win_rate_without"]) == ("mine", True, 1)
    assert mine["effect"] == pytest.approx(-mine["triggered"])
    assert mine["triggered"] == mine["drawn"] == pytest.approx(1 / 3, abs=0.15)
    assert {row["card"]: (row["effect"], row["triggered"] > 0) for row in others} == {
        "afghan-corruption": (0, True),
        "wmd-attack": (0, False),
    }
    assert table["drawn"].sum() == pytest.approx(1)
    assert table["reconstruction"].all()


def test_skipping_games_that_never_rolled_an_event_changes_no_figure(tmp_path):
    asked = {"card": ["economic-boom", "far-east-war"], "games": 8, "jobs": 1}
    kept = labsim.cards("tw-total-war", out=tmp_path / "run", **asked)
    assert labsim.cards("tw-total-war", **asked).equals(kept)
    page = labsim.report(tmp_path / "run", tmp_path / "report", jobs=1).read_text("utf-8")
    assert "What the events are worth" in page
    assert "This describes a reconstruction" in page
