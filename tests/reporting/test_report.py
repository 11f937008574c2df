import csv
import html
import json
import re
import shlex
import shutil
from xml.etree import ElementTree

import polars as pl
import pytest

import labsim
from labsim.reporting.publishing import LEDGER
from tests.reporting.conftest import ODD_NAME, ODD_POLICY
from tests.runs.support import assert_same_tables, command, quick

OWN_SCRIPT = b'<script src="../../replay.js" defer></script>'


def text(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", page.read_text("utf-8"))).split())


def commands(page):
    found = re.findall('class="command"><code>(.*?)</code>', page.read_text("utf-8"))
    return [shlex.split(html.unescape(line))[1:] for line in found]


def matchup(report):
    return min(report.glob("matchups/*/index.html"))


def files(report):
    return {name: (report / name).read_bytes() for name in (report / LEDGER).read_text().split()}


def test_pages_give_the_runs_own_figures_and_what_they_rest_on(full):
    run = labsim.open_run(full)
    [row] = run.win_rates().to_dicts()
    for page in (full / "index.html", matchup(full)):
        assert f"{row['us_win_rate']:.0%}" in text(page)
        assert f"{100 * row['ci_low']:.0f}\N{EN DASH}{row['ci_high']:.0%}" in text(page)
        assert all(caveat in text(page) for caveat in run.manifest["game"]["caveats"])
        assert "US: random." in text(page)
        assert "prestige = 12" in text(page)


def test_a_matchups_page_names_the_track_that_parts_wins_from_losses(full):
    run = labsim.open_run(full)
    name, *said = re.search(
        r"apart in (.*?): (\S+) on .*?against (\S+)", text(matchup(full))
    ).groups()
    [column] = [track.column for track in run.tracks if track.name == name]
    early = run.turns.filter(turn=2).join(run.games.select("game_id", "us_won"), on="game_id")
    means = early.group_by("us_won").agg(pl.mean(column)).sort("us_won", descending=True).collect()
    assert said == [f"{mean:.1f}" for mean in means[column]]


def test_every_chart_has_alt_text_and_its_data(full):
    page = matchup(full)
    images = re.findall('<img src="(.*?).svg" alt="(.*?)"', page.read_text("utf-8"))
    assert {name for name, _ in images} == {path.stem for path in page.parent.glob("*.svg")}
    assert {"map", "chances", "track-prestige", "early-play-us"} < {name for name, _ in images}
    for name, alt in images:
        assert len(alt) > 40
        assert len(pl.read_csv(page.parent / f"{name}.csv")) > 0
    stored = pl.read_csv(page.parent / "endings.csv")
    assert stored["games"].to_list() == labsim.open_run(full).ways_of_ending()["games"].to_list()


def test_the_commands_on_a_page_work(mixed, one_game, tmp_path):
    page = max(mixed.glob("matchups/*/game-*.html"))
    [replay] = commands(page)
    assert command(*replay).stdout.splitlines()[-1] in text(page)
    assert command(*commands(one_game / "index.html")[0], cwd=tmp_path).returncode == 0
    assert_same_tables(tmp_path / "new-run", one_game / "run")


def test_one_game_claims_nothing(one_game):
    assert "the only game of" in text(one_game / "index.html")
    assert "too few games" in text(one_game / "index.html")
    assert "at least 30 wins for each side" in text(matchup(one_game))
    for name, content in files(one_game).items():
        assert not re.search(rb"\b(nan|NaN|inf|None)\b", content), name


def test_a_partial_run_without_a_us_win_says_both(partial):
    index = text(partial / "index.html")
    assert "holds 40 of 60 games" in index
    assert "not played" in index
    assert "The US wins 0% of its games" in index
    assert len(list(partial.glob("matchups/*"))) == 2
    for phrase in ("This run is partial", "The US wins no game", "--log turns"):
        assert phrase in text(matchup(partial))


def test_a_run_with_no_game_yet_has_an_index(tmp_path):
    run = quick(games=1, out=tmp_path / "run")
    for shard in run.path.glob("*/*.parquet"):
        shard.unlink()
    with pytest.warns(labsim.PartialRun):
        assert "No game" in text(labsim.report(run.path, tmp_path / "report"))


def test_users_text_stays_text(mixed):
    assert len(list(mixed.glob("matchups/*/index.html"))) == 4
    assert ODD_NAME in text(mixed / "index.html")
    assert "Two players: US win rate" in text(mixed / "index.html")
    for name, content in files(mixed).items():
        content = content.replace(OWN_SCRIPT, b"")
        assert re.fullmatch(r"([a-z0-9-]+/)*[a-z0-9-]+\.[a-z]+", name)
        assert name.endswith((".csv", ".toml")) or not re.search(b"<script|=<b>", content)
        if name.endswith(".svg"):
            ElementTree.fromstring(content)
    assert "=<b>$x^{$" in "".join(ElementTree.parse(mixed / "grid.svg").getroot().itertext())
    with open(mixed / "grid.csv", encoding="utf-8-sig") as file:
        assert {row["us"] for row in csv.DictReader(file)} == {f"'{ODD_POLICY}"}


def test_workers_write_the_same_report(partial, tmp_path, monkeypatch):
    monkeypatch.setattr("labsim.reporting.writing.PAGES_A_WORKER", 1)
    with pytest.warns(labsim.PartialRun):
        labsim.report(partial, tmp_path, jobs=2)
    assert files(tmp_path) == files(partial)


def test_games_that_no_longer_replay_leave_the_rest_of_the_report(one_game, tmp_path):
    manifest = shutil.copytree(one_game / "run", tmp_path / "run") / "manifest.json"
    manifest.write_text(
        json.dumps({**json.loads(manifest.read_text()), "seed": 5, "signature": "x"})
    )
    labsim.report(tmp_path / "run", tmp_path)
    assert "The rules or policies have changed" in text(matchup(tmp_path))
    assert not list(tmp_path.rglob("game-*.html"))
