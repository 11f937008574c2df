"""What `[map]` may say, and how its layers merge."""

import pytest

import labsim
from labsim.games.labyrinth.data.world import countries_of
from tests.labyrinth.maps.support import NIGERIA
from tests.labyrinth.support import LABYRINTH
from tests.loading import load, refusal


def links(scenario, id_):
    return set(countries_of(scenario)[id_]["adjacent"])


def test_a_new_country_needs_only_a_kind_and_a_link_from_either_end():
    changes = {"South Sudan": {"kind": "Non Muslim"}, "mali": {"kind": "shia", "adjacent": "Libya"}}
    scenario = load({"map": changes | {"kenya": {"adjacent_add": "south_sudan"}}})
    assert scenario["map"] == {
        "mali": {"name": "Mali", "kind": "shia-mix", "resources": 1, "oil": False}
        | {"adjacent": ["libya"]},
        "south-sudan": {"name": "South Sudan", "kind": "non-muslim", "governance": "fair"}
        | {"adjacent": ["kenya-tanzania"]},
    }
    assert scenario["countries"]["south-sudan"]["governance"] == "fair"


def test_what_is_as_printed_is_no_change():
    same = {"resources": 2, "kind": "shia-mix", "oil": False, "adjacent_add": ["india"]}
    assert load({"map": {"pakistan": same}}) == load({"game": "labyrinth"})


def test_each_layer_changes_the_links_that_it_inherits():
    below = {"map": {"yemen": {"adjacent_add": ["pakistan", "sudan"]}, "nigeria": NIGERIA}}
    changes = {"map.yemen.adjacent_add": "egypt", "map.pakistan.adjacent_remove": "yemen"}
    scenario = load(below, changes | {"map.nigeria.adjacent": "libya"})
    assert links(scenario, "yemen") == {"somalia", "saudi-arabia", "sudan", "egypt"}
    assert links(scenario, "nigeria") == {"libya"}
    assert "nigeria" not in links(scenario, "sudan")
    assert links(load(below, {"map.yemen.adjacent": ["iran"]}), "yemen") == {"iran"}


def test_schengen_stands_for_all_seven():
    scenario = load({"map": {"nigeria": NIGERIA | {"adjacent": ["schengen"]}}})
    assert len(links(scenario, "nigeria")) == 7
    scenario = load({"map": {"lebanon": {"adjacent_remove": "Schengen"}}})
    assert links(scenario, "lebanon") == {"israel", "syria"}


def test_a_position_names_a_new_country_by_its_id_or_name():
    keys = {"map": {"ng": NIGERIA | {"name": "Nigeria"}}, "last_phase": {"disrupted": ["Nigeria"]}}
    scenario = load(keys | {"countries": {"ng": {"aid": 1}}}, {"countries.Nigeria.sleepers": 2})
    assert scenario["countries"]["ng"].items() >= {"aid": 1, "sleepers": 2}.items()
    assert scenario["last_phase"]["disrupted"] == ["ng"]


NINE = {f"land-{n}": NIGERIA for n in range(9)}


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"pakistn": {"resources": 3}}, "map.pakistn: unknown country; did you mean pakistan"),
        ({"nigeria": {"adjacent": ["sudan"]}}, "needs a kind"),
        ({"iraq": {"resources": 7}}, "from 0 to 6"),
        ({"iraq": {"resorces": 1}}, "did you mean resources"),
        ({"iraq": {"troops": 1}}, "write countries.COUNTRY.troops"),
        ({"iraq": {"kind": "sunni"}}, "map.iraq.kind: cannot be changed"),
        ({"russia": {"governance": "good"}}, "map.russia.governance: cannot be changed"),
        ({"iran": {"resources": 1}}, "only for Muslim countries"),
        ({"x": {"kind": "non-muslim", "oil": True, "adjacent": "iran"}}, "only for Muslim"),
        ({"x": NIGERIA | {"governance": "fair"}}, "write countries.x.governance"),
        ({"x": NIGERIA | {"name": "Tunisia"}}, "already stands for algeria-tunisia"),
        ({"x": NIGERIA | {"name": "Y"}, "y": NIGERIA}, "already stands for y"),
        ({"track": NIGERIA}, "choose another id"),
        ({"12": NIGERIA}, "choose another id"),
        (NINE, "at most 8 countries, not 9"),
        ({"iraq": {"adjacent_add": ["egipt"]}}, "did you mean egypt"),
        ({"iraq": {"adjacent_add": ["iraq"]}}, "linked to itself"),
        ({"iraq": {"adjacent_remove": ["egypt"]}}, "no link to egypt; its links are: jordan"),
        ({"iraq": {"adjacent_add": "egypt"}, "egypt": {"adjacent_remove": "iraq"}}, "keep one"),
        ({"x": {"kind": "sunni"}}, "map.x: no links lead from x to the rest"),
        ({"x": {"kind": "sunni"}, "yemen": {"adjacent": "x"}}, "from yemen and x to the rest"),
    ],
)
def test_a_mistake_is_told_once(changes, told):
    assert told in (error := refusal({"map": changes}))
    assert "problems" not in error


def test_all_problems_are_told_at_once():
    changes = {"nigeria": {"kind": "suni", "adjacent": ["sudann"]}, "iraq": {"oil": "much"}}
    error = refusal({"map": changes, "countries": {"nigerai": {"aid": 1}}})
    assert error.startswith("4 problems")
    assert all(f"did you mean {word}?" in error for word in ("sunni", "sudan", "nigeria"))


def test_a_new_countrys_position_is_checked_by_its_kind():
    changes = {"mexico": {"kind": "non-muslim", "adjacent": "us"}, "nigeria": NIGERIA}
    position = {"mexico": {"troops": 1}, "nigeria": {"posture": "hard"}}
    error = refusal({"map": changes, "countries": position})
    assert "mexico.troops" in error
    assert "Nigeria has no posture" in error


def test_show_and_list_tell_the_changes():
    keys = {"map": {"nigeria": NIGERIA, "pakistan": {"resources": 3, "adjacent_remove": "iran"}}}
    text = str(labsim.show(keys | {"countries": {"nigeria": {"governance": "good"}}}))
    assert "2 Good, 0 Islamist Rule" in text
    assert "Pakistan: 3 resources (printed: 2); no longer adjacent to Iran" in text
    assert "Nigeria: a new Sunni country; 2 resources; adjacent to Algeria/Tunisia and" in text
    rows = {row["id"]: row for row in LABYRINTH.listing("countries", load(keys))}
    assert (rows["pakistan"]["resources"], rows["sudan"]["adjacent"][-1]) == (3, "nigeria")
