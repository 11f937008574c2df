"""The JSON Schema of study files says what the loader does."""

import json
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest
import tomlkit
from referencing import Registry, Resource

import labsim
from labsim.experiments import EXPERIMENTS
from labsim.experiments.common.study_schema import json_schema
from labsim.runs.plan.study_file import shipped_studies, study_keys

ROOT = Path(__file__).parents[2]
SCHEMAS = {path.name: json.loads(path.read_bytes()) for path in (ROOT / "schemas").glob("*.json")}
SCHEMA = SCHEMAS["study.schema.json"]
BESIDE = Registry().with_resources((n, Resource.from_contents(s)) for n, s in SCHEMAS.items())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA, registry=BESIDE)


@pytest.fixture
def check(tmp_path):
    def check(keys):
        (tmp_path / "study.toml").write_text(tomlkit.dumps(keys))
        return labsim.check(tmp_path / "study.toml")

    return check


def test_the_published_schema_is_current_and_has_every_key():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    assert json_schema() == SCHEMA, "`make schemas` writes the current one"
    assert SCHEMA["properties"].keys() == study_keys(EXPERIMENTS).ids.keys()


def test_shipped_studies_and_the_manuals_examples_fit_it():
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    examples = [t for t in re.findall(r"(?s)```toml\n(.*?)```", manual) if "scenarios =" in t]
    shipped = [path.read_text("utf-8") for path in shipped_studies().values()]
    assert examples
    assert shipped
    for text in (*examples, *shipped):
        VALIDATOR.validate(tomllib.loads(text))


@pytest.mark.parametrize(
    "keys",
    [
        {"us": {"plain": "heuristic"}, "jihadist": ["random"], "decks": [1, 3], "precision": 0.1},
        {"difficulty": "all", "log": "plays", "set": {"countries": {"iraq": {"sleepers": 1}}}},
        {"variants": {"printed": {}, "low": {"prestige": 4}}, "seed": 2**63 - 1},
        {"sweep": {"vary": {"funding": [5, 6]}}},
    ],
)
def test_it_takes_what_the_loader_does(check, keys):
    keys = {"scenarios": "lets-roll", **keys}
    assert "valid" in check(keys)
    VALIDATOR.validate(keys)


@pytest.mark.parametrize(
    "keys",
    [
        {"gams": 5},
        {"games": 0},
        {"games": 5, "precision": 0.1},
        {"us": []},
        {"decks": 4},
        {"log": "all"},
        {"difficulty": 3.5},
        {"set": {"prestige": 13}},
        {"variants": {"low": {"prestge": 4}}},
        {"rebalance": {"target": 2}},
        {"cards": {"fdrr": 0.1}},
    ],
)
def test_it_refuses_what_the_loader_does(check, keys):
    keys = {"scenarios": "lets-roll", **keys}
    with pytest.raises(labsim.BadInput, match=r"study\.toml"):
        check(keys)
    assert not VALIDATOR.is_valid(keys)
