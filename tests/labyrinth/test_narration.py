"""A replay gives the true reason why the flowchart passes over an event."""

import pytest

import labsim
from tests.labyrinth.rules.support import position


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("hands.jihadist=117", "is declined, as it has no card to take"),
        ("hands.jihadist=66; sudan islamist sleepers=15", "is declined, as the track has no cell"),
        ("hands.jihadist=116; sudan islamist sleepers=1", "is declined, as its plot cannot"),
        ("hands.jihadist=66 events=itjihad-us", "Itjihad card bars the event"),
        ("hands.jihadist=73", "is not playable"),
    ],
)
def test_the_reason_is_told_and_no_other(given, reason):
    first_play = labsim.play(position(given), us="random").entries[1]
    (told,) = [line for line in first_play.lines if "Flowchart" in line and "the event" in line]
    assert reason in told
