"""The JSON Schema and the manual's pages say what the loader does."""

import json
import re
import tomllib

import jsonschema
import pytest

from labsim.games.labyrinth.data import RULINGS
from labsim.games.labyrinth.scenario_files.json_schema import json_schema
from labsim.games.labyrinth.scenario_files.keys import COUNTRY_KEYS, FILE
from tests.labyrinth.support import SCENARIOS
from tests.loading import ROOT, load, refusal

SCHEMA = json.loads((ROOT / "schemas/labyrinth-scenario.schema.json").read_text("utf-8"))
MANUAL = (ROOT / "docs/reference/labyrinth/scenarios.md").read_text("utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


def test_the_published_schema_is_current():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    cure = "`make schemas` writes the current one"
    assert json_schema() == SCHEMA, cure


def test_shipped_scenarios_and_the_manuals_examples_fit_schema_and_loader():
    shipped = [(ROOT / f"scenarios/{name}.toml").read_text("utf-8") for name in SCENARIOS]
    assert len(EXAMPLES) == 2
    for text in (*shipped, *EXAMPLES):
        jsonschema.validate(tomllib.loads(text), SCHEMA)
        jsonschema.validate(load(tomllib.loads(text)), SCHEMA)


@pytest.mark.parametrize(
    "keys",
    [
        {"prestige": 13},
        {"prestge": 1},
        {"countries": {"atlantis": {}}},
        {"countries": {"iraq": {"governance": "god"}}},
        {"cards": {"fata": {"ops": 4}}},
    ],
)
def test_the_schema_refuses_what_the_loader_does(keys):
    assert refusal(keys)
    assert not jsonschema.Draft7Validator(SCHEMA).is_valid(keys)


def test_the_manual_has_every_key():
    keys = (*FILE.kinds, *COUNTRY_KEYS)
    assert [key for key in keys if not re.search(rf"`{key}`|\[{key}[].]", MANUAL)] == []


def test_the_manuals_error_is_the_real_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "brink.toml").write_text("prestge = 5\nfunding = 12\ncountries.france.troops = 1")
    assert refusal("brink.toml") in MANUAL


def test_the_rulings_page_has_every_switch():
    page = (ROOT / "docs/reference/labyrinth/rulings.md").read_text("utf-8")
    for label, ruling in RULINGS.items():
        assert f"| `rulings.{label}` | " + " | ".join(f"`{c}`" for c in ruling["choices"]) in page
        assert f"\n| {label} " in page
