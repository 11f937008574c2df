"""Any position survives being written and read, and any input gives a scenario or a clear error."""

import json
import tomllib

import jsonschema
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from labsim.errors import BadInput
from labsim.games.labyrinth.data import CARDS, COUNTRIES, DIFFICULTIES, RULES, RULINGS
from labsim.games.labyrinth.scenario_files.card_keys import LASTING_EVENTS
from labsim.games.labyrinth.scenario_files.checks import ENDED_BY
from labsim.games.labyrinth.scenario_files.describe import changes, describe
from labsim.games.labyrinth.scenario_files.json_schema import json_schema
from labsim.games.labyrinth.scenario_files.keys import COUNTRY_KEYS, KEYS
from labsim.games.labyrinth.scenario_files.map_keys import MAP_KEYS
from labsim.games.scenarios import parse_setting, to_toml
from tests.labyrinth.rules.support import MUSLIM
from tests.loading import load
from tests.sizes import size

VALIDATOR = jsonschema.Draft7Validator(json_schema())


def examples(small, full):
    return settings(
        max_examples=size(small, full),
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def one_of(*values):
    return st.sampled_from(values)


@st.composite
def maps(draw):
    ids = draw(st.lists(one_of(*COUNTRIES), unique=True, min_size=1, max_size=10))
    countries = {id_: {"cadre": draw(st.booleans()), "plots": []} for id_ in ids}
    for id_, country in countries.items():
        if id_ in MUSLIM:
            country["governance"] = draw(one_of("good", "fair", "poor", "islamist"))
            country["alignment"] = draw(one_of("ally", "neutral", "adversary"))
            country.update(aid=draw(st.integers(0, 5)), troops=draw(st.integers(0, 1)))
            if country["governance"] == "poor":
                country["regime_change"] = draw(one_of("none", "green", "tan"))
        elif id_ not in ("iran", "israel", "united-states"):
            country["posture"] = draw(one_of("hard", "soft", "unmarked"))
    for id_ in draw(st.lists(one_of(*ids), max_size=15)):
        kind = draw(one_of("sleepers", "actives"))
        countries[id_][kind] = countries[id_].get(kind, 0) + 1
    for marker in draw(st.permutations([1, 1, 2, 3, "wmd", "unknown"]))[: draw(st.integers(0, 6))]:
        countries[draw(one_of(*ids))]["plots"].append(marker)
    return countries


@st.composite
def positions(draw):
    cards = draw(st.lists(st.integers(1, 121), unique=True, max_size=30))
    events = one_of(*(event for event in LASTING_EVENTS if event not in ENDED_BY))
    fixed = {"removed": cards[0::4], "discard": cards[1::4]}
    optional = {
        "name": st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=20),
        "description": st.text("ab\"'\\\n\t#=[], \u00e9"),
        "players": one_of(1, 2),
        "difficulty": one_of(*DIFFICULTIES),
        "prestige": st.integers(1, 12),
        "funding": st.integers(1, 9),
        "us_posture": one_of("hard", "soft"),
        "to_move": one_of(None, "us", "jihadist"),
        "events": st.lists(events, max_size=8),
        "in_deck": st.lists(one_of(*CARDS), max_size=3),
        "hands": st.just({"us": [*cards[2::4], "unknown"], "jihadist": cards[3::4] or None}),
        "wmd_available": st.integers(0, 5),
        "wmd_in_box": one_of(None, 0, 3),
        "arsenal": st.booleans(),
        "plots_set_aside": one_of(None, [], [1]),
        "this_phase": st.fixed_dictionaries({"disrupted": st.lists(one_of(*COUNTRIES))}),
        "handicap": st.just({"side": "us", "marker": "aid", "count": 2}),
        "rules": st.fixed_dictionaries({"hand_war": st.integers(1, 20)}),
        "rulings": st.just({label: ruling["choices"][-1] for label, ruling in RULINGS.items()}),
        "winner": one_of(None, "us"),
    }
    keys = draw(st.fixed_dictionaries({"countries": maps()}, optional=optional))
    return (
        keys | fixed | {"cards": {draw(one_of("x", "\u00e9t\u00e9")): {"like": "fata", "ops": 1}}}
    )


@examples(30, 500)
@given(positions())
def test_any_position_survives_being_written_and_read(keys):
    position = load(keys)
    for id_, country in keys["countries"].items():
        assert country.items() <= position["countries"][id_].items()
    written = tomllib.loads(to_toml(position))
    assert load(written) == load(json.loads(json.dumps(position))) == position
    VALIDATOR.validate(written)
    assert position["name"] in describe(position)
    assert changes(position, load(written)) == []


WORDS = ["iraq", "france", "us", "wmd", "unknown", "none", "fata", "poor", "nato", "43", "-1", ""]
PATHS = [
    *KEYS,
    *("extends", "removed_add", "hands.us", "reserves.us", "handicap.side", "last_phase.improved"),
    *(f"countries.{id_}.{key}" for id_ in ("iraq", "united-states") for key in COUNTRY_KEYS),
    *(f"map.{id_}.{key}" for id_ in ("iraq", "x") for key in MAP_KEYS),
    *(f"cards.{id_}.{key}" for id_ in ("fata", "x") for key in ("like", "copies", "name", "cells")),
    *(f"rules.{name}" for name in list(RULES)[:7]),
]
ATOMS = (
    one_of(None, True, False, *WORDS) | st.integers(-1, 4) | st.integers() | st.floats() | st.text()
)
ANYTHING = st.recursive(
    ATOMS, lambda inner: st.lists(inner) | st.dictionaries(ATOMS, inner), max_leaves=4
)


def loads_or_explains(source, settings=None):
    try:
        scenario = load(source, settings)
    except BadInput as error:
        return all(line.isprintable() and line.strip() for line in str(error).split("\n"))
    return bool(describe(scenario)) and load(tomllib.loads(to_toml(scenario))) == scenario


@examples(200, 5000)
@given(st.dictionaries(one_of(*PATHS) | st.text(), ANYTHING, min_size=1, max_size=2))
def test_any_keys_give_a_scenario_or_a_clear_error(keys):
    assert loads_or_explains(keys)


@examples(80, 2000)
@given(one_of(*PATHS), one_of(*WORDS) | st.text() | st.text("[]{}=,\"'12 us"))
def test_any_setting_gives_a_scenario_or_a_clear_error(key, text):
    assert loads_or_explains("anaconda", dict([parse_setting(f"{key}={text}")]))


@examples(80, 2000)
@given(st.integers(0, 900), st.integers(0, 20), st.text(max_size=5) | one_of(*WORDS))
def test_any_edit_of_a_file_gives_a_scenario_or_a_clear_error(tmp_path_factory, at, cut, typed):
    text = to_toml(load("anaconda"))
    path = tmp_path_factory.getbasetemp() / "edited.toml"
    path.write_text(text[:at] + typed + text[at + cut :], encoding="utf-8")
    assert loads_or_explains(path)
