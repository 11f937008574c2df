"""Drawing events, and what stops one (11.1, 9.3, 9.10, 15.3)."""

from collections import Counter
from fractions import Fraction

import pytest

from labsim.games.terror_war.rules.event import CERTAIN
from labsim.games.terror_war.rules.random_events import table_in_force
from tests.terror_war.rules.fronts import quiet
from tests.terror_war.rules.support import Game, Loaded, chance

STEP = "random-events"
UNDERLINED = {
    *("indo-pakistani-war", "korean-conflict", "israeli-syrian-war", "arab-israeli-war"),
    *("far-east-war", "israel-preempts-iran", "gulf-war", "hezbollah-conflict", "european-war"),
}
ISRAELS = (
    *("israeli-syrian-war", "arab-israeli-war", "israel-preempts-iran", "peace-accord"),
    "hezbollah-conflict",
)
IRANS = ("israel-preempts-iran", "gulf-war", "iranian-nukes")


def rolled(game):
    return [game.match.events[number].id for number in game.match.rolled.to_list()[::2]]


def draw(game, *events):
    for event in events:
        game.roll(*game.cell(event))
    return rolled(game.play(STEP))


def ripe(event):
    """A game in which any event's prerequisite is met, with ordinary dice."""
    game = Game().set(crisis_survived=True, year=2006, street=6, wmd=True).luck()
    if event == "arab-israeli-war":
        game.event("israeli-syrian-war").set(syrian_war=False)
    return game


@pytest.mark.parametrize(
    ("year", "event"),
    [
        (2007, "aq-iraq-operation"),
        (2008, "taliban-offensive"),
        (2014, "taliban-offensive"),
        (2015, "aq-iraq-operation"),
    ],
)
def test_the_first_die_is_the_tens_on_the_table_of_the_year(year, event):
    assert rolled(quiet().set(year=year).roll(4, 1).play(STEP)) == [event]


def test_a_flagged_event_brings_a_second_roll_and_never_a_third():
    assert draw(quiet(), "iranian-nukes") == ["iranian-nukes"]
    assert draw(quiet(), "economic-boom", "afghan-corruption") == [
        "economic-boom",
        "afghan-corruption",
    ]


@pytest.mark.parametrize(
    ("changes", "events"),
    [
        ({"event_draw.second_roll": "never"}, ["economic-boom"]),
        ({"event_draw.second_roll": "always"}, ["iranian-nukes", "terror-strikes"]),
        ({"limits.event_rolls": 0}, []),
        ({"limits.event_rolls": 3}, ["economic-boom"] * 3),
    ],
)
def test_the_switches_for_further_rolls(changes, events):
    assert draw(quiet(changes), *events) == events


def test_r46_a_void_event_keeps_its_second_roll():
    game = quiet()
    assert draw(game, "broken-force", "iranian-nukes") == ["broken-force", "iranian-nukes"]
    assert (game.tally("events_void"), game.state.bomb) == (1, True)


def test_r46_a_void_event_shifts_nothing_and_is_not_used_up():
    game = quiet().set(civil_war="iran").event("israel-preempts-iran")
    assert (game.fate, game.state.street, game.state.event_ignored) == ("void", 4, True)
    assert game.set(civil_war=[]).luck().event("israel-preempts-iran").fate == "applied"


def shares(changes):
    table = table_in_force(quiet(changes).match)
    found = Counter()
    for event, stands in zip(table.cells, table.stands, strict=True):
        found[event.id] += stands
    return {event: Fraction(stands, found.total()) for event, stands in found.items()}


@pytest.mark.parametrize(
    ("changes", "gulf_war", "terror"),
    [
        ({}, Fraction(1, 36), Fraction(5, 36)),
        ({"event_draw.crisis_weight": 2.0}, Fraction(2, 46), Fraction(5, 46)),
        ({"event_draw.crisis_weight": 0.5}, Fraction(1, 62), Fraction(5, 31)),
        ({"event_draw.crisis_weight": 0.0}, 0, Fraction(5, 26)),
        ({"event_draw.terror_weight": 2.0}, Fraction(1, 41), Fraction(10, 41)),
    ],
)
def test_weights_scale_the_ten_crisis_cells_and_the_five_of_terror(changes, gulf_war, terror):
    found = shares(changes)
    assert (found["gulf-war"], found["terror-strikes"]) == (gulf_war, terror)


