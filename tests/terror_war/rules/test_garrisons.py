"""Garrisons (3.5.4, 3.6, R40, R41)."""

import pytest

from tests.terror_war.rules.fronts import FOUR, GUARD, asked_of, occupied_iraq, only, quiet

CITIES = ("baghdad", "basra", "fallujah", "mosul")
FIELD_ARMY = ("us-82nd", "us-3rd-mech", "us-4th-mech", "us-1st-marine", "us-ranger")
LOSS = {"rulings.garrison_shortfall": "loss"}


def desert(options):
    return "us-box" if "us-box" in options else options[-1]


def test_r40_units_that_would_all_leave_still_cover_every_objective():
    game = occupied_iraq().answer(move=desert).play("movement")
    assert [len(game.at(city)) for city in CITIES] == [1, 1, 1, 1]


def test_r40_a_garrison_is_four_units_where_there_are_fewer_objectives():
    game = quiet().conquer("pakistan", *FOUR).answer(move=desert).play("movement")
    assert len(game.within("pakistan")) == 4
    assert game.at("karachi")
    assert game.at("islamabad")


def test_r40_free_units_must_fill_a_gap_but_sof_cannot():
    game = quiet().conquer("iraq", *FOUR[:3]).put("pool", *FIELD_ARMY[1:]).put("mosul", "us-sof-1")
    game.play("movement")
    assert all(game.at(city) - {"us-sof-1"} for city in CITIES)


def test_r40_a_garrison_may_be_relieved():
    reliefs = dict(zip(FIELD_ARMY, CITIES, strict=False))
    game = occupied_iraq().answer(move=reliefs | dict.fromkeys(FOUR, "us-box")).play("movement")
    assert game.within("iraq") == set(FIELD_ARMY[:4])


def test_r40_a_whole_garrison_with_no_relief_may_stand_where_it_is():
    game = quiet().conquer("pakistan").put("pool", *FIELD_ARMY)
    game.put("karachi", *FOUR[:3]).put("islamabad", FOUR[3]).play("movement")
    assert game.at("karachi") == set(FOUR[:3])


def test_r40_the_afghan_allies_count():
    game = quiet().conquer("afghanistan", "northern-alliance", "warlords", *FOUR[:2])
    game.answer(move=desert).play("movement")
    assert len(game.within("afghanistan")) == 4
    assert all(game.at(place) for place in ("kabul", "kandahar", "tora-bora"))


def test_r40_a_whole_garrison_is_not_broken_up_for_a_short_one():
    game = occupied_iraq().conquer("pakistan", *GUARD[:2]).put("pool", *FIELD_ARMY)
    game.answer(move=desert).play("movement")
    assert (game.within("iraq"), game.within("pakistan")) == (set(FOUR), set(GUARD[:2]))


def test_r40_the_duty_begins_in_the_turn_after_conquest():
    game = occupied_iraq().set(garrisoned=[]).answer(move=desert).play("movement")
    assert game.within("iraq") == set()
    assert game.play("end-of-turn").countries("garrisoned") == {"iraq"}


def test_a_pacified_country_needs_its_garrison_too():
    game = quiet().pacify("iraq", *FOUR).play("end-of-turn").answer(move=desert).play("movement")
    assert len(game.within("iraq")) == 4


@pytest.mark.parametrize(("changes", "ending"), [(None, None), (LOSS, "garrison")])
def test_r40_a_shortfall_loses_only_under_its_switch(changes, ending):
    game = quiet(changes).conquer("iraq", *FOUR[:3]).put("pool", *FIELD_ARMY)
    assert game.play("movement").ending == ending


def test_the_garrisons_size_is_a_component():
    game = quiet({"limits.garrison": 6}).conquer("iraq", *FOUR).answer(move=desert)
    assert len(game.play("movement").within("iraq")) == 6


def mosul_lost(changes=None):
    game = occupied_iraq(changes).put("baghdad", FOUR[3]).put("mosul", "aq-weak-1")
    return game.put("iraq", "aq-weak-2").set(face_up=["aq-weak-1", "aq-weak-2"])


def test_r41_a_lost_objective_must_be_attacked_first_and_failing_is_no_defeat():
    game = mosul_lost(LOSS).roll(5).play("movement", "battles")
    assert game.offered("battle") == [{"mosul"}, {"done", "iraq"}]
    assert (game.where("aq-weak-1"), game.ending) == ("mosul", None)


def test_r41_there_is_no_attack_to_make_without_supply():
    game = mosul_lost().set(bases=[]).put("us-box", "us-5th-fleet").play("battles")
    assert game.offered("battle") == [{"done"}]


def test_r40_one_victor_must_advance_and_none_may_bare_its_own_objective():
    game = mosul_lost().answer(join=only(*FOUR), advance="no").roll(6).play("battles")
    assert [len(game.at(city)) for city in CITIES] == [1, 1, 1, 1]
    assert game.where("aq-weak-1") == "pool"
    assert not asked_of(game, "advance") & {FOUR[1], FOUR[2]}
