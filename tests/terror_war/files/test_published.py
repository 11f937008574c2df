"""The JSON Schema and the manual's page say what the loader does."""

import json
import re
import tomllib

import jsonschema
import pytest

from labsim.games import GAMES
from labsim.games.terror_war.rules.constants import STEPS
from labsim.games.terror_war.scenario_files.json_schema import json_schema
from labsim.games.terror_war.scenario_files.keys import KEYS
from labsim.games.terror_war.scenario_files.position_keys import COUNTRY_KEYS
from labsim.games.terror_war.weights import WEIGHTS
from tests.loading import ROOT
from tests.terror_war.files.loading import BUILT_IN, load, refusal
from tests.terror_war.files.test_positions import start

SCHEMA = json.loads((ROOT / "schemas/terror-war-scenario.schema.json").read_text("utf-8"))
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
MANUAL = (ROOT / "docs/reference/terror-war/scenarios.md").read_text("utf-8")


def test_the_published_schema_is_current():
    assert json_schema() == SCHEMA, "`make schemas` writes the current one"


def test_shipped_scenarios_and_the_manuals_examples_fit_schema_and_loader():
    pages = MANUAL + (ROOT / "docs/how-to/give-the-printed-values.md").read_text("utf-8")
    first, position, printed = map(tomllib.loads, re.findall(r"(?s)```toml\n(.*?)```", pages))
    shipped = [(ROOT / f"scenarios/{name}.toml").read_text("utf-8") for name in BUILT_IN]
    owned = {"game": "terror-war", "printed": printed}
    for keys in (*map(tomllib.loads, shipped), first, owned, position, start()):
        VALIDATOR.validate(keys)
        VALIDATOR.validate(load(source=keys))


@pytest.mark.parametrize(
    "keys",
    [{"stret": 1}, {"units": {"iraq_army": {"cf": 10}}}, {"counters": {"us-83rd": "kuwait"}}],
)
def test_the_schema_refuses_what_the_loader_does(keys):
    assert refusal(keys)
    assert not VALIDATOR.is_valid(keys)


def test_the_manual_has_every_key_step_and_lever():
    levers = {lever.kind for lever in GAMES["terror-war"].levers(load())}
    names = (*KEYS, *COUNTRY_KEYS, *STEPS, *levers)
    assert [name for name in names if not re.search(rf"`\[?{name}[`.]", MANUAL)] == []


def test_the_published_schema_of_weights_is_current():
    published = json.loads((ROOT / "schemas/terror-war-weights.schema.json").read_text("utf-8"))
    assert WEIGHTS.json_schema() == published, "`make schemas` writes the current one"
