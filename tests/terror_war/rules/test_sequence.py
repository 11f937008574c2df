"""The sequence of play (6.0)."""

from itertools import groupby

from labsim.games.terror_war.rules.sequence import play_turn
from tests.terror_war.rules.support import Game


def test_the_decisions_of_a_turn_come_in_order():
    garrison = ("us-82nd", "us-3rd-mech", "us-4th-mech", "us-ranger")
    game = Game(changes={"options.demobilization": True}).conquer("iraq", *garrison)
    game.conquer("afghanistan", "northern-alliance", "warlords", "italy", "spain")
    game.set(year=2007, street=0, energy_payments=3, broken_force=True).put("us-box", "us-uav")
    game.put("afghanistan", "us-1st-marine").adopt("freedom-fighters")
    game.answer(change_strategy="yes", strategy="withdrawal", leave_country="iraq")
    game.answer(purchase=["air"]).roll(6, 1, *game.cell("gulf-war"), 6).run(play_turn).play()
    assert [kind for kind, _ in groupby(asked[0] for asked in game.record.questions)] == [
        *("change-strategy", "strategy", "leave-country", "pay-energy", "help-recovery"),
        *("purchase", "demobilize", "station-marker", "intelligence", "diplomacy", "station"),
        *("move", "uav-mission", "battle", "counterinsurgency", "entry", "cancel-event"),
        "defensive-striker",
    ]
    assert (game.state.year, game.state.step) == (2008, 0)


def test_intelligence_comes_before_declarations_and_they_before_the_other_do():
    game = Game().play_through("new-year", "diplomacy")
    assert [kind for kind, _ in groupby(asked[0] for asked in game.record.questions)] == [
        *("purchase", "station-marker", "intelligence", "declare", "diplomacy")
    ]


def test_a_question_with_one_option_is_no_decision():
    game = Game().set(ep=0).play("purchases")
    assert (game.offered("purchase"), game.match.decisions) == ([{"done"}], 0)
    assert game.set(ep=1).play("purchases").match.decisions == 1


def test_a_broken_force_may_be_helped_only_with_an_ep_in_hand():
    assert not Game().set(broken_force=True, ep=0).roll(4).play("income").offered("help-recovery")
    game = Game().set(broken_force=True, ep=1).answer(help_recovery="yes").roll(4).play("income")
    assert (game.state.broken_force, game.state.ep) == (False, 0)
