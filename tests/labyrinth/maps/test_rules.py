"""Rulings D1 to D8, and the players, on changed maps. Chances are worked out from the rules."""

import pytest

import labsim
from labsim import _loader
from labsim.games.labyrinth.data.stand_ins import stand_ins
from labsim.games.labyrinth.data.world import countries_of
from labsim.games.labyrinth.rules.board import PRINTED_BOARD
from tests.labyrinth.maps.support import NIGERIA
from tests.labyrinth.rules.support import (
    CHANCE_SAMPLES,
    MUSLIM,
    Scripted,
    assert_chance,
    holds,
    position,
)
from tests.labyrinth.support import tables
from tests.loading import load

MAP = {
    "nigeria": NIGERIA | {"oil": True, "recruit": 4},
    "bahrain": {"kind": "shia-mix", "resources": 5, "adjacent": ["lebanon"]},
    "mexico": {"kind": "non-muslim", "adjacent": ["united-states"]},
    "pakistan": {"resources": 3, "oil": True, "adjacent_add": ["yemen"]},
    "iraq": {"oil": False, "adjacent_remove": ["syria"]},
    "united-kingdom": {"recruit": 5},
}
TWO = "players=2; "
CASES = {
    "a Muslim country is tested": (
        TWO + "sudan poor sleepers=1",
        "jihadist 81 travel sudan:nigeria",
        {"nigeria sleepers=1 fair neutral": 1 / 3, "nigeria sleepers=1 poor neutral": 2 / 3},
    ),
    "a non-Muslim country has a posture and a fixed governance": (
        TWO + "iran sleepers=1",
        "jihadist 81 travel iran:mexico",
        {"mexico sleepers=1": 1 / 3, "mexico hard": 1 / 3, "mexico soft": 2 / 3},
    ),
    "an added link makes Travel sure": (
        TWO + "yemen poor sleepers=1; pakistan good",
        "jihadist 81 travel yemen:pakistan",
        {"pakistan sleepers=1": 1},
    ),
    "a removed link needs a roll, from either end": (
        TWO + "syria poor sleepers=1; iraq poor",
        "jihadist 81 travel syria:iraq",
        {"iraq sleepers=1": 1 / 2},
    ),
    "D3 an added link of the US is cut": (
        TWO + "events=patriot-act; mexico soft sleepers=1",
        "jihadist 81 travel mexico:united-states",
        {"united-states sleepers=1": 1 / 6},
    ),
    "D5 Hizballah reaches a new country": (
        "bahrain poor sleepers=1",
        "us hizballah event",
        {"bahrain cells=0": 1},
    ),
    "D5 Predator strikes in any Muslim country": (
        "nigeria poor sleepers=2",
        "us predator event",
        {"nigeria cells=1": 1},
    ),
    "D6 the spike counts new and added exporters": (
        "nigeria good; pakistan good; bahrain good",
        "us oil-price-spike event",
        {"winner=us reason=good-resources": 1},
    ),
    "D6 and not one that has no oil now": (
        "nigeria good; iraq good; bahrain good",
        "us oil-price-spike event",
        {"winner=null": 1},
    ),
    "D7 adjacent Islamist Rule wins by an added link": (
        TWO + "pakistan islamist; nigeria islamist; yemen poor besieged sleepers=5",
        "jihadist 92 major-jihad yemen",
        {"winner=jihadist": 7 / 8},
    ),
    "D8 a Muslim country's number": (
        TWO + "nigeria good cadre",
        "jihadist 81 recruit nigeria",
        {"nigeria cells=1": 2 / 3},
    ),
    "D8 the United Kingdom's overrides M1": (
        TWO + "rulings.M1=3; united-kingdom hard cadre",
        "jihadist 81 recruit united-kingdom",
        {"united-kingdom cells=1": 5 / 6},
    ),
    "the flowchart goes to the most resources": (
        "bahrain fair sleepers=3; iraq fair sleepers=3",
        "bot 26",
        {"bahrain sleepers<3; iraq sleepers=3": 1},
    ),
}


def resolved(given, move, changes=MAP):
    return labsim.resolve(position(given) | {"map": changes}, [move], samples=CHANCE_SAMPLES)


@pytest.mark.parametrize("title", CASES)
def test_case(title):
    given, move, chances = CASES[title]
    results = resolved(given, move)
    for text, chance in chances.items():
        assert_chance(sum(holds(each, text) for each in results), len(results), chance, text)


