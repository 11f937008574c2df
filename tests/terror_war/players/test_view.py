from collections.abc import Mapping

import pytest

import labsim
from labsim.core.fast.random_streams import Stream
from labsim.games.scenarios import load_scenario
from labsim.games.terror_war.rules.board import IDS
from labsim.games.terror_war.rules.redeal import redeal
from labsim.games.terror_war.rules.state import State
from tests.sizes import size
from tests.terror_war.games import OCCUPATION, at_question, tables

HIDDEN = {
    "counters": {"aq-strong-1": "kandahar", "taliban-weak-1": "pakistan", "aq-weak-1": "pakistan"},
    "iran_bomb": True,
    "options.uncertain_bin_laden": True,
    "decoy": True,
}


def first_look(look, scenario="tw-historical", **keys):
    return at_question("purchase", lambda view, decision: look(view), scenario, **keys)


def test_the_view_shows_the_set_up():
    def look(view):
        assert (view.side, view.year, view.step) == ("us", 2001, "purchases")
        assert (view.strategy, view.conquests_owed) == ("axis-of-evil", 2)
        assert (view.ep, view.dos, view.street, view.al_qaeda_ep) == (5, 4, 4, 3)
        assert (view.al_qaeda_units, view.taliban_units, view.face_down) == (1, 1, {})
        assert (view.bin_laden, view.bin_laden_found, view.wmd) == ("tora-bora", False, False)
        assert view.counters["us-3rd-mech"] == "kuwait"
        assert [unit.nation for unit in view.units_at("Kabul")] == ["taliban"]
        assert view.components["limits"]["garrison"] == 4
        return view.battle

    assert first_look(look) is None


def test_a_country_has_the_files_keys_and_what_stands_in_it():
    countries = first_look(lambda view: dict(view.countries), OCCUPATION, year=2001)
    iraq, afghanistan = countries["iraq"], countries["afghanistan"]
    assert (iraq.status, iraq.troops, iraq.garrison_short) == ("insurgency", 4, False)
    assert (iraq.conquered, iraq.hostile, iraq.civil_war, iraq.base) == (True, False, "none", False)
    assert iraq.objectives == ("baghdad", "basra", "fallujah", "mosul")
    assert (afghanistan.hostile, afghanistan.insurgents, afghanistan.supplied) == (True, 2, True)
    assert (countries["turkey"].base, countries["stans"].base, len(countries)) == (True, False, 14)


def test_a_unit_has_its_place_and_its_strength():
    keys = {"upgraded": ["us-82nd"], "units.us_82nd.upgraded_cf": 3}
    units = first_look(lambda view: dict(view.units), OCCUPATION, **keys)
    unit = units["us-82nd"]
    assert (unit.name, unit.nation, unit.kind, unit.western) == ("US 82nd", "us", "ground", True)
    assert (unit.place, unit.country, unit.strength) == ("baghdad", "iraq", 3)
    assert (units["nato"].place, units["nato"].country) == ("pool", None)
    assert (units["iran-air"].place, units["iran-air"].western) == ("tehran", False)


def test_a_battle_shows_who_is_committed():
    battle = at_question(
        "join",
        lambda view, decision: decision.unit == "northern-alliance" and view.battle,
        answers=["kabul"],
        step="battles",
        countries={"afghanistan": "invaded"},
    )
    assert (battle.place, battle.attacking, battle.friends) == ("kabul", True, ())
    assert [unit.nation for unit in battle.enemies] == ["taliban"]


def test_what_is_face_down_is_only_counted():
    def look(view):
        assert (view.iran_bomb, view.decoy) == (None, None)
        assert view.face_down == {"pakistan": 2, "kandahar": 1}
        assert (view.countries["pakistan"].face_down, view.units_at("kandahar")) == (2, ())
        with pytest.raises(KeyError, match="face-down"):
            view.units["aq-strong-1"]
        return view.to_dict()

    assert len(labsim.show(first_look(look, **HIDDEN))["unknown"]) == 3


@pytest.mark.parametrize(
    "change",
    [
        lambda view: setattr(view, "ep", 12),
        lambda view: setattr(view.countries["iraq"], "troops", 9),
        lambda view: setattr(view.units["us-82nd"], "place", "kabul"),
        lambda view: view.counters.__setitem__("us-82nd", "kabul"),
        lambda view: view.components["setup"]["placements"][0].__setitem__("count", 2),
    ],
)
def test_a_policy_can_change_nothing(change):
    with pytest.raises(AttributeError):
        first_look(change)


def test_to_dict_is_a_copy():
    def look(view):
        view.to_dict()["options"]["full_intel"] = False
        return view.options["full_intel"]

    assert first_look(look, OCCUPATION)


def everything(view):
    names = [name for name in dir(view) if name[0] != "_" and name not in ("rng", "components")]
    values = [getattr(view, name) for name in names]
    seen = [dict(v) if isinstance(v, Mapping) else v for v in values if not callable(v)]
    seen += view.observation().tolist(), view.action_mask().tolist()
    return seen, view.to_dict(), [view.units_at(place) for place in IDS]


@pytest.mark.parametrize(
    "scenario", [OCCUPATION, {"extends": "tw-historical", **HIDDEN}], ids=["late", "set-up"]
)
def test_the_view_is_the_same_whatever_is_face_down_and_always_loads(scenario):
    swaps = []

    class Peeks(labsim.Random):
        def choose(self, view, decision):
            if view.rng.random() < size(0.04, 1):
                state, true, stream = view._game.state, State(view._game.rules), Stream()
                true.copy_from(state)
                seen = everything(view)
                stream.seed(0, len(swaps), 0)
                redeal(state, stream)
                swaps.append(list(state.local.places) != list(true.local.places))
                assert everything(view) == seen
                state.copy_from(true)
                load_scenario(seen[1], {})
            return super().choose(view, decision)

    tables(scenario, Peeks(), size(3, 20))
    assert sum(swaps) > 5
