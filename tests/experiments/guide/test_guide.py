"""The guide as an experiment: kept, resumed, printed and drawn, for both games."""

import re

import pytest

import labsim
from labsim.experiments.common.play import run_experiment
from labsim.experiments.guide import advice
from labsim.experiments.guide.questions import Question
from labsim.games import GAMES
from labsim.games.scenarios import load_scenario
from labsim.stats.paired import Pairs
from tests.cli.support import cli
from tests.cli.support import rows as printed
from tests.experiments.guide.test_known_answers import ALONE, ONE_DIE
from tests.third_game.ridge import Ridge

PARTS = ["openings", "defeats"]


def rows(guide):
    return guide.run.experiment.rows


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    out = tmp_path_factory.mktemp("guide")
    return labsim.guide({**ONE_DIE, "name": "<b>die</b>"}, games=150, out=out, **ALONE), out


def test_a_guide_that_is_resumed_or_shared_out_is_the_same(tmp_path):
    whole = labsim.guide(ONE_DIE, part=PARTS, games=200, **ALONE)
    run = tmp_path / "run"
    run_experiment("guide", ONE_DIE, run, {**ALONE, "games": 90}, {"part": PARTS})
    min((run / "games").glob("00001-*")).unlink()
    result = run_experiment(
        "guide", ONE_DIE, run, {**ALONE, "games": 200, "jobs": 2}, {"part": PARTS}
    )
    assert list(result.rows) == rows(whole)


def test_the_page_opens_with_the_advice_and_links_its_replays(kept):
    guide, out = kept
    page = (out / "index.html").read_text("utf-8")
    assert re.findall(r'<section id="([\w-]+)"', page)[0] == "advice"
    assert all(lead in page for lead in guide.advice["lead"])
    assert "<b>die" not in page
    links = re.findall(r'href="([^"#:]+)"', page)
    assert [link for link in links if not (out / link).exists()] == []
    assert any(link.endswith(f"game-{guide.defeats['game_id'][0]}.html") for link in links)
    assert "The table of cards is left out: no event can occur in it." in page
    assert labsim.open_run(out).experiment.rows == rows(guide)


def test_each_chart_is_drawn_and_one_that_is_left_out_is_refused(kept):
    assert labsim.charts.guide(kept[0], "map").axes
    with pytest.raises(labsim.BadInput, match="chart"):
        labsim.charts.guide(kept[1], "cards")


def test_a_study_file_holds_a_guide_of_several_matchups(tmp_path):
    (study := tmp_path / "study.toml").write_text(
        'scenarios = ["lets-roll", "anaconda"]\nus = "random"\ngames = 8\n'
        '[guide]\nparts = ["openings"]\n'
    )
    run = labsim.simulate(study, jobs=1, progress=False)
    openings = [row for row in run.experiment.rows if row["table"] == "openings"]
    assert len({row["matchup"] for row in openings}) == 2
    assert "In Anaconda" in run._repr_html_()


def test_the_command_prints_the_table_that_is_asked_for():
    line = "guide lets-roll --us random --games 4 --jobs 1 --part openings --part luck"
    assert {"opening", "us_win_rate", "behind", "behind_low"} <= printed(
        f"{line} --table openings"
    )[0].keys()
    assert "Invade Afghanistan" in cli(line).stdout
    assert "not among the parts" in cli(f"{line} --table cards", 2).stderr


def test_terror_war_has_its_notice_its_range_and_its_reason_for_no_luck():
    guide = labsim.guide("tw-small-axis", part=["openings", "luck", "skill"], games=300, **ALONE)
    assert guide.luck.is_empty()
    assert "no deal" in guide.left_out["why"].item()
    assert set(guide.openings["opening"]) == {
        "axis-of-evil",
        "total-war",
        "small-axis",
        "global-posture",
    }
    assert guide.openings["reconstruction"].all()
    assert "describes a reconstruction" in repr(guide)
    assert len(guide.advice)
    assert (guide.advice["range_low"] <= guide.advice["range_high"]).all()
    assert all("other reconstructions" in text for text in guide.advice["advice"])


def test_a_game_that_names_no_intervention_gets_the_parts_that_need_none(monkeypatch):
    monkeypatch.setitem(GAMES, "ridge", Ridge())
    guide = labsim.guide("south-face", games=70, jobs=1, progress=False)
    assert set(guide.left_out["part"]) >= {"operations", "openings", "countries", "cards", "luck"}
    assert guide.defeats["games"].sum() == 70
    assert "defeat" in guide._repr_html_()


def test_openings_follow_a_designers_position():
    keys = {
        "map.nigeria": {"kind": "sunni", "resources": 3, "adjacent": ["sudan"]},
        "countries.nigeria.governance": "islamist",
        "countries.gulf-states.alignment": "adversary",
    }
    game = GAMES["labyrinth"]
    asked = game.interventions(load_scenario("lets-roll", keys)[1])
    plans = [plan.id for plan in asked.openings]
    assert plans[0] == "invade-nigeria"
    assert "build-up-gulf-states" not in plans
    assert "nigeria" in [step.country for step in asked.steps]
    soft = game.interventions(load_scenario("mission-accomplished", {"us_posture": "soft"})[1])
    assert "withdraw" in [plan.id for plan in soft.openings]


def test_a_finding_that_fresh_games_do_not_bear_out_is_dropped():
    question = Question("cards", {}, 0, 1)
    question.row = {"effect": 0.1}
    assert advice.holds_again(question, Pairs(1000, 50, 150), 10, 0.02)
    assert not advice.holds_again(question, Pairs(1000, 150, 50), 10, 0.02)
    marginal = Pairs(1000, 85, 115)
    assert advice.holds_again(question, marginal, 1, 0.02)
    assert not advice.holds_again(question, marginal, 10, 0.02)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"part": "tactics"}, "unknown part"),
        ({"scenario": "tw-historical", "part": "luck"}, "has no deal"),
        ({"out": "guide.html"}, "out is a folder"),
    ],
)
def test_mistakes_are_refused_before_any_game(options, message):
    with pytest.raises(labsim.BadInput, match=message):
        labsim.guide(**options, **ALONE)
