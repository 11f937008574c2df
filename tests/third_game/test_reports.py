import html
import re

import pytest

import labsim
from tests.cli.support import rows
from tests.reporting.test_charts import OF_ANY_RUN, assert_legible

QUIET = {"jobs": 1, "progress": False}
LABYRINTHS = r"(?i)\b(cards?|decks?|deals?|jihadists?|prestige|turns? \d|difficulties)\b"


def text(page):
    return html.unescape(re.sub("<[^>]+>", " ", page.read_text("utf-8")))


@pytest.fixture(scope="module")
def balance(tmp_path_factory):
    folder = tmp_path_factory.mktemp("balance")
    labsim.balance("ridge", difficulty="hard", games=400, out=folder, **QUIET)
    return folder


def test_every_file_of_a_report_says_that_it_is_of_a_reconstruction(balance):
    files = [path for kind in ("html", "svg", "csv") for path in balance.rglob(f"*.{kind}")]
    assert len(files) > 40
    assert [path for path in files if "reconstruction" not in path.read_text("utf-8")] == []


def test_pages_and_charts_use_the_games_own_words(balance):
    for path in (*balance.rglob("*.html"), *balance.rglob("*.svg")):
        assert re.findall(LABYRINTHS, text(path)) == [], path
    page = text(balance / "matchups/north-face-hard/index.html")
    assert "How the hours are spent" in page
    assert "typical draw" in page


def test_a_report_written_later_shows_the_cases_again(balance, tmp_path):
    labsim.report(balance, tmp_path, jobs=1)
    for page in ("index.html", "matchups/north-face-hard/index.html"):
        assert "Nobody knows." in text(tmp_path / page)
        assert re.search(r"to 7\d\.\d% \(Loose rock, high\)", text(tmp_path / page))


def test_a_report_without_the_cases_gives_a_command_that_plays_them(tmp_path):
    run = labsim.simulate("north-face", us="timid", set={"days": 2}, games=5, log="games", **QUIET)
    page = text(labsim.report(run, tmp_path, jobs=1))
    (command,) = re.findall("labsim (sensitivity [^\n]*)", page)
    assert "did not play" in page
    assert rows(f"{command} --games 2 --jobs 1")[0]["base"] == (run.matchups["matchup"].item())
    # All five are draws, which favour nobody.
    assert re.search(
        "draws 100% and loses 0%. With “.+” playing, draws are the usual result.", page
    )
    assert "favour" not in page.partition("Blue favours")[0]


def test_a_draw_is_no_win_for_the_second_side_in_the_chances():
    run = labsim.simulate("north-face", us="timid", games=90, **QUIET)
    assert run.comebacks()["games_behind"].to_list() == [90] * 4
    assert run.comebacks()["comebacks"].sum() == 0
    assert run.deciding_turns()["decided"][0] == 90


def test_each_experiment_has_its_report_and_its_chart(tmp_path):
    asked = {
        "compare": ({"vs": {"slip": 3}}, labsim.charts.comparison),
        "sweep": ({"vary": {"slip": [1, 6]}}, labsim.charts.sweep),
        "rebalance": ({"target": 0.25, "tolerance": 0.25}, labsim.charts.rebalance),
        "tournament": ({}, labsim.charts.tournament),
        "sensitivity": ({"us": ["heuristic", "timid"]}, labsim.charts.rivals),
    }
    for kind, (options, chart) in asked.items():
        folder = tmp_path / kind
        options |= {"games": 20, "log": "games", "out": folder / "run"}
        result = getattr(labsim, kind)("north-face", **options, **QUIET)
        page = text(labsim.report(folder / "run", folder, jobs=1))
        assert "draw" in page.rpartition("In detail")[0].lower(), kind
        assert re.findall(LABYRINTHS, page) == [], kind
        assert any("reconstruction" in each.get_text() for each in chart(result).texts), kind
        assert_legible(chart(result))


@pytest.mark.parametrize("name", [*OF_ANY_RUN, "tornado"])
def test_each_chart_saved_alone_is_legible_and_says_what_it_is_of(balance, name):
    own = {"track": ["height"], "card_uses": ["us"], "early_play": ["us"]}.get(name, [])
    figure = getattr(labsim.charts, name)(balance, *own, *["north-face"] * (name != "grid"))
    assert any("reconstruction" in each.get_text() for each in figure.texts)
    assert_legible(figure)


def test_charts_cope_with_no_wins_at_all(balance):
    figure = labsim.charts.tornado(labsim.sensitivity("north-face", us="timid", games=5, **QUIET))
    assert [each.get_text() for each in figure.axes[0].texts] == [
        "The US wins no game in any case."
    ]
    assert_legible(figure)
    with pytest.raises(labsim.BadInput, match="say which matchup"):
        labsim.charts.tornado(balance)
    with pytest.raises(labsim.BadInput, match="does not apply"):
        labsim.charts.card_uses(balance, "rock", "north-face")
