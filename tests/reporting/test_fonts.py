import io
import warnings

import pytest

import labsim
from labsim.plots.canvas import Canvas, house_style, to_svg
from labsim.plots.fonts import FONT, fonts_for

ELSEWHERE = "\N{SCRIPT SMALL G}"
"""Not in DejaVu Sans, but in the STIX fonts that come with matplotlib."""
NOWHERE = "\U0002fa1e\U0002fa1f"
"""Unassigned, so in no font."""


def drawn(text):
    with house_style():
        figure = Canvas()
        figure.write(1, 1, text)
    return figure


def warned(work):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        work()
    return [str(each.message) for each in caught]


def test_a_letter_is_set_in_any_font_that_has_it():
    figure = drawn(f"a {ELSEWHERE}")
    assert warned(lambda: figure.savefig(io.BytesIO(), format="png")) == []
    house, _other = figure.texts[0].get_fontfamily()
    assert house == FONT


@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_letters_in_no_font_get_one_warning(kind):
    figure = drawn(NOWHERE)
    (message,) = warned(lambda: [figure.savefig(io.BytesIO(), format=kind) for _ in "12"])
    assert "No installed font" in message


def test_a_page_leaves_the_fonts_to_the_browser():
    with house_style():
        assert warned(lambda: to_svg(drawn(NOWHERE))) == []


def test_a_sweep_of_a_chinese_name_has_its_letters_or_says_so(tmp_path, caplog):
    (path := tmp_path / "反恐.toml").write_text('extends = "lets-roll"')
    asked = {"vary": "prestige=4,5", "games": 1, "jobs": 1, "chart": tmp_path / "c.png"}
    assert len(warned(lambda: labsim.sweep(path, **asked))) == bool(fonts_for("反恐").missing)
    assert "findfont" not in caplog.text
