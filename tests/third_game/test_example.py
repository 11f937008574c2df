"""examples/ridge, installed as its own package, and the defaults of `Game` that it relies on."""

import html
import importlib
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

import labsim
from labsim._loader import ROOT
from labsim.experiments import EXPERIMENTS
from labsim.games import GAMES, _add
from labsim.runs.plan.study_file import study_keys
from tests.cli.support import cli, rows
from tests.runs.support import assert_same_tables

EXAMPLE = ROOT.parent / "examples" / "ridge"
ONE, QUIET = "--jobs 1 -q", {"jobs": 1, "progress": False}
OTHER_GAMES = r"\b(US|(?i:jihadists?|cards?|decks?|difficult\w+|countr\w+|solitaire))\b"
MINE = """
import labsim

class Mine(labsim.Random):
    def choose(self, view, decision):
        view.note(f"at {view.height}")
        return super().choose(view, decision)
"""


def text(page):
    return html.unescape(re.sub("<[^>]+>", " ", page.read_text("utf-8")))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    source = shutil.copytree(EXAMPLE, folder / "source")
    offline = ["--offline", "--no-cache", "--no-deps", "--no-build-isolation"]
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable, *offline]
    subprocess.run([*install, "--target", folder / "site", source], check=True)
    return folder / "site"


@pytest.fixture(autouse=True)
def _in_this_process(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(site)
    monkeypatch.setitem(GAMES, "ridge", importlib.import_module("labsim_ridge").Ridge())
    (tmp_path / "mine.py").write_text(MINE)


def outside(line, *paths, status=0):
    """A command in a new process, which finds games only by their entry points."""
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, paths))}
    words = [sys.executable, "-m", "labsim", *line.split()]
    done = subprocess.run(words, env=env, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


def test_the_example_is_small_and_has_no_us():
    files = [path.read_text() for path in EXAMPLE.glob("*.*") if path.suffix in (".py", ".toml")]
    assert sum(len(each.splitlines()) for each in files) < 150
    assert not re.search(r"(?i)\bus\b|us_", "".join(files))


def test_two_jobs_play_the_games_of_one_and_get_a_report(site, tmp_path):
    line = "run ridge --climber bold --climber mine.py:Mine --games 300 --log plays -q"
    outside(f"{line} --jobs 2 --out two", site)
    cli(f"{line} --jobs 1 --out one")
    assert_same_tables(labsim.open_run("two"), labsim.open_run("one"))
    outside("report two --out report --jobs 1", site)
    assert "The Climber wins between" in text(tmp_path / "report/index.html")
    for page in (tmp_path / "report").rglob("*.html"):
        assert re.findall(OTHER_GAMES, text(page)) == [], page
    page = text(tmp_path / "report/matchups/ridge-winter-two-player-bold/index.html")
    assert "The tracks, turn by turn" in page
    assert "The map" not in page
    assert "which is not installed" in outside("summary two", status=2).stderr


def test_a_cluster_plays_it_and_notices_a_worker_without_it(site, tmp_path):
    pytest.importorskip("distributed")
    from tests.runs.test_cluster import Cluster

    dask = Cluster(tmp_path)
    try:
        dask.add_worker(shutil.copytree(site, dask.install("with-ridge"), dirs_exist_ok=True))
        options = {"climber": ["bold", "mine.py:Mine"], "games": 50, "progress": False}
        far = labsim.simulate("ridge-winter", scheduler=dask.client, **options)
        assert_same_tables(far, labsim.simulate("ridge-winter", jobs=1, **options))
        dask.add_worker()
        with pytest.raises(labsim.BadInput, match=r"game ridge is missing.*\n  - tcp://\S+\nInst"):
            labsim.simulate("ridge-winter", scheduler=dask.client, **options)
    finally:
        dask.stop()


def test_a_broken_game_leaves_the_others(site, tmp_path):
    info = tmp_path / "others" / "others-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: others\nVersion: 1\n")
    entries = "[labsim.games]\nabsent = nowhere:Game\ntwin = labsim_ridge:Ridge\n"
    (info / "entry_points.txt").write_text(entries)
    done = outside("list scenarios --json", site, info.parent)
    assert {row["game"] for row in json.loads(done.stdout)} == {"labyrinth", "terror-war", "ridge"}
    assert "nowhere:Game is left out. ModuleNotFoundError" in done.stderr
    assert "another game or scenario has the id ridge" in done.stderr
    assert outside("run --help", site, info.parent).stderr == ""  # it loads no game


def test_the_win_rate_is_that_of_the_rules():
    # Three steps in three days without a gust: three rolls from 3.
    (row,) = rows(f"run ridge-summer --set days=3 --set gusts=0 --games 3000 {ONE}")
    assert row["us_win_rate"] == pytest.approx((4 / 6) ** 3, abs=0.03)
    assert row["matchup"].startswith("ridge-summer/two-player/careful-vs-patient")


