import json
import tomllib
import warnings

import jsonschema
import pytest

import labsim
from labsim.games import GAMES
from labsim.games.labyrinth.data import FOLDER
from labsim.games.labyrinth.weights import WEIGHTS
from labsim.runs.policies.loading import load_player
from tests.loading import ROOT
from tests.runs.support import quick

SCHEMA = json.loads((ROOT / "schemas/labyrinth-weights.schema.json").read_text("utf-8"))


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "tuned.toml"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_typed_in_notepad_gives_the_clean_weights(file, encoding):
    text = '# \u00e9\r\n[US Solitaire]\r\nGood_Resource = "12.5"\r\nVICTORY = \u201c-3\u201d\r\n'
    file.write_bytes(text.encode(encoding))
    weights = load_player(GAMES["labyrinth"], "us", file).record["settings"]["weights"]
    assert weights == {"us-solitaire": {"good_resource": 12.5, "victory": -3}}
    assert labsim.check(file).startswith("valid weights for us in Labyrinth")


def test_every_problem_names_the_file_the_key_and_a_cure(file):
    file.write_text('defeat = 1\n[us]\nvictry = 1\npatience = "1,5"\nsize_1 = true\n[jihadsit]\n')
    with pytest.raises(labsim.BadInput) as refusal:
        labsim.check("tuned.toml")
    assert [line.strip() for line in str(refusal.value).splitlines()] == [
        "5 problems:",
        "tuned.toml: defeat: unknown section; a weight goes under a heading: us-solitaire, "
        "us-two-player, jihadist",
        "tuned.toml: us.victry: unknown feature; did you mean victory?",
        "tuned.toml: us.patience: must be a number from -1000000 to 1000000, not '1,5'",
        "tuned.toml: us.size_1: must be a number from -1000000 to 1000000, not True",
        "tuned.toml: jihadsit: unknown section; did you mean jihadist?",
    ]


@pytest.mark.parametrize("text", ["", "[us]", "[jihadist]\nvictory = 1"])
def test_a_file_with_nothing_for_its_side_is_refused(file, text):
    file.write_text(text)
    with pytest.raises(labsim.BadInput, match=r"tuned.toml: there are no weights for the us side"):
        quick(us="tuned.toml")


def test_weights_for_the_other_rules_are_not_passed_over_in_silence(file):
    file.write_text("[us-solitaire]\nvictory = 1")
    with pytest.warns(UserWarning, match=r"no \[us-two-player\] section"):
        quick(us=file, jihadist="random", games=1)
    with warnings.catch_warnings(action="error"):
        quick(us=file, games=1)


def test_the_published_schema_is_current_and_fits_the_shipped_weights():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    assert WEIGHTS.json_schema() == SCHEMA, "`make schemas` writes the current one"
    jsonschema.validate(tomllib.loads((FOLDER / "weights.toml").read_text("utf-8")), SCHEMA)


@pytest.mark.parametrize(
    "keys", [{"victory": 1}, {"them": {}}, {"us": {"victry": 1}}, {"us": {"victory": 1e7}}]
)
def test_the_schema_refuses_what_the_loader_does(keys):
    with pytest.raises(labsim.BadInput):
        WEIGHTS.file.read(keys)
    assert not jsonschema.Draft7Validator(SCHEMA).is_valid(keys)
