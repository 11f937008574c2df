"""The report as one file, and what any report says of a design."""

import shlex
import shutil
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

import labsim
from labsim import BadInput
from labsim.runs.plan.changes import without_folders
from tests.cli.support import cli

FEW = {"us": "random", "games": 2, "jobs": 1, "log": "games"}
NAME = 'Long <b>War</b> & " href="x'
BASE = """
extends = "anaconda"
prestige = 5
rules = { hand_war = 7 }
"""
DESIGN = f"""
extends = "parts/base.toml"
name = '{NAME}'
funding = 4

[cards.sanctions]
funding = -3

[cards.drones]
like = "predator"
name = "<i>Drones</i>"

[map.pakistan]
resources = 3

[difficulties.grim]
extends = "potent"
rules = {{ hand_war = 6 }}
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source, self.tags, self.text = path.read_text(encoding="utf-8"), [], ""
        self.feed(self.source)
        self.files = {
            each["download"]: unquote(each["href"].partition(",")[2])
            for _, each in self.tags
            if "download" in each
        }
        self.commands = [
            each.partition("\0")[0] for each in self.text.split("\0command\0")[1:] if each
        ]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.text += "\0command\0" * (("class", "command") in attributes)

    def handle_endtag(self, tag):
        self.text += "\0" * (tag == "pre")

    def handle_data(self, data):
        self.text += data

    def values(self, *attributes):
        return [each[key] for _, each in self.tags for key in attributes if key in each]


def design_in(folder):
    (folder / "parts").mkdir(parents=True)
    (folder / "parts/base.toml").write_text(BASE)
    (folder / "long-war.toml").write_text(DESIGN)
    return folder / "long-war.toml"


def games_of(run):
    return labsim.open_run(run).games.sort("matchup", "game_id").collect().drop("variant").rows()


def rerun(page, folder, monkeypatch):
    """As its reader would: save the files, and do what it says."""
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name, text in page.files.items():
        Path(name).write_text(text, encoding="utf-8")
    command = next(each for each in page.commands if "new-run" in each and " replay " not in each)
    if command.startswith("import"):
        exec(command.replace("out=", "jobs=1, out="), {})
    else:
        cli(f"{command.removeprefix('labsim ')} --jobs 1")
    return games_of("new-run")


@pytest.fixture(scope="module")
def sent(tmp_path_factory):
    """Written after the designer's files have gone."""
    home = tmp_path_factory.mktemp("private home")
    file = design_in(home / "designs")
    run = labsim.simulate(file, difficulty="grim,basic", out=home / "run", **FEW)
    shutil.rmtree(file.parent)
    assert cli(f"report '{run.path}' --out '{home}/a/b.html' --jobs 1").stdout.endswith("b.html\n")
    return Page(home / "a/b.html"), run


def test_it_needs_no_other_file_and_every_link_leads_somewhere(sent):
    page, run = sent
    assert [path.name for path in (run.path.parent / "a").iterdir()] == ["b.html"]
    ids, links = page.values("id"), page.values("href", "src")
    assert len(set(ids)) == len(ids)
    assert {link[1:] for link in links if not link.startswith("data:")} <= set(ids)
    assert {"#long-war-grim", "#report", "#long-war-basic.games"} <= set(links)
    charts = [unquote(each.partition(",")[2]) for each in page.values("src")]
    assert len(charts) > 4
    assert all(ElementTree.fromstring(each).tag.endswith("svg") for each in charts)
    assert [tag for tag, _ in page.tags if tag in ("script", "i")] == ["script"]


def test_it_names_no_folder_of_its_author(sent):
    page, run = sent
    for folder in run.path.parts[-3:-1]:
        assert folder not in unquote(page.source)


def test_it_bears_the_name_and_gives_the_changes_and_the_cards(sent):
    text = sent[0].text
    assert text.lstrip().startswith(f"{NAME}. Balance report")
    assert "“Anaconda”" in text
    assert "1 new card, 1 changed card and 5 other changes" in text
    for change in ("Prestige: 5 (was 8)", "Funding: 4 (was 6)", "Hand war: 7 (was 8)"):
        assert change in text
    assert "Pakistan: 3 resources (printed: 2)" in text
    assert "grim: as potent, rules.hand_war = 6" in text
    assert "<i>Drones</i>\nUS event, 2 ops, card 121" in text
    assert text.index("Funding -3.") < text.index("Changed from") < text.index("Funding -2.")