def test_d5_hizballah_does_not_reach_four_links():
    given = "gulf-states poor sleepers=1"
    assert holds(resolved(given, "us hizballah event", {})[0], "gulf-states cells=0")
    assert holds(resolved(given, "us hizballah event")[0], "gulf-states cells=1")


def test_d1_the_shia_mix_table_shares_its_chance():
    changes = {f"land-{n}": {"kind": "shia-mix", "adjacent": "iran"} for n in range(4)}
    results = resolved("funding=5", "bot lebanon-war", changes)
    for country, chance in (("land-0", 1 / 12), ("land-3", 1 / 12), ("iraq", 52 / 216 * 8 / 12)):
        hits = sum(result["countries"][country]["sleepers"] for result in results)
        assert_chance(hits, len(results), chance, country)


def test_d2_d3_a_random_country_is_drawn_from_all_even_if_it_is_cut_off():
    """Mexico is no candidate and leads to none, so its share goes equally to all seven."""
    new = {f"land-{n}": {"kind": "non-muslim", "adjacent": "mexico"} for n in range(6)}
    candidates = [*MUSLIM[:6], "nigeria"]
    given = "events=patriot-act; " + "; ".join(f"{id_} fair sleepers=2" for id_ in candidates)
    far = {"nigeria": NIGERIA | {"adjacent": "yemen"}, "mexico": MAP["mexico"], **new}
    far["yemen"] = {"adjacent_remove": "saudi-arabia"}
    results = resolved(given, "bot 4", far)
    # Of 46 draws: Nigeria itself, Yemen (as near to Somalia), and the seven that are cut off.
    hits = sum(holds(result, "nigeria sleepers<2") for result in results)
    assert_chance(hits, len(results), (1 + 1 / 2 + 7 / 7) / 46, "nigeria")


def test_a_policy_sees_and_picks_a_new_country():
    seen = []

    class Curious(Scripted):
        def choose(self, view, decision):
            seen.append((view.countries["Nigeria"], choice := super().choose(view, decision)))
            return choice

    keys = {"extends": "lets-roll", "map": MAP}
    account = labsim.play(keys, us=Curious("war-of-ideas", "nigeria"))
    nigeria = seen[0][0]
    assert (nigeria.name, nigeria.muslim, nigeria.resources) == ("Nigeria", True, 2)
    assert nigeria.adjacent == ("algeria-tunisia", "sudan")
    assert ("nigeria", "Nigeria") in {(option.country, option.label) for _, option in seen}
    assert any("war-of-ideas nigeria" in entry.move for entry in account.entries if entry.play)


def test_invade_takes_a_new_country():
    keys = {"map.nigeria": NIGERIA, "countries.nigeria": {"governance": "islamist"}}
    plays = tables("lets-roll", "invade:country=Nigeria", "flowchart", 3, log="plays", **keys)
    assert any("regime-change track nigeria" in move for move in plays["plays"]["move"])
    with pytest.raises(labsim.BadInput, match="unknown Muslim country 'nigeria'"):
        labsim.play("lets-roll", us="invade:country=nigeria")


@pytest.mark.skipif(not _loader.COMPILED, reason="too slow interpreted")
@pytest.mark.parametrize("us", ["heuristic", "expert"])
def test_the_us_goes_for_a_rich_new_ally(us):
    keys = {"map": MAP, "countries.bahrain": {"governance": "fair", "alignment": "ally"}}
    plays = tables("lets-roll", us, "flowchart", 20, log="plays", **keys)["plays"]
    rows = zip(plays["game_id"], plays["move"], strict=True)
    assert len({game for game, move in rows if "war-of-ideas bahrain" in move}) > 10


def test_a_stand_in_is_of_the_same_sort():
    world = countries_of(load({"map": MAP}))
    found = {id_: PRINTED_BOARD.ids[n] for id_, n in zip(world, stand_ins(world), strict=True)}
    assert all(found[id_] == id_ for id_ in PRINTED_BOARD.ids)
    assert PRINTED_BOARD.countries[found["nigeria"]]["resources"] == 2
    assert PRINTED_BOARD.countries[found["bahrain"]]["resources"] == 3
    assert PRINTED_BOARD.countries[found["mexico"]]["governance"] == "fair"
