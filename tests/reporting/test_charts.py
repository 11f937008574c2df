import base64
import io
import itertools
import re
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import labsim
from labsim import charts
from labsim.games import GAMES
from labsim.games.labyrinth.data import COUNTRIES
from labsim.plots import board_geometry, colours
from labsim.reporting.html import TEMPLATES
from tests.reporting.conftest import ODD_NAME
from tests.runs.support import quick

ARGUMENTS = {"track": ["Prestige"], "card_uses": ["US"], "early_play": ["jihadist"]}
OF_ANY_RUN = [
    *("grid", "win_rates", "outcomes", "endings", "lengths", "chances", "decided", "comebacks"),
    *("calibration", "country_map", "countries", "stakes", *ARGUMENTS),
]
LAYOUT = GAMES["labyrinth"].layout


def assert_legible(figure):
    renderer = FigureCanvasAgg(figure).get_renderer()
    texts = [t for t in (*figure.texts, *figure.axes[0].texts) if t.get_text()]
    boxes = [(t.get_text(), t.get_window_extent(renderer).padded(-1)) for t in texts]
    for text, box in boxes:
        assert figure.bbox.count_contains(box.corners()) == 4, f"{text} is cut off"
    for (first, a), (second, b) in itertools.combinations(boxes, 2):
        assert not a.overlaps(b), f"{first} overlaps {second}"


@pytest.mark.parametrize("report", ["full", "one_game"])
@pytest.mark.parametrize("name", OF_ANY_RUN)
def test_each_chart_is_a_legible_figure_that_names_its_players(name, report, request):
    figure = getattr(charts, name)(request.getfixturevalue(report), *ARGUMENTS.get(name, []))
    assert isinstance(figure, Figure)
    assert any("random" in text.get_text() for text in figure.texts)
    assert_legible(figure)


def test_terror_wars_charts_are_legible(reconstruction):
    own = {"track": ["Arab Street"], "card_uses": ["us"], "early_play": ["us"]}
    for name in (*OF_ANY_RUN, "tornado"):
        assert_legible(getattr(charts, name)(reconstruction, *own.get(name, [])))
    assert_legible(charts.position("tw-total-war"))


@pytest.mark.filterwarnings("ignore:Glyph")
def test_users_names_fit_and_are_not_mathematics(mixed):
    for figure in (
        *(chart(mixed) for chart in (charts.grid, charts.win_rates, charts.outcomes)),
        charts.endings(mixed, 3),
        charts.position({"extends": "mission-accomplished", "name": ODD_NAME}),
    ):
        figure.savefig(io.BytesIO(), format="png")
        assert_legible(figure)


def test_a_long_title_is_wrapped_and_loses_no_word():
    name = "Pakistan on the brink after a long and costly war in both Afghanistan and Iraq"
    run = quick({"extends": "lets-roll", "name": name}, games=1, log="games")
    for figure in (charts.outcomes(run), charts.endings(run)):
        assert_legible(figure)
        assert set(name.split()) <= {w for text in figure.texts for w in text.get_text().split()}


def test_a_chart_of_several_matchups_is_titled_by_what_they_share():
    run = quick(["lets-roll", "anaconda"], jihadist="random", games=1, log="games")
    assert charts.outcomes(run).texts[0].get_text() == "2 scenarios for two players"


def test_a_track_draws_the_means_of_wins_and_losses_in_the_sides_colours(full):
    run = labsim.open_run(full)
    means = run.tracks_by_turn(columns="funding")
    lines = {
        line.get_color(): line.get_ydata() for line in charts.track(run, "funding").axes[0].lines
    }
    for winner, colour in (("us", colours.FIRST), ("jihadist", colours.SECOND)):
        assert list(lines[colour][:2]) == means.filter(winner=winner)["mean"][:2].to_list()
        assert colour in (TEMPLATES / "style.css").read_text()


def test_a_users_settings_are_neither_used_nor_changed(one_game):
    with matplotlib.rc_context({"text.usetex": True, "figure.facecolor": "black"}):
        assert charts.lengths(one_game).get_facecolor() == (1, 1, 1, 1)
        assert matplotlib.rcParams["text.usetex"]


def test_bad_input_says_what_would_be_right(one_game, mixed):
    with pytest.raises(labsim.BadInput, match="prestige"):
        charts.track(one_game, "prestiege")
    with pytest.raises(labsim.BadInput, match="jihadist"):
        charts.card_uses(one_game, "jihad")
    with pytest.raises(labsim.BadInput, match="say which matchup"):
        charts.endings(mixed)
    with pytest.raises(labsim.BadInput, match="--log turns"):
        charts.country_map(mixed, 0)


def test_the_schematic_has_exactly_the_maps_links():
    members = {area.id: area.spaces for area in LAYOUT.areas}
    drawn = {frozenset(p) for area in LAYOUT.areas for p in itertools.combinations(area.spaces, 2)}
    for ends in LAYOUT.links + LAYOUT.far_links:
        drawn |= set(map(frozenset, itertools.product(*(members.get(e, [e]) for e in ends))))
    assert drawn == {frozenset((a, b)) for a in COUNTRIES for b in COUNTRIES[a]["adjacent"]}
    assert (len(drawn), len(LAYOUT.spaces)) == (143, 38)


def test_no_link_passes_under_another_country_and_no_tiles_touch():
    boxes = {space.id: board_geometry.tile_box(space) for space in LAYOUT.spaces}
    for ends, line in zip(LAYOUT.links, board_geometry.link_lines(LAYOUT), strict=True):
        x, y = np.linspace(*line, 100).T
        for name, (left, right, top, bottom) in boxes.items():
            under = (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
            assert name in ends or not under.any(), (ends, name)
    for a, b in itertools.combinations(boxes.values(), 2):
        assert a[1] < b[0] or b[1] < a[0] or a[3] < b[2] or b[3] < a[2]


def test_a_notebook_shows_runs_figures_and_every_kind_of_position(one_game, mixed):
    run = labsim.open_run(one_game)
    assert "too few games" in run._repr_html_()
    assert "<script" not in labsim.open_run(mixed)._repr_html_()
    assert charts.grid(run)._repr_png_()[0].startswith(b"\x89PNG")
    for position in (
        labsim.show("lets-roll"),
        run.replay(0).position(0),
        labsim.play(us="random").position(0),
        labsim.resolve("lets-roll", ["us 3 reserves"])[0],
    ):
        image = base64.b64decode(re.search('base64,(.*?)"', position._repr_html_())[1])
        words = [word for word in ElementTree.fromstring(image).itertext() if word.strip()]
        at = words.index("Afghanistan")
        assert words[at + 1 : at + 3] == ["Islamist Rule", "4 cells"]
