"""Buying, upgrading and demobilizing units (7.3, 15.2)."""

import pytest

from tests.terror_war.rules.support import Game

DEMOBILIZATION = {"options.demobilization": True}
GUARDS = [f"us-guard-{n}" for n in range(1, 6)]


def buy(game, *purchases):
    return game.answer(purchase=purchases).play("purchases")


def for_sale(game):
    return buy(game).offered("purchase")[-1] - {"done"}


def arrival(game, unit):
    """The year in whose arrivals step it comes."""
    while game.play("arrivals").where(unit) == "transit":
        game.state.year += 1
    return game.state.year


def test_what_is_for_sale_in_2001():
    assert for_sale(Game()) == {
        *("regular", "marine", "reserves", "air", "fleet", "sof", "cia"),
        *("british", "canadian", "australian"),
    }
    assert for_sale(Game().set(ep=0)) == set()
    assert "ranger" in for_sale(Game().put("pool", "us-ranger"))


@pytest.mark.parametrize(
    ("purchase", "units", "delay"),
    [
        ("regular", ["us-regular-1"], 0),
        ("marine", ["us-marine"], 0),
        ("reserves", ["us-marine-reserve", "us-guard-1"], 0),
        ("air", ["us-air-3"], 0),
        ("uav", ["us-uav"], 0),
        ("british", ["uk-armor", "uk-marine", "uk-sof"], 0),
        ("canadian", ["canada"], 0),
        ("australian", ["australia-sof"], 0),
        ("fleet", ["us-6th-fleet"], 2),
        ("sof", ["us-sof-2"], 3),
        ("cia", ["cia-2"], 5),
    ],
)
def test_r16_one_ep_buys_these_and_they_come_so_many_turns_on(purchase, units, delay):
    game = buy(Game().set(year=2003), purchase)
    assert (game.at("transit"), game.state.ep) == (set(units), 4)
    assert [arrival(game, unit) for unit in units] == [2003 + delay] * len(units)


def test_r16_a_new_unit_misses_the_military_operations_of_its_turn():
    game = buy(Game(), "regular").play_through("air-and-sea", "counterinsurgency")
    assert not game.offered("move", "us-regular-1")
    assert game.play("arrivals").offered("entry") == [
        {"us-box", "europe-box", "asia-box", "kuwait", "turkey", "gulf-states"}
    ]


@pytest.mark.parametrize(
    ("purchase", "unit", "box"),
    [("australian", "australia-sof", "asia-box"), ("british", "uk-sof", "europe-box")],
)
def test_r16_allied_sof_bought_in_2011_leave_at_the_end_of_2013(purchase, unit, box):
    game = buy(Game().set(year=2011), purchase).play("arrivals")
    assert game.play("enemy-operations").where(unit) == box
    game.answer(move={unit: "kuwait"})
    places = [
        game.set(year=y).play("movement", "enemy-operations").where(unit) for y in (2012, 2013)
    ]
    assert places == ["kuwait", "pool"]
    again = "british-sof" if purchase == "british" else purchase
    assert (buy(game.set(year=2014), again).at("transit"), game.state.ep) == ({unit}, 3)


@pytest.mark.parametrize(
    "places",
    [
        ["asia-box", "asia-box", "asia-box", "kuwait", "kuwait"],
        ["kuwait", "us-box", "kuwait", "kuwait"],
    ],
)
def test_r16_allied_sof_leave_only_from_the_map_after_beginning_a_turn_there(places):
    game, found = buy(Game().set(year=2011), "australian").play("arrivals"), []
    for year, place in enumerate(places, 2012):
        game.set(year=year).answer(move={"australia-sof": place})
        found.append(game.play("movement", "enemy-operations").where("australia-sof"))
    assert found == [*places[:-1], "pool"]


def test_r16_the_reserve_cap_counts_units_in_play():
    game = buy(Game(), "reserves", "reserves")
    assert "reserves" not in for_sale(game) | for_sale(game.play("arrivals"))
    assert "reserves" in for_sale(game.put("pool", "us-guard-1"))


@pytest.mark.parametrize(
    ("strategies", "may"),
    [
        (["small-axis"], True),
        (["global-posture"], True),
        (["withdrawal"], False),
        (["freedom-fighters"], True),
        (["withdrawal", "freedom-fighters"], False),
        (["withdrawal", "small-axis"], True),
    ],
)
def test_reserves_by_strategy(strategies, may):
    game = Game()
    for strategy in strategies:
        game.adopt(strategy)
    assert ("reserves" in for_sale(game)) == may


