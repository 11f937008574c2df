"""`compare` and `cards` at several levels of skill."""

import pytest

import labsim
from labsim.analysis.summaries import RunSummary
from labsim.experiments.common.contents import contents_of
from labsim.experiments.common.play import check_request
from labsim.experiments.common.skill import agreement
from labsim.reporting.reproduction_script import Script
from labsim.runs.arguments import request

QUICK = {"jobs": 1, "progress": False}
ADDED = ("skill", "finding", "agreement")


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        ([(5, True), (20, True)], "holds"),
        ([(1, False), (-1, False)], "not-clear"),
        ([(5, True), (-5, True)], "depends"),
        ([(9, True), (0, False)], "depends"),
        ([(3, True), (1, False)], "unsettled"),
        ([(3, True), (4, True), (1, False)], "unsettled"),
    ],
)
def test_an_effect_holds_only_if_it_is_clear_and_alike_at_every_level(effects, expected):
    rows = [
        {"effect": size, "ci_low": size - 2, "ci_high": size + 2, "significant": clear}
        for size, clear in effects
    ]
    assert agreement(rows, "effect") == expected


@pytest.mark.parametrize(
    ("ask", "own"),
    [
        (labsim.compare, {"vs": [{"prestige": 3}, {"funding": 8}]}),
        (labsim.cards, {"card": ["taliban", "fata"]}),
    ],
)
def test_each_level_gets_the_rows_that_it_would_alone(ask, own):
    asked = {"difficulty": ["basic", "potent"], "games": 40, **own, **QUICK}
    rows = ask(us="heuristic", skill="invade", **asked).to_dicts()
    assert [(row["finding"], row["skill"]) for row in rows] == [
        (number, player) for number in range(4) for player in ("heuristic", "invade")
    ]
    for player in ("heuristic", "invade"):
        alone = ask(us=player, **asked).to_dicts()
        assert not set(ADDED) & alone[0].keys()
        keys = [key for key in alone[0] if key != "verdict"]
        found = (row for row in rows if row["skill"] == player)
        assert sorted(repr([row[key] for key in keys]) for row in found) == sorted(
            repr([row[key] for key in keys]) for row in alone
        )
    for first, second in zip(rows[::2], rows[1::2], strict=True):
        assert [first.get(k) for k in ("changes", "card")] == [
            second.get(k) for k in ("changes", "card")
        ]


def test_a_change_that_only_one_player_feels_gets_no_verdict(tmp_path, monkeypatch):
    """`random` loses nearly every game, with or without the change."""
    asked = {"us": "heuristic", "skill": "random", "vs": "prestige=1", "log": "games", **QUICK}
    rows = labsim.compare(games=200, out=tmp_path / "run", **asked)
    assert rows.select("significant", "agreement").rows() == [(True, "depends"), (False, "depends")]
    (verdict,) = set(rows["verdict"])
    assert verdict.startswith("The effect depends on skill")
    index = labsim.report(tmp_path / "run", tmp_path / "report", **QUICK)
    assert verdict in index.read_text("utf-8")
    assert "helps the Jihadist" not in index.read_text("utf-8")
    pages = [page.read_text("utf-8") for page in index.parent.glob("matchups/*/index.html")]
    assert len(pages) == 4
    assert sum("The balance depends on skill" in page for page in pages) >= 2
    assert not any("playing, it" in page for page in pages)

    monkeypatch.chdir(tmp_path)
    exec(Script(contents_of(RunSummary(labsim.open_run("run")))).text, {})
    assert labsim.open_run("new-run").experiment.rows == rows.to_dicts()
    assert labsim.compare(games=210, out="run", **asked)["games"].to_list() == [210, 210]


def test_a_card_table_has_a_line_for_each_event(tmp_path):
    asked = {"card": ["taliban", "fata"], "games": 10, "log": "games", **QUICK}
    rows = labsim.cards(us="heuristic", skill="random", out=tmp_path / "run", **asked)
    page = labsim.open_run(tmp_path / "run")._repr_html_()
    assert page.count("Taliban (Jihadist)") == 1
    assert "With random" in page
    words = [text.get_text() for text in labsim.charts.cards(rows, top=1).axes[0].texts]
    assert [sum(f"({p})" in word for word in words) for p in ("heuristic", "random")] == [1, 1]


def test_a_level_that_is_the_main_player_adds_nothing():
    rows = labsim.compare(us="heuristic", skill="heuristic", vs="prestige=5", games=2, **QUICK)
    assert len(rows) == 1
    assert "skill" not in rows.columns


def test_b_may_change_the_opponent_but_not_the_player_whose_skill_is_varied():
    asked = {"us": "heuristic", "jihadist": "heuristic", "skill": "invade", "games": 2, **QUICK}
    assert len(labsim.compare(vs="jihadist=random", **asked)) == 2
    with pytest.raises(labsim.BadInput, match="B changes the us policy, which skill sets"):
        labsim.compare(vs="us=random", **asked)


@pytest.mark.parametrize(
    "keys", ['skill = "random"\n[compare]\n', '[compare]\nskill = ["random"]\n']
)
def test_a_study_file_may_ask_for_it(tmp_path, keys):
    study = tmp_path / "study.toml"
    study.write_text(f'scenarios = "anaconda"\nus = "heuristic"\ngames = 2\n{keys}vs.prestige = 5')
    assert labsim.compare(study, **QUICK)["skill"].to_list() == ["heuristic", "random"]
    assert len(labsim.compare(study, skill="none", **QUICK)) == 1


def test_the_bracket_lets_each_side_search_in_turn():
    search = "search:rollouts=200"
    planned = check_request(request("bracket", us="heuristic", jihadist="heuristic"))
    assert [matchup.id for matchup in planned.matchups] == [
        f"lets-roll/two-player/{us}-vs-{jihadist}"
        for us, jihadist in [("heuristic",) * 2, (search, "heuristic"), ("heuristic", search)]
    ]