class Weighing(Loaded):
    def __init__(self, lot):
        super().__init__()
        self.lot = lot

    def below(self, limit):
        return self.lot if limit == CERTAIN else super().below(limit)


def test_a_cell_of_half_weight_is_rolled_again_half_the_time():
    changes = {"event_draw.crisis_weight": 0.5}
    stands, falls = (
        Game(changes=changes, dice=Weighing(lot)) for lot in (CERTAIN // 2 - 1, CERTAIN // 2)
    )
    assert draw(stands, "gulf-war") == ["gulf-war"]
    assert draw(falls, "gulf-war", "iranian-nukes") == ["iranian-nukes"]


def test_the_street_scale_multiplies_only_rises():
    changes = {"event_draw.street_scale": 2}
    assert quiet(changes).event("israeli-syrian-war").state.street == 6
    assert quiet(changes).roll(1).event("peace-accord").state.street == 2


def test_diplomacy_is_offered_against_just_the_underlined_events():
    events = [event.id for event in Game().match.events]
    assert len(events) == 29
    assert {e for e in events if ripe(e).set(dos=1).event(e).offered("cancel-event")} == UNDERLINED
    assert not quiet().event("gulf-war").offered("cancel-event")


@pytest.mark.parametrize(("strong", "faces"), [(False, 3), (True, 4)])
def test_strong_diplomacy_cancels_on_a_three(strong, faces):
    def cancelled(game):
        return game.set(dos=2).answer(cancel_event="yes").event("gulf-war").fate == "cancelled"

    assert chance(cancelled, changes={"options.strong_diplomacy": strong}) == Fraction(faces, 6)


def test_a_cancelled_event_does_nothing_and_may_come_again():
    game = quiet().set(dos=1).answer(cancel_event="yes").roll(4)
    game.event("hezbollah-conflict", "enemy-operations")
    assert (game.state.dos, game.state.street, game.tally("battles")) == (0, 4, 0)
    assert game.event("hezbollah-conflict").fate == "applied"


def test_a_regime_change_marker_stops_the_next_event_of_its_country_only():
    game = quiet().set(regime_change="afghanistan")
    assert game.event("iranian-nukes").fate == "applied"
    assert game.event("afghan-corruption").fate == "cancelled"
    assert game.event("afghan-corruption").fate == "applied"


@pytest.mark.parametrize("event", ISRAELS)
def test_r50_each_of_israels_events_occurs_once(event):
    game = ripe(event).event(event)
    assert game.fate != "void"
    assert game.set(peace_accord=False).event(event).fate == "void"


@pytest.mark.parametrize("event", ["indo-pakistani-war", "korean-conflict", "far-east-war"])
def test_the_wars_in_asia_occur_once(event):
    assert quiet().roll(6).event(event).event(event).fate == "void"


@pytest.mark.parametrize("event", ISRAELS)
@pytest.mark.parametrize("settled", ["peace_accord", "israel_occupied"])
def test_peace_or_occupation_voids_israels_events(event, settled):
    assert ripe(event).set(**{settled: True}).event(event).fate == "void"


@pytest.mark.parametrize("event", [*IRANS, "hezbollah-conflict"])
def test_an_alliance_voids_irans_events_and_hezbollahs(event):
    assert quiet().set(iran_allied=True).event(event).fate == "void"


@pytest.mark.parametrize("event", IRANS)
def test_r53_conquest_voids_irans_events(event):
    assert quiet().conquer("iran").event(event).fate == "void"


@pytest.mark.parametrize(
    "event", ["economic-collapse", "diplomatic-emphasis", "must-change-strategy"]
)
def test_total_war_ignores_three_events(event):
    assert Game("total-war").set(year=2005).event(event).fate == "void"
