import pytest

from labsim import BadInput
from labsim.reporting.folder import LEDGER, publish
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