def test_sides_go_by_their_own_ids(tmp_path):
    def pairs(found):
        return [(row["climber"], row["storm"]) for row in found]

    (tmp_path / "s.toml").write_text('scenarios = "ridge-summer"\nstorm = "random"')
    few = f"--games 20 {ONE}"
    assert pairs(rows(f"run s.toml --climber=bold {few}")) == [("bold", "random")]
    run = labsim.simulate("ridge-summer", climber=labsim.Random(), games=2, **QUIET)
    assert pairs(run.matchups.to_dicts()) == [("random", "patient")]
    assert "bold-vs-patient" in labsim.play("ridge-summer", climber="bold").title
    assert "the Climber win rate" in cli(f"compare ridge-summer --vs storm=random {few}").stdout
    swept = rows(f"sweep ridge-summer --vary climber=bold,random --vary days=4,5 {few}")
    assert len(swept) == 4
    rated = rows(f"tournament ridge-summer --storm patient --table ratings {few}")
    assert {row["policy"] for row in rated} == {"careful", "bold", "random", "patient"}
    with pytest.raises(TypeError, match="did you mean climber"):
        labsim.play("ridge-summer", climbr="bold")


def test_a_users_policy_is_replayed_and_positions_play_on(tmp_path):
    run = labsim.simulate("ridge-winter", climber="mine.py:Mine", games=10, seed=4, **QUIET)
    played = [
        labsim.play("ridge-winter", climber="mine.py:Mine", seed=4, game_id=i) for i in (0, 9)
    ]
    (tmp_path / "mine.py").unlink()
    assert [run.replay(0), run.replay(9)] == played
    assert "Climber note: at 0" in str(played[0])
    long = next(account for account in map(run.replay, range(10)) if account.plays > 1)
    assert labsim.show(long.position(1))["days"] == 5
    assert labsim.play(long.position(1)).plays <= 5
    with pytest.raises(labsim.BadInput, match="is over"):
        labsim.play(long.position())


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("run ridge --us random", "its sides are climber and storm"),
        ("run ridge --difficulty hard", "it has no difficulties"),
        ("run ridge --set days=99", "from 0 to 30"),
        ("run ridge --storm bold", "unknown storm policy"),
        ("rebalance ridge", "no levers of its own"),
        ("reconstructions ridge", "nothing is assumed"),
        ("train ridge --side storm --out w.toml", "no weights to train"),
    ],
)
def test_what_it_lacks_is_refused_with_the_reason(line, why):
    assert why in cli(line, 2).stderr


class Toss(labsim.Game):
    """The least that a game can give."""

    id, name, sides, deciding_sides = "toss", "Toss", ("caller", "bank"), ("caller",)
    endings = (labsim.Ending("hit", "caller", "Hit", "a"), labsim.Ending("miss", "bank", "No", "b"))

    def play_turn(self, turn):
        return "hit" if turn.ask("caller", "face", ["1", "2"]) == str(turn.roll(2)) else "miss"


def test_a_solitaire_game_with_no_tracks_gets_a_report(monkeypatch, tmp_path):
    monkeypatch.setitem(GAMES, "toss", Toss())
    run = labsim.balance("toss", games=200, out="report", **QUIET)
    assert run.matchups["matchup"].to_list() == ["toss/solitaire/random-vs-rules"]
    assert "games of Toss for one player" in text(tmp_path / "report/index.html")
    assert "<img" not in labsim.show("toss")._repr_html_()
    assert "countries" not in run.tables
    for chart in (labsim.charts.country_map, lambda _: labsim.charts.position("toss")):
        with pytest.raises(labsim.BadInput, match="it has no map"):
            chart(run)
    with pytest.raises(labsim.BadInput, match="heuristic cannot play Toss"):
        labsim.play("toss", caller=type("Mine", (labsim.Heuristic,), {})())


def test_a_solitaire_games_policies_are_ranked(monkeypatch, tmp_path):
    monkeypatch.setitem(GAMES, "toss", Toss())
    ranked = labsim.tournament("toss", games=20, out="run", **QUIET)
    assert "for one player, “random” wins" in text(labsim.report("run", "report", jobs=1))
    assert labsim.charts.tournament(ranked.matrix).axes


def test_two_players_are_rated_at_one_difficulty(monkeypatch):
    monkeypatch.setitem(GAMES, "ridge", game := type(GAMES["ridge"])())
    game.difficulties = ("easy", "hard")
    line = f"tournament ridge-summer --games 20 {ONE} --difficulty"
    assert "solitaire" not in cli(f"{line} hard").stdout
    assert "one difficulty at a time" in cli(f"{line} all", 2).stderr


def test_a_side_whose_id_would_capture_another_games_option_is_refused():
    words = {*labsim.Options.__annotations__, *study_keys(EXPERIMENTS).ids}
    for word in words - {side for game in GAMES.values() for side in game.sides}:
        with pytest.raises(labsim.BadInput, match=f"cannot be called {word}"):
            _add(type("Clash", (Toss,), {"sides": (word, "bank")})(), {})


def test_rules_that_never_end_are_stopped(monkeypatch):
    monkeypatch.setitem(GAMES, "toss", Toss())
    monkeypatch.setattr(Toss, "play_turn", lambda self, turn: None)
    assert "had not ended after 10,000 turns" in cli(f"run toss --games 1 {ONE}", 2).stderr
