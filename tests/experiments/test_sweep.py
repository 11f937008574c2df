import numpy as np
import pytest

import labsim
import labsim.charts
from labsim.experiments.common.value_lists import keyed_values
from tests.experiments.support import CLOSE, QUICK, WON


def sweep(scenario=WON, **options):
    return labsim.sweep(scenario, **{"games": 2, **QUICK, **options})


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("4..6", [4, 5, 6]),
        (" 1 .. -1 ", [1, 0, -1]),
        ("0..10:5", [0, 5, 10]),
        ("1, 4..5,", [1, 4, 5]),
        ("[1, 2]", [1, 2]),
        ("hard,soft", ["hard", "soft"]),
        ("[],[81,90]", [[], [81, 90]]),
        (
            "random,heuristic:a=1,b=2,../mine.py:Bold",
            ["random", "heuristic:a=1,b=2", "../mine.py:Bold"],
        ),
    ],
)
def test_values_as_typed(text, values):
    assert keyed_values(f"key={text}") == {"key": values}


def test_values_from_python():
    asked = {"a": range(2), "b": {"c": np.arange(2)}, "d": "1..2", "e": 3}
    assert keyed_values(asked) == {"a": [0, 1], "b.c": [0, 1], "d": [1, 2], "e": [3]}


def test_a_grid_has_the_rows_of_plain_runs():
    vary = {"Countries.JORDAN.sleepers": [1, "5", 1], "decks": iter([1, 2])}
    rows = sweep(CLOSE, vary=vary, games=10, seed=2).to_dicts()
    points = [(row.pop("countries.jordan.sleepers"), row["decks"]) for row in rows]
    assert points == [(1, 1), (1, 2), (5, 1), (5, 2)]
    for (cells, decks), row in zip(points, rows, strict=True):
        changes = {"countries.jordan.sleepers": cells}
        run = labsim.simulate(CLOSE, set=changes, decks=decks, games=10, seed=2, **QUICK)
        assert run.win_rates().to_dicts() == [row]


def test_a_bid_needs_its_count_only_from_the_sweep(tmp_path):
    bid = ["handicap.side=us", "handicap.marker=aid"]
    sweep(CLOSE, set=bid, vary="handicap.count=0,3", out=tmp_path)
    run = labsim.open_run(tmp_path)
    starts = [run.replay(0, matchup).position(play=0)["countries"] for matchup in (0, 1)]
    assert [sum(country["aid"] for country in start.values()) for start in starts] == [0, 3]


def test_all_difficulties():
    rows = sweep(vary="difficulty=all", jihadist="flowchart")
    assert (
        rows["difficulty"].to_list()
        == labsim.list("difficulties", game="labyrinth")["id"].to_list()
    )


def test_one_key_is_a_curve_through_the_rates():
    rows = sweep(vary={"prestige": [9, 3, 4]}, games=1)
    (line,) = labsim.charts.sweep(rows).axes[0].lines
    assert line.get_xydata().tolist() == [[3, 1], [4, 1], [9, 1]]


def test_two_keys_are_a_heat_map_drawn_again_from_the_run(tmp_path):
    chart, out = tmp_path / "new" / "map.svg", tmp_path / "run"
    sweep(
        vary=["prestige=1..3", "us_posture=hard,soft"], us={"$x^$": "random"}, chart=chart, out=out
    )
    assert chart.read_text("utf-8").count(">100%<") == 6
    assert "$x^$" in chart.read_text("utf-8")
    texts = [text.get_text() for text in labsim.charts.sweep(out).axes[0].texts]
    assert texts[:2] == ["hard", "soft"]


def test_only_a_sweep_is_drawn_as_one():
    run = labsim.simulate(WON, games=1, **QUICK)
    for other in (run, run.win_rates()):
        with pytest.raises(labsim.BadInput, match="needs the rows of"):
            labsim.charts.sweep(other)