def test_total_war_has_no_reserve_cap_and_gets_the_rest_free_in_2003():
    assert len(buy(Game("total-war"), *["reserves"] * 3).at("transit")) == 6
    game, reserves = Game("total-war"), {*GUARDS, "us-marine-reserve"}
    assert reserves <= game.set(year=2002).play("arrivals").at("pool")
    assert reserves <= game.set(year=2003).play("arrivals").at("us-box") | game.at("kuwait")
    assert game.state.ep == 5


def test_the_uav_is_sold_from_2003_and_replaced_free():
    assert ["uav" in for_sale(Game().set(year=year)) for year in (2002, 2003)] == [False, True]
    game = buy(Game().set(year=2003, ep=1), "uav").play("arrivals").put("pool", "us-uav")
    assert (buy(game, "uav").where("us-uav"), game.state.ep) == ("transit", 0)


def test_r67_a_purchase_brings_the_best_counter_left():
    game = buy(Game().put("pool", "us-bomber", "us-5th-fleet"), "air", "fleet")
    assert game.at("transit") == {"us-bomber", "us-5th-fleet"}
    game = Game(changes={"units.us_4th_mech.cf": 2}).put("pool", "us-82nd", "us-4th-mech")
    assert buy(game, "regular").at("transit") == {"us-4th-mech"}


def test_r67_with_room_for_one_reserve_a_full_ep_buys_one():
    game = buy(Game().put("us-box", *GUARDS[:3]), "reserves")
    assert (game.at("transit"), game.state.ep) == ({"us-marine-reserve"}, 4)


def test_r68_the_british_come_together_once_and_after_that_singly():
    game = buy(Game(), "british").play("arrivals").put("pool", "uk-armor", "uk-marine", "uk-sof")
    assert buy(game, "british").at("transit") == {"uk-marine"}


@pytest.mark.parametrize(("strategy", "year"), [("axis-of-evil", 2006), ("total-war", 2001)])
def test_upgrades_double_a_unit_where_it_stands(strategy, year):
    assert "upgrade" not in for_sale(Game(strategy).set(year=year - 1))
    game = buy(Game(strategy).set(year=year).answer(upgrade="us-3rd-mech"), "upgrade")
    assert game.state.strength(game.units("us-3rd-mech")) == 2
    assert (game.where("us-3rd-mech"), game.state.ep) == ("kuwait", 4)


def test_r69_units_in_a_box_may_be_upgraded_once_but_not_those_on_their_way():
    game = buy(Game().set(year=2006).answer(upgrade=["us-82nd"]), "regular", "upgrade", "upgrade")
    rest = {"us-3rd-mech", "us-4th-mech", "us-1st-marine"}
    assert game.offered("upgrade") == [{"us-82nd", *rest}, rest]


def test_r69_an_upgrade_is_lost_with_its_unit():
    game = Game().invade("iran").put("iran", "us-82nd").set(upgraded="us-82nd")
    game.answer(battle=["hormuz"]).roll(1).play("battles")
    assert (game.where("us-82nd"), game.state.upgraded) == ("pool", 0)


def test_demobilization_earns_one_ep_for_three_units_and_only_as_an_option():
    sent = ["us-82nd", "us-air-1", "us-3rd-mech"]
    game = buy(Game(changes=DEMOBILIZATION).answer(demobilize=sent))
    assert (game.state.ep, {game.where(unit) for unit in sent}) == (6, {"pool"})
    assert ["done" in options for options in game.offered("demobilize")] == [1, 0, 0, 1]
    assert not buy(Game()).offered("demobilize")


def test_r70_markers_allies_and_needed_garrisons_are_not_demobilized():
    garrison = ("us-82nd", "us-3rd-mech", "us-4th-mech", "us-ranger")
    game = buy(Game(changes=DEMOBILIZATION).conquer("iraq", *garrison).put("us-box", "canada"))
    assert game.offered("demobilize") == [
        {"done", "us-1st-marine", "us-sof-1", "us-air-1", "us-air-2", "us-bomber", "us-5th-fleet"}
    ]
    game.put("pool", "us-1st-marine", "us-sof-1", "us-air-1", "us-air-2")
    assert len(buy(game).offered("demobilize")) == 1


def test_r70_a_demobilized_uav_costs_its_price_again():
    game = Game(changes=DEMOBILIZATION).put("us-box", "us-uav").set(year=2003, ep=0)
    assert buy(game.answer(demobilize=["us-uav", "us-air-1", "us-air-2"])).state.ep == 1
    assert buy(game, "uav").state.ep == 0
