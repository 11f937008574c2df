"""Several levels of skill in `balance` and `run`: what is stored, printed and claimed."""

import html
import re
import shutil
import warnings

import numpy as np
import polars as pl
import pytest

import labsim
from labsim.analysis.rates import Rate
from labsim.analysis.summaries import RunSummary
from labsim.analysis.verdicts import shared_step_kind, shared_verdict
from labsim.experiments.common.contents import contents_of
from labsim.experiments.common.play import check_request
from labsim.reporting.findings import findings, headline, verdict
from labsim.reporting.reproduction_script import Script
from labsim.runs.arguments import request
from labsim.runs.plan import planner
from labsim.runs.plan.request import Question
from labsim.runs.store.manifest import skill_folder
from labsim.stats.intervals import wilson
from tests.analysis.made_up import MadeUp, results
from tests.cli.support import cli
from tests.cli.support import rows as printed_rows

QUICK = {"jobs": 1, "progress": False, "log": "games"}
ASKED = {"us": "heuristic", "skill": "random", "difficulty": ["basic", "potent"], **QUICK}
VERDICTS = re.compile("close to even|favours the|in favour of|lopsided| ahead", re.IGNORECASE)


def record(rate, games=10_000):
    wins = round(rate * games)
    return Rate(games, wins, *wilson(wins, games))


@pytest.mark.parametrize(
    ("records", "label"),
    [
        ([record(0.45), record(0.55)], "close to even"),
        ([record(0.70), record(0.46)], "depends on skill"),
        ([record(0.70), record(0.55)], "depends on skill"),
        ([record(0.60), record(0.50)], "depends on skill"),
        ([record(0.90), record(0.10)], "depends on skill"),
        ([record(0.90), record(0.85)], "lopsided for the US"),
        ([record(0.90), record(0.70)], "favours the US"),
        ([record(0.10), record(0.30), record(0.15)], "favours the Jihadist"),
        ([record(0.90), record(0.60)], "US ahead"),
        ([record(0.45), record(0.55), record(0.75)], "depends on skill"),
        ([record(0.50), record(0.50, 10)], "too few games"),
        ([record(0.90), None], "too few games"),
    ],
)
def test_a_verdict_is_the_most_that_every_level_bears_out(records, label):
    for order in (records, records[::-1]):
        assert shared_verdict(order, ("US", "Jihadist")).label == label


def test_a_step_must_be_of_one_kind_at_every_level():
    def step(size, kind, reach=0.02):
        row = {"difference": size, "ci_low": size - reach, "ci_high": size + reach}
        return row | {"verdict": kind, "clear": abs(size) > reach, "easier_win_rate": 0.5}

    assert shared_step_kind([step(-0.3, "harder"), step(-0.1, "harder")]) == "harder"
    assert shared_step_kind([step(-0.3, "harder"), step(-0.01, "small")]) == "depends"
    assert shared_step_kind([step(-0.08, "harder"), step(-0.06, "unclear")]) == "falls"
    assert shared_step_kind([step(-0.08, "harder"), step(0, "unclear", 0.2)]) == "unclear"
    assert shared_step_kind([step(-0.3, "harder"), None]) == "unclear"


def test_the_findings_name_only_what_holds_at_both_levels():
    def ladder(player, **rates):
        luck = (np.arange(5000) + 0.5) / 5000
        run = MadeUp(**{level: results(luck < rate) for level, rate in rates.items()})
        for matchup in run.manifest["matchups"]:
            matchup["columns"]["us"] = player
        return run

    strong = ladder("strong", basic=0.95, coherent=0.7, attractive=0.7, potent=0.55)
    weak = ladder("weak", basic=0.9, coherent=0.65, attractive=0.46, potent=0.45)
    summary = RunSummary(strong, {"weak": weak})
    found = dict(findings(summary))
    assert found["Lopsided for the US."].endswith("in Let's Roll! at Basic.")
    assert found["Favours the US."].endswith("in Let's Roll! at Coherent.")
    assert found["Close to even."].endswith("in Let's Roll! at Potent.")
    assert (
        "at Attractive. The US wins 70.0% with “strong” and 46.0% with “weak”."
        in found["Depends on skill."]
    )
    assert "from Basic to Coherent (25 points)." in found["Steps that matter."]
    assert "Coherent to Attractive" in found["Steps that depend on skill."]
    assert "Steps that hardly matter." not in found
    assert "in 3 of 4 matchups; in 1 the balance depends on skill" in headline(summary)
    assert not VERDICTS.search(verdict(summary, summary.names[2]))


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    """The heuristic is ahead at Basic and near to even at Potent; `random` hardly ever wins."""
    return labsim.balance("lets-roll", games=200, out=tmp_path_factory.mktemp("skill"), **ASKED)