def test_its_reader_can_play_and_replay_the_same_games(sent, tmp_path, monkeypatch):
    page, run = sent
    assert rerun(page, tmp_path / "reader", monkeypatch) == games_of(run)
    assert page.files["long-war.toml"].startswith('extends = "anaconda"')
    replay = next(each for each in page.commands if " replay " in each)
    assert "wins" in cli(shlex.join(shlex.split(replay)[1:])).stdout.replace("win ", "wins ")


def test_the_folder_report_has_the_design_too(sent, tmp_path):
    page, run = sent
    index = Page(labsim.report(run, tmp_path, jobs=1))
    assert "1 new card, 1 changed card and 5 other changes" in index.text
    assert (tmp_path / "long-war.toml").read_text(encoding="utf-8") == page.files["long-war.toml"]
    assert str(run.path) in index.text


def study_file(file):
    (study := file.with_name("study.toml")).write_text(f'scenarios = ["{file.name}"]')
    return study


def namesake(file):
    (other := file.parent / "parts" / file.name).write_text('extends = "base.toml"')
    return other


@pytest.mark.parametrize(
    "play",
    [
        lambda file, **own: labsim.simulate(study_file(file), **own),
        lambda file, **own: labsim.simulate({"extends": str(file), "name": "a/b"}, **own),
        lambda file, **own: labsim.sweep(file, vary={"cards.drones.ops": [1, 3]}, **own),
        lambda file, **own: labsim.compare("anaconda", vs=f"scenario={file}", **own),
        lambda file, **own: labsim.compare(namesake(file), vs=f"scenario={file}", **own),
    ],
    ids=["study", "dict", "sweep", "two designs", "two of one name"],
)
def test_other_kinds_of_run_can_be_played_again(play, tmp_path, monkeypatch):
    play(design_in(tmp_path / "private"), out=tmp_path / "private/run", **FEW)
    page = Page(labsim.report(tmp_path / "private/run", tmp_path / "r.html", jobs=1))
    assert "private" not in unquote(page.source)
    assert "<i>Drones</i>" in page.text
    before = games_of(tmp_path / "private/run")
    shutil.rmtree(tmp_path / "private")
    assert rerun(page, tmp_path / "reader", monkeypatch) == before


def test_a_scenario_in_a_folder_above_breaks_no_link(tmp_path, monkeypatch):
    (tmp_path / "up.toml").write_text(BASE)
    (here := tmp_path / "a/b").mkdir(parents=True)
    monkeypatch.chdir(here)
    page = Page(labsim.report(labsim.simulate("../../up.toml", **FEW), "r.html", jobs=1))
    assert {"#report", "#design"} <= set(page.values("href"))
    assert page.commands[0].startswith("labsim run up.toml ")


def test_only_its_own_file_is_replaced(tmp_path):
    run = labsim.simulate(**FEW | {"games": 1})
    first = labsim.report(run, tmp_path / "r.html", jobs=1).read_bytes()
    assert labsim.report(run, tmp_path / "r.html", jobs=1).read_bytes() == first
    assert b'id="design"' not in first
    (tmp_path / "mine.html").write_text("<p>mine")
    with pytest.raises(BadInput, match="name another file"):
        labsim.report(run, tmp_path / "mine.html")
    assert (tmp_path / "mine.html").read_text() == "<p>mine"


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("/home/ann/my policy.py:Mine:depth=2", "my policy.py:Mine:depth=2"),
        (r"prestige=5,printed=C:\Users\ann\mine.toml", "prestige=5,printed=mine.toml"),
        ("expert:networks=~/nets/a.npz", "expert:networks=a.npz"),
        ("name=Algeria/Tunisia", "name=Algeria/Tunisia"),
    ],
)
def test_a_label_keeps_only_the_name_of_a_file(text, short):
    assert without_folders(text) == short
