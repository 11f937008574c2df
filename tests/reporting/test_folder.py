import itertools
from types import SimpleNamespace

import pytest

import labsim
from labsim import BadInput
from labsim.reporting.publishing import LEDGER, publish
from tests.cli.support import cli
from tests.runs.support import contents


def folder(path, *names):
    for name in names:
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(path.name)
    return path


def test_a_new_report_replaces_only_the_old_one(tmp_path):
    out = tmp_path / "out"
    publish(folder(tmp_path / "old", "index.html", "m/a/x.svg", "m/b/x.svg"), out)
    folder(out, "notes.html", "m/a/mine.csv", "run/manifest.json")
    assert publish(folder(tmp_path / "new", "index.html", "m/c/x.svg"), out) == out / "index.html"
    left = {p.relative_to(out).as_posix(): text for p, text in contents(out).items()}
    assert left == {
        **dict.fromkeys(["notes.html", "m/a/mine.csv", "run/manifest.json"], b"out"),
        **dict.fromkeys(["index.html", "m/c/x.svg"], b"new"),
        LEDGER: left[LEDGER],
    }
    assert not (out / "m/b").exists()


@pytest.mark.parametrize("name", ["grid.csv", "m", "m/x.svg/inside.txt"])
def test_a_users_file_in_the_way_is_refused_before_anything_changes(name, tmp_path):
    out = tmp_path / "out"
    publish(folder(tmp_path / "old", "index.html"), out)
    before = contents(folder(out, name))
    with pytest.raises(BadInput, match="did not write"):
        publish(folder(tmp_path / "new", "index.html", "grid.csv", "m/x.svg"), out)
    assert contents(out) == before


def test_an_edited_ledger_cannot_reach_other_files(tmp_path):
    other = folder(tmp_path / "other", "a.csv")
    out = folder(tmp_path / "out", "run/manifest.json")
    (out / "link").symlink_to(other)
    (out / LEDGER).write_text(f"../other/a.csv\n{other}/a.csv\nlink/a.csv\nrun/manifest.json\n")
    publish(folder(tmp_path / "new", "index.html"), out)
    assert (other / "a.csv").exists()
    assert (out / "run/manifest.json").exists()


def test_a_report_with_a_scenario_file_can_be_written_again(tmp_path):
    scenario = {"extends": "lets-roll", "name": "mine", "prestige": 5}
    run = labsim.simulate(scenario, games=2, jobs=1, log="games")
    labsim.report(run, tmp_path, jobs=1)
    first = contents(tmp_path)
    (tmp_path / "mine.toml").write_text("stale")
    labsim.report(run, tmp_path, jobs=1)
    assert contents(tmp_path) == first


def test_files_that_a_report_no_longer_needs_go_whatever_their_kind(tmp_path):
    out = tmp_path / "out"
    publish(folder(tmp_path / "old", "index.html", "weights-1.toml"), out)
    folder(out, "mine.toml")
    publish(folder(tmp_path / "new", "index.html"), out)
    assert [path.name for path in out.glob("*.toml")] == ["mine.toml"]


def test_a_file_of_the_report_that_the_ledger_lost_is_no_obstacle(tmp_path):
    draft, out = folder(tmp_path / "draft", "index.html", "scenario-1.toml"), tmp_path / "out"
    publish(draft, out)
    (out / LEDGER).write_text("index.html\n")
    publish(draft, out)
    assert "scenario-1.toml" in (out / LEDGER).read_text()


def test_a_report_tells_its_progress_unless_quiet(tmp_path, monkeypatch):
    run = labsim.simulate(difficulty="basic,potent", games=1, jobs=1, log="games")
    clock = SimpleNamespace(monotonic=itertools.count(step=20).__next__)
    monkeypatch.setattr("labsim.runs.progress.time", clock)
    line = f"report {run.path} --out {tmp_path} --jobs 1"
    told = cli(line)
    assert "2 of 3 pages" in told.stderr
    assert told.stdout == f"{tmp_path / 'index.html'}\n"
    assert cli(f"{line} --quiet").stderr == ""
