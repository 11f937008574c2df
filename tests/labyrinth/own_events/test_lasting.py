"""Lasting changes to the rules."""

import pytest

import labsim
from labsim.games.labyrinth.data import RULE_WORTHS, RULES
from tests.labyrinth.own_events.support import LASTING_RULES
from tests.labyrinth.support import tables
from tests.sizes import size


def lasting(until="end-of-game", **rules):
    return {"side": "us", "ops": 1, "lasting": {"until": until, "rules": rules}}


@pytest.mark.parametrize("jihadist", ["flowchart", "random"])
@pytest.mark.parametrize("us", ["random", "heuristic"])
@pytest.mark.parametrize("step", [-1, 1])
def test_rules_that_an_event_has_changed_play_as_if_the_scenario_had(us, jihadist, step):
    """Every rule is changed at once, so any that is read from the wrong place parts the games."""
    rules = {
        name: min(RULES[name]["high"], max(RULES[name]["low"], RULES[name]["default"] + step))
        for name in LASTING_RULES
    }
    keys = {"cards": {"law": lasting(**rules) | {"remove": True}}, "difficulty": "potent"}
    by_event, by_scenario = (
        tables("lets-roll", us, jihadist, size(12, 300), **keys, **way)["games"]
        for way in ({"events": ["law"]}, {"rules": rules, "removed_add": ["law"]})
    )
    assert by_event == by_scenario


TWO_LAWS = {
    "extends": "lets-roll",
    "cards": {
        "a-brief": lasting("end-of-turn", funding_drop=2),
        "b-long": lasting(funding_drop=4),
        "c-repeal": {"side": "us", "ops": 1, "effects": [{"ends": "b-long"}]},
    },
}


@pytest.mark.parametrize(
    ("played", "in_effect", "funding"),
    [
        (["a-brief", "b-long"], ["a-brief", "b-long"], [5, 1]),
        (["b-long", "a-brief"], ["b-long", "a-brief"], [7, 3]),
        (["a-brief", "b-long", "a-brief"], ["b-long", "a-brief"], [7, 3]),
        (["a-brief", "b-long", "c-repeal"], ["a-brief"], [7, 6]),
    ],
)
def test_the_later_of_two_prevails_even_in_a_saved_position(played, in_effect, funding):
    (saved,) = labsim.resolve(TWO_LAWS, [f"us {card} event" for card in played])
    assert saved["events"] == in_effect
    assert saved["rules"]["funding_drop"] == 1
    turns = [labsim.resolve(saved, ["end-turn"] * n)[0]["funding"] for n in (1, 2)]
    assert turns == funding


def test_a_copy_of_a_game_has_its_own_lasting_events():
    keys = {**TWO_LAWS, "to_move": "us", "hands": {"us": ["b-long", 19], "jihadist": []}}
    game = labsim.start(keys, seed=1)
    twin = game.copy()
    for answer in ("122", "event"):
        game.step(answer)
    assert list(game.view.events) == list(game.copy().view.events) == ["b-long"]
    assert list(game.view.imagine().view.events) == ["b-long"]
    assert list(twin.view.events) == []


def test_a_printed_marker_keeps_its_own_rules_beside_new_ones():
    keys = {"extends": "lets-roll", "players": 2, "countries.pakistan.sleepers": 1}
    keys["countries.pakistan.alignment"] = "ally"
    keys["cards"] = {"fata": {"effects": [], "lasting": {"rules": {"funding_drop": 0}}}}
    labsim.resolve(keys, "us 43 disrupt pakistan")
    with pytest.raises(labsim.IllegalMove):
        labsim.resolve(keys, ["jihadist fata event", "us 43 disrupt pakistan"])
    assert labsim.resolve(keys, ["jihadist fata event", "end-turn"])[0]["funding"] == 9


def test_the_rules_with_a_plain_direction_are_worth_what_it_says():
    for worths in RULE_WORTHS.values():
        assert worths.keys() <= set(LASTING_RULES)
        assert worths["war_of_ideas_roll"] < 0 < worths["hand_low_intensity"]
        assert worths["hand_ample"] < 0 < worths["funding_drop"]
