import numpy as np
import pytest

from labsim.analysis.rates import Rate
from labsim.analysis.summaries import RunSummary
from labsim.analysis.verdicts import standing
from labsim.reporting.findings import findings, headline, verdict
from labsim.stats.intervals import wilson
from labsim.wording import percent, points, series
from tests.analysis.made_up import MadeUp, results


def whole(games, **rates):
    luck = (np.arange(games) + 0.5) / games
    return RunSummary(MadeUp(**{level: results(luck < rate) for level, rate in rates.items()}))


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    [
        (500, 1000, "even"),
        (5, 10, "open"),
        (410, 1000, "open"),
        (350, 1000, "leaning"),
        (190, 1000, "leaning"),
        (100, 1000, "lopsided"),
        (900, 1000, "lopsided"),
        (0, 1, "open"),
    ],
)
def test_the_whole_interval_must_bear_a_verdict_out(wins, games, expected):
    assert standing(Rate(games, wins, *wilson(wins, games))) == expected


def test_a_ladder_in_sentences():
    run = whole(
        5000, basic=0.9, coherent=0.5, attractive=0.49, potent=0.05, infectious=0.04, virulent=0
    )
    found = dict(findings(run))
    assert "between 0% and 90.0%" in headline(run)
    assert found["Close to even."].endswith("in Let's Roll! at Coherent and Attractive.")
    assert found["Lopsided for the US."].endswith("in Let's Roll! at Basic.")
    assert found["Lopsided for the Jihadist."].endswith("in Let's Roll! from Potent up.")
    assert found["Steps that matter."].endswith(
        "from Attractive to Potent (44 points) and Basic to Coherent (40 points)."
    )
    assert found["Steps that hardly matter."].endswith("from Coherent to Attractive.")
    assert "In 2 of 5 steps the US already wins under 10%" in found["Steps that cannot be judged."]


def test_the_easy_end_of_a_ladder_is_told_as_a_range():
    found = dict(findings(whole(5000, basic=0.95, coherent=0.9, attractive=0.9, potent=0.5)))
    assert found["Lopsided for the US."].endswith("in Let's Roll! from Basic to Attractive.")


def test_a_few_games_find_nothing():
    run = whole(6, basic=0.7, coherent=0.5, potent=0.3)
    assert list(dict(findings(run))) == ["Too few games.", "Steps that cannot be judged."]
    assert "best" not in headline(run)


def test_rounding_hides_no_win_and_no_loss():
    assert [percent(x) for x in (0, 0.004, 0.5, 0.996, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [points(x) for x in (-0.0001, 0.02, -0.02)] == ["0.0", "+2.0", "\N{MINUS SIGN}2.0"]
    assert series("abcde", 3) == "a, b and 3 more"


def test_a_wider_interval_never_strengthens_a_standing():
    weaker = {"even": {"open"}, "lopsided": {"leaning", "open"}, "leaning": {"open"}, "open": set()}
    for wins in range(0, 1001, 5):
        narrow, wide = (standing(Rate(1000, wins, *wilson(wins, 1000, z))) for z in (2, 3.5))
        assert wide in {narrow, *weaker[narrow]}


def test_a_side_that_is_surely_ahead_is_named_at_any_width():
    def said(rate):
        run = whole(10, basic=0.5)
        run.rates[run.names[0].matchup] = rate
        return verdict(run, run.names[0])

    narrow, wide = (said(Rate(1000, 560, 0.56 - w, 0.56 + w)) for w in (0.03, 0.05))
    assert narrow == "With “random” playing, it is close to even, with the US a little ahead."
    assert wide == "With “random” playing, the US is ahead, but it may be close to even."
    assert "too few games" in said(Rate(1, 0, *wilson(0, 1), draws=1))
