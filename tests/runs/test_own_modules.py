"""Nothing of another policy's, or of an earlier edit's, shows through."""

import importlib
import os
import subprocess
import sys

import pytest

import labsim
from tests.runs.support import LABSIM, quick

POLICY = """
import labsim
{top}

class Mine(labsim.Policy):
    def choose(self, view, decision):
        {inside}
        return decision.options[PLACE]
"""
WAYS = {
    "at the top": ("from settings import PLACE", ""),
    "while playing": ("", "from settings import PLACE"),
    "by name": ("import importlib", "PLACE = importlib.import_module('settings').PLACE"),
    "through a package": ("", "from aids.more import PLACE"),
    "on its own path": (
        "import os, sys; sys.path.insert(0, os.path.join(os.path.dirname(__file__), 'aids'))",
        "from more import PLACE",
    ),
}


class Fixed(labsim.Policy):
    def __init__(self, place):
        self.place = place

    def choose(self, view, decision):
        return decision.options[self.place]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield tmp_path
    for name in ("mine", "settings"):
        sys.modules.pop(name, None)


def write(folder, place, way="at the top"):
    top, inside = WAYS[way]
    (folder / "aids").mkdir(parents=True, exist_ok=True)
    (folder / "mine.py").write_text(POLICY.format(top=top, inside=inside))
    (folder / "settings.py").write_text(f"PLACE = {place}")
    (folder / "aids" / "more.py").write_text("from settings import PLACE")
    return folder / "mine.py"


def answers(**options):
    return quick(games=2, **options).table("answers").collect()["choices"].to_list()


@pytest.mark.parametrize("way", WAYS)
def test_each_policy_plays_with_its_own_modules(folder, way):
    files = [write(folder / f"v{place}", place, way) for place in (0, 1)]
    first, second = (answers(us=Fixed(place)) for place in (0, 1))
    assert first != second
    assert answers(us=files) == first + second
    assert [answers(us=file) for file in files] == [first, second]
    assert answers(us=files[0], jihadist=files[1]) == answers(us=Fixed(0), jihadist=Fixed(1))
    assert labsim.play(us=files[1]).row == labsim.play(us=Fixed(1)).row
    assert "settings" not in sys.modules


def test_workers_keep_them_apart_too(folder):
    files = [write(folder / f"{way}{place}", place, way) for way in WAYS for place in (0, 1)]
    expected = answers(us=[Fixed(0), Fixed(1)], jihadist=Fixed(1)) * len(WAYS)
    assert answers(us=files, jihadist=files[3], jobs=2) == expected


def test_equal_code_with_other_data_is_another_policy(folder):
    for place in (0, 1):
        write(folder / f"v{place}", "int(open(__file__ + '.txt').read())")
        (folder / f"v{place}" / "settings.py.txt").write_text(str(place))
    given = ["v0/mine.py", "v1/mine.py", "./v0/mine.py"]
    assert answers(us=given) == answers(us=[Fixed(0), Fixed(1)])


@pytest.mark.parametrize("name", ["mine.py", "mine:Mine"])
def test_an_edit_is_played_at_once_and_ends_the_old_run(folder, name):
    write(folder, 0)
    assert answers(us=name, out="old") == answers(us=Fixed(0))
    written = (folder / "settings.py").stat()
    write(folder, 1)
    os.utime(folder / "settings.py", ns=(written.st_atime_ns, written.st_mtime_ns))
    assert answers(us=name) == answers(us=Fixed(1))
    with pytest.raises(labsim.BadInput, match="its source has changed"):
        answers(us=name, out="old")


def test_the_programs_own_module_neither_shows_through_nor_is_disturbed(folder):
    write(folder / "program", 0, "while playing")
    sys.path.insert(0, str(folder / "program"))
    settings, held = importlib.import_module("settings"), importlib.import_module("mine").Mine()
    path, file = [*sys.path], write(folder / "other", 1, "while playing")
    assert answers(us=held, jihadist=file) == answers(us=Fixed(0), jihadist=Fixed(1))
    assert (sys.modules["settings"], sys.path) == (settings, path)


def test_an_object_whose_module_was_edited_is_not_played_otherwise_by_workers(folder):
    write(folder, 0)
    sys.path.insert(0, str(folder))
    held = importlib.import_module("mine").Mine()
    write(folder, 1)
    assert answers(us=held) == answers(us=Fixed(0))
    with pytest.raises(labsim.BadInput, match=r"us policy Mine .* changed since it was imported"):
        answers(us=held, jobs=2)


def test_a_library_on_the_path_is_not_the_users_code(folder):
    """As after `pip install --target`."""
    (folder / "lib" / "counted-1.dist-info").mkdir(parents=True)
    (folder / "lib" / "counted-1.dist-info" / "RECORD").write_text("counted/__init__.py,,\n")
    (folder / "lib" / "counted").mkdir()
    (folder / "lib" / "counted" / "__init__.py").write_text("open('imports', 'a').write('x')")
    for place in (0, 1):
        write(folder / f"v{place}", f"{place}; import counted, numpy")
    words = "run", "--us", "v0/mine.py", "--us", "v1/mine.py", "--games", "1", "--jobs", "1"
    subprocess.run([*LABSIM, *words], env={**os.environ, "PYTHONPATH": "lib"}, check=True)
    assert (folder / "imports").read_text() == "x"


@pytest.fixture
def namesakes(tmp_path):
    files = [tmp_path / f"{name}.py" for name in ("first", "last")]
    for file, place in zip(files, (0, -1), strict=True):
        file.write_text(POLICY.format(top=f"PLACE = {place}", inside=""))
    return files


@pytest.mark.parametrize("first_is_the_studys", [False, True])
def test_rivals_of_one_name_are_all_ranked(namesakes, first_is_the_studys):
    rivals = [f"tw-historical/{policy}" for policy in (*namesakes, namesakes[1], "random")]
    options = {"case": "combat-table", "games": 1, "jobs": 1}
    if first_is_the_studys:
        rivals[0], options["us"] = "tw-historical", namesakes[0]
    found = labsim.sensitivity(rival=rivals, **options)
    assert found["rival"].unique(maintain_order=True).to_list() == ["Mine", "Mine-2", "random"]


def test_compared_policies_of_one_name_are_told_apart(namesakes, tmp_path):
    found = labsim.compare(us=namesakes[0], vs={"us": namesakes[1]}, games=2, out=tmp_path / "run")
    assert found["changes"].to_list() == [{"us": "Mine-2"}]
    assert labsim.summary(tmp_path / "run", by="us")["us"].to_list() == ["Mine", "Mine-2"]