def text_of(page):
    return html.unescape(re.sub(r"<[^>]+>", " ", page))


def test_the_main_run_holds_only_the_main_players_games(both):
    alone = labsim.simulate("lets-roll", games=200, **ASKED | {"skill": None})
    assert both.win_rates()[:, : alone.win_rates().width].equals(alone.win_rates())
    assert both.win_rates("us").equals(alone.win_rates("us"))
    assert pl.read_parquet(both.path / "games").equals(alone.games.collect())
    assert alone.skills == {}
    assert "verdict" not in alone.win_rates().columns


def test_another_level_plays_the_games_that_it_would_alone(both):
    alone = labsim.simulate("lets-roll", games=200, **ASKED | {"us": "random", "skill": None})
    assert labsim.open_run(both.path).skills["random"].games.collect().equals(alone.games.collect())
    rows = both.win_rates()
    assert rows["ci_high_random"].to_list() == alone.win_rates()["ci_high"].to_list()
    assert rows.select("verdict", "holds").rows() == [("depends on skill", False)] * 2


def test_no_page_gives_a_verdict_where_the_levels_disagree(both):
    pages = [both.path.parent / "index.html", *both.path.parent.glob("matchups/*/index.html")]
    assert len(pages) == 3
    for page in [*(each.read_text("utf-8") for each in pages), both._repr_html_()]:
        text = re.sub("Blue favours the|Ahead at deck's end", "", text_of(page))
        assert "depends on skill" in text
        assert "“random”" in text
        assert not VERDICTS.search(text.partition("A US win:")[0])


def test_the_charts_show_both_levels(both):
    for chart in (labsim.charts.grid, labsim.charts.win_rates):
        words = " ".join(text.get_text() for text in chart(both).axes[0].texts)
        assert "(heuristic)" in words
        assert "(random)" in words


def test_the_command_prints_a_row_for_each_matchup(both):
    line = "run lets-roll --us heuristic --skill random --games 200 --jobs 1 -q"
    assert printed_rows(line) == [both.win_rates().row(0, named=True)]
    assert re.search("heuristic wins +random wins +verdict", cli(line).stdout)
    assert "depends on skill" in cli(f"summary {both.path}").stdout


def test_a_game_of_either_level_replays(both):
    assert "potent/heuristic-vs" in both.replay(3, "potent").title
    for matchup in ("potent/random", "lets-roll/potent/random-vs-flowchart"):
        assert "potent/random-vs" in both.replay(3, matchup).title


def test_a_level_is_added_extended_and_dropped_without_losing_games(tmp_path):
    def play(**asked):
        return labsim.simulate(us="heuristic", out=tmp_path, **QUICK, **asked)

    first = {path: path.stat().st_mtime_ns for path in play(games=10).path.rglob("*.parquet")}
    assert play(games=10, skill="invade").skills["invade"].matchups["games"].item() == 10
    assert {path: path.stat().st_mtime_ns for path in first} == first
    assert play(games=20, skill="none").skills == {}
    grown = play(games=30, skill="invade").skills["invade"].games.collect()
    assert grown.equals(labsim.simulate(us="invade", games=30, **QUICK).games.collect())


def test_each_level_is_played_to_the_precision():
    run = labsim.simulate(us="random", skill="heuristic", precision=0.05, **QUICK)
    row = run.win_rates().row(0, named=True)
    assert row["games"] < row["games_heuristic"]
    assert row["ci_high_heuristic"] - row["ci_low_heuristic"] <= 0.1


@pytest.mark.parametrize("stray", [False, True])
def test_a_level_that_is_missing_or_of_another_run_gives_no_verdict(both, tmp_path, stray):
    shutil.copytree(both.path, tmp_path / "run", ignore=shutil.ignore_patterns("skill"))
    if stray:
        asked = ASKED | {"us": "random", "skill": None}
        labsim.simulate(games=5, seed=1, out=tmp_path / "run/skill/random", **asked)
    run = labsim.open_run(tmp_path / "run")
    assert run.win_rates().select("games_random", "holds").rows() == [(None, False)] * 2
    index = labsim.report(run, tmp_path / "report", jobs=1, progress=False)
    assert "The games of “random” are not all played" in text_of(index.read_text("utf-8"))


