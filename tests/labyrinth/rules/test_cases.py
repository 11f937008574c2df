import re
import tomllib
from pathlib import Path

import pytest

import labsim
from tests.labyrinth.rules.support import CASES, position

HERE = Path(__file__).parent
RULINGS = HERE.parents[2] / "docs/reference/labyrinth/rulings.md"
NUMBERS = Path(labsim.__file__).parent / "games" / "labyrinth" / "data" / "rules.toml"
SETTINGS = {
    key: (table, trials[0])
    for title, trials in CASES.items()
    if title.startswith("settings/")
    for table in ("rules", "rulings")
    for key in position(trials[0].given).get(table, ())
}


@pytest.mark.parametrize("title", CASES)
def test_case(title):
    assert CASES[title]
    for trial in CASES[title]:
        trial.check()


@pytest.mark.parametrize("key", SETTINGS)
def test_a_setting_changes_play(key):
    table, trial = SETTINGS[key]
    with pytest.raises((AssertionError, labsim.BadInput, pytest.fail.Exception)):
        trial.check(without=(table, key))


def test_every_number_and_switch_has_a_case():
    offered = tomllib.loads(NUMBERS.read_text("utf-8"))
    wanted = {*offered["rules"], *(name for name in offered["rulings"] if name[0] != "C")}
    assert wanted - SETTINGS.keys() == set()


def test_every_ruling_has_a_test():
    labels = set(re.findall(r"^\| ([MRS]\d+)\b", RULINGS.read_text("utf-8"), re.MULTILINE))
    assert len(labels) >= 57
    names = [title.partition(":")[0] for title in CASES]
    for path in HERE.glob("test_*.py"):
        names += re.findall(r"^def test_(\w+)", path.read_text("utf-8"), re.MULTILINE)
    assert labels - set(re.split(r"[\W_]", " ".join(names).upper())) == set()
