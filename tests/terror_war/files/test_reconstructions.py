from collections import Counter

import numpy as np
import pytest

import labsim
from labsim.games.terror_war.data.components import SHIPPED, dotted
from labsim.games.terror_war.data.doubts import doubts_file, draw, matching
from labsim.games.terror_war.game import TerrorWar
from labsim.input.dotted_keys import value_at
from tests.sizes import size
from tests.terror_war.files.loading import BUILT_IN, in_force, load

GAME = TerrorWar()
QUIET = {"jobs": 1, "progress": False}


def values(number):
    return {key: new for doubt in draw(number, {}).values() for key, new in doubt.values.items()}


@pytest.fixture(scope="module")
def drawn():
    return [values(number) for number in range(1, 201)]


def test_every_assumed_value_varies_or_is_held_for_a_reason(drawn):
    assumed = set(labsim.list("rules", game="terror-war", assumed=True)["key"])
    varied = {key for key in drawn[0] if len({repr(each[key]) for each in drawn}) > 1}
    held = [key for entry in doubts_file()["held"] for key in matching(entry["keys"], assumed)]
    assert sorted([*varied, *held]) == sorted(assumed)
    assert sum(len(doubt.values) for doubt in draw(1, {}).values()) == len(varied)
    doubts = doubts_file()["doubts"].values()
    assert all(each["why"] for each in (*doubts, *doubts_file()["held"]))
    for entry in (*doubts_file()["held"], *(e for doubt in doubts for e in doubt["vary"])):
        assert [each for each in entry["keys"] if not matching([each], assumed)] == []


def test_the_shipped_value_is_always_among_the_plausible_ones(drawn):
    for key in drawn[0]:
        assert key.endswith(".grid") or value_at(SHIPPED, key) in [each[key] for each in drawn], key


@pytest.mark.parametrize("number", range(1, size(17, 400)))
def test_a_draw_is_a_scenario_that_a_user_could_type_and_play(number):
    source = BUILT_IN[number % 4]
    assert in_force(values(number), source) == in_force({"reconstruction_number": number}, source)
    played = labsim.play(source, set={"reconstruction_number": number})
    assert played.outcome.winner in ("us", "draw", "terror")


def test_a_draw_keeps_what_the_rulebook_shows(drawn):
    for each in drawn:
        for column, roll, defender in ((3, 5, 2), (1, 3, 0)):  # 10.4.4
            assert each["tables.combat.defender_losses"][roll][column + 5] == defender
            assert each["tables.combat.attacker_losses"][roll][column + 5] == 0
        grids = [grid for key, grid in each.items() if key.endswith(".grid")]
        cells = Counter(event for grid in grids for row in grid for event in row)
        assert (set(cells), cells.total()) == (set(SHIPPED["events"]), 108)
        assert each["units.us_regular.upgraded_cf"] > each["units.us_regular.cf"]


def test_draws_repeat_and_differ(drawn):
    assert values(7) == drawn[6]
    assert len({repr(each) for each in drawn}) == len(drawn)


def test_values_of_one_doubt_lean_together_and_those_of_two_do_not(drawn):
    keys = "events.civil_war.street", "events.gulf_war.street", "units.us_regular.count"
    _, same, other = np.corrcoef([[each[key] for each in drawn] for key in keys])[0]
    assert 0.25 < same < 0.6
    assert abs(other) < 0.2


@pytest.mark.parametrize("printed", [True, False])
def test_a_value_that_the_user_gave_is_not_varied_and_the_others_fall_as_before(printed, drawn):
    given = {"events.civil_war.street": 0, "units.us_guard.count": 5, "street.max": 10}
    changes = {"printed": given} if printed else given
    for number in range(1, 9):
        found = dict(dotted(in_force({**changes, "reconstruction_number": number})))
        assert {key: found[key] for key in drawn[0]} == drawn[number - 1] | given
    doubts = {each.id: each.keys for each in GAME.reconstruction(load(changes), 1).doubts}
    assert "street-track" not in doubts
    assert "events.civil_war.street" not in doubts["street-shifts"]


def test_values_that_must_fit_a_given_one_are_left_alone():
    given = {"event_tables.early.years": [2001, 2007], "setup": SHIPPED["setup"]}
    for number in range(1, 9):
        found = in_force({"printed": given, "reconstruction_number": number})
        assert found["event_tables"]["middle"]["years"] == [2008, 2014]
        assert found["setup"]["placements"] == SHIPPED["setup"]["placements"]


def test_nothing_is_drawn_once_all_is_given_or_in_a_draw_or_a_case(drawn):
    for changes in ({"printed": drawn[0]}, {"reconstruction_number": 1}):
        assert GAME.reconstruction(load(changes), 1) is None
    assert GAME.reconstruction(load({"sensitivity": "us-forces-low"}), 1) is None
    assert GAME.cases(load({"reconstruction_number": 1})) == ()


def test_each_reconstruction_has_its_own_dice(drawn):
    def games(number):
        changes = {"printed": drawn[0], "reconstruction_number": number}
        run = labsim.simulate("tw-historical", set=changes, games=5, log="games", **QUIET)
        return run.games.select("turns", "decisions").collect().rows()

    assert games(1) == games(1) != games(2)


def test_a_rate_in_the_range_is_that_of_its_number_and_a_position_rules_some_out():
    position = {"extends": "tw-historical", "street": 10}
    (row,) = labsim.reconstructions(position, count=10, games=4, seed=3, **QUIET).to_dicts()
    numbers = range(300_001, row["numbers"][-1] + 1)
    assert row["numbers"] == [n for n in numbers if values(n)["street.max"] >= 10] != [*numbers]
    changes = {"reconstruction_number": row["numbers"][2]}
    alone = labsim.simulate(position, set=changes, games=4, seed=3, **QUIET).win_rates()
    assert alone["us_win_rate"].item() == row["win_rates"][2]


def test_the_high_combat_table_costs_no_attacker_less_and_keeps_the_known_cells():
    usual = SHIPPED["tables"]["combat"]
    high = in_force({"sensitivity": "combat-table-high"})["tables"]["combat"]
    assert high["attacker_losses"] == usual["attacker_losses"]
    assert np.all(np.array(high["defender_losses"]) >= usual["defender_losses"])
    assert (high["defender_losses"][5][8], high["defender_losses"][3][6]) == (2, 0)


@pytest.mark.parametrize(("end", "step"), [("low", 1), ("high", -1)])
def test_the_street_shifts_case_moves_all_but_the_good_news(end, step):
    events = in_force({"sensitivity": f"street-shifts-{end}"})["events"]
    moved = {
        id_: event["street"] - SHIPPED["events"][id_]["street"] for id_, event in events.items()
    }
    good = dict.fromkeys(("peace_accord", "economic_boom", "bin_laden_found"), 0)
    assert moved == dict.fromkeys(events, step) | good