def test_balance_adds_the_games_default_level_unless_it_is_the_main_player(tmp_path, monkeypatch):
    monkeypatch.setattr("labsim.api.studies.report", lambda *_, **__: None)

    def levels(**asked):
        run = labsim.balance("lets-roll", difficulty="basic", games=2, **QUICK, **asked)
        return list(run.skills)

    monkeypatch.chdir(tmp_path)
    assert levels(us="random") == ["heuristic"]
    assert levels(us="random", skill="none") == []
    assert levels(us="random", skill=["invade", "default", "Invade"]) == ["invade", "heuristic"]
    assert levels(us="random", skill={"invade": "go-soft"}) == ["invade"]  # sets the other aside
    assert levels(us={"mine": labsim.Heuristic()}) == []
    assert labsim.simulate("tw-historical", skill="default", games=1, **QUICK).skills == {}


def test_several_main_players_share_a_level_and_two_players_keep_their_opponent():
    seats = {"us": ["heuristic", "invade"], "jihadist": ["flowchart", "random"]}
    run = labsim.simulate(**seats, skill="go-soft", games=20, **QUICK)
    level = dict(run.skills["go-soft"].win_rates()["jihadist", "us_win_rate"].rows())
    assert len(level) == 2
    rows = run.win_rates()["jihadist", "us_win_rate_go-soft"].rows()
    assert sorted(rows) == sorted([*level.items()] * 2)


def test_a_study_file_names_levels_and_the_command_replaces_them(tmp_path):
    study = tmp_path / "study.toml"
    study.write_text('scenarios = "anaconda"\nus = "heuristic"\nskill = ["random"]\ngames = 2')
    assert list(labsim.simulate(study, **QUICK).skills) == ["random"]
    assert list(labsim.simulate(study, skill="invade", **QUICK).skills) == ["invade"]
    assert labsim.simulate(study, skill="none", **QUICK).skills == {}
    with pytest.raises(labsim.BadInput, match="skill: does not apply to sweep"):
        labsim.sweep(study, vary="prestige=4..5", **QUICK)


@pytest.mark.parametrize(
    ("skill", "why"),
    [([], "empty"), ("flowchart", "unknown us policy"), (["none", "random"], "none stands alone")],
)
def test_a_bad_level_is_refused_before_any_game(tmp_path, skill, why):
    with pytest.raises(labsim.BadInput, match=f"skill: .*{why}"):
        labsim.balance(us="heuristic", skill=skill, out=tmp_path / "report", **QUICK)
    assert not (tmp_path / "report").exists()


def test_every_name_has_a_folder_of_its_own_within_the_run(tmp_path):
    names = ["a", "A", "a/b", "a-b", "..", "", "强", "弱", "x" * 300, "x" * 301]
    folders = {skill_folder(tmp_path, name) for name in names}
    assert len({folder.name.lower() for folder in folders}) == len(names)
    assert {folder.resolve().parent for folder in folders} == {tmp_path.resolve() / "skill"}


def test_the_script_of_a_report_plays_every_level_again(tmp_path, monkeypatch):
    run = labsim.simulate(us="heuristic", skill={"bold": "invade"}, games=5, **QUICK)
    monkeypatch.chdir(tmp_path)
    exec(Script(contents_of(RunSummary(run))).text, {})
    again = labsim.open_run("new-run").skills["invade"].games.collect()
    assert again["plays"].equals(run.skills["bold"].games.collect()["plays"])


def test_a_slow_player_anywhere_means_fewer_games_by_default(monkeypatch):
    monkeypatch.setattr(planner, "SLOW_PLAYER", "random")
    fewer = planner.WITH_SLOW_PLAYER

    def compared(vs="prestige=5", **asked):
        with warnings.catch_warnings(action="ignore"):
            question = Question("compare", {"vs": vs})
            return check_request(request(None, question=question, **asked)).study().games

    assert compared(us="heuristic") == 10_000
    assert compared(us="random", games=7) == 7
    assert compared(us="heuristic", vs="us=random") == fewer["compare"]
    assert compared(us="heuristic", jihadist="random") == fewer["compare"]
    assert (
        check_request(request(None, us="invade", skill="random"), "balance").games
        == fewer["balance"]
    )
    assert check_request(request(None, us="random")).games == 1000
