"""What `auto` works out never gives a position more pieces than the game has."""

import pytest

import labsim


@pytest.mark.parametrize(
    ("keys", "in_box", "arsenal"),
    [
        ({}, 3, True),
        ({"wmd_available": 1}, 2, True),
        ({"wmd_available": 1, "countries": {"egypt": {"plots": ["wmd"]}}}, 1, True),
        ({"wmd_available": 3}, 0, True),
        ({"wmd_available": 4}, 2, False),
        ({"wmd_available": 6}, 0, False),
        ({"wmd_available": 3, "countries": {"pakistan": {"governance": "islamist"}}}, 3, False),
        ({"wmd_available": 2, "wmd_in_box": 3}, 3, False),
        ({"wmd_available": 4, "rules": {"wmd_from_events": 5}}, 1, True),
    ],
)
def test_wmd_already_out_are_missing_from_the_boxes(keys, in_box, arsenal):
    (position,) = labsim.resolve({"extends": "lets-roll", **keys}, [])
    assert (position["wmd_in_box"], position["arsenal"]) == (in_box, arsenal)


def test_markers_that_unknown_plots_need_are_not_set_aside():
    keys = {"wmd_available": 1, "countries": {"iraq": {"plots": ["unknown"] * 7}}}
    (position,) = labsim.resolve({"extends": "lets-roll", **keys}, [])
    assert sorted(position["countries"]["iraq"]["plots"], key=str) == [1, 1, 1, 2, 2, 3, "wmd"]
    assert (position["wmd_available"], position["plots_set_aside"]) == (0, None)
