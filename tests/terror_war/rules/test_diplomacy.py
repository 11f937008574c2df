"""Diplomatic operations (9.0)."""

from fractions import Fraction

import pytest

from tests.terror_war.rules.support import Game, chance, odds

ALLIES = {"italy", "germany", "france", "spain", "japan", "nato"}


def spend(game, *operations, on=None, dos=4):
    """Those of the operations that are still open when their turn comes."""
    plan = list(operations)

    def next_open(options):
        return plan.pop(0) if plan and plan[0] in options else "done"

    game.answer(negotiate_with=on, bribe_country=on, regime_change_in=on, base=on, ally=on)
    return game.set(dos=dos).answer(diplomacy=next_open).play("diplomacy")


def open_operations(game, dos=4):
    return spend(game, dos=dos).offered("diplomacy")[-1]


def negotiates(game, *before):
    game.declare("iraq").answer(bribe_benefit="negotiate")
    return spend(game, *before, "negotiate", on="iraq").countries("talks") == {"iraq"}


def test_check_11_negotiation_unaided_aided_and_twice_running():
    def twice(game):
        negotiates(game)
        return not spend(game.play("end-of-turn"), "negotiate", on="iraq").state.hostile

    assert chance(negotiates) == Fraction(1, 3)
    assert chance(lambda game: negotiates(game.set(talks_aided="iraq"))) == Fraction(1, 2)
    assert chance(twice) == Fraction(1, 9)


def aided(game):
    game.declare("iraq").put("iraq", "cia-1").answer(intelligence={"cia-1": "aid-talks"})
    return game.play("intelligence-operations")


def test_check_12_r55_negotiation_after_a_bribe_and_after_intelligence():
    assert chance(lambda game: negotiates(game, "bribe")) == Fraction(5, 12)
    assert chance(lambda game: negotiates(aided(game))) == Fraction(7, 18)


@pytest.mark.parametrize(("before", "p"), [([], Fraction(1, 6)), (["bribe"], Fraction(1, 4))])
def test_check_13_regime_change(before, p):
    def changes(game):
        game.declare("iraq").answer(bribe_benefit="regime-change")
        return not spend(game, *before, "regime-change", on="iraq").state.hostile

    assert chance(changes) == p


@pytest.mark.parametrize(("hostile", "p"), [([], Fraction(1, 3)), (["iran"], Fraction(1, 6))])
def test_check_14_iran_allies_for_two_do(hostile, p):
    def allies(game):
        game.declare(*hostile).set(talks_last_turn="iran")
        assert spend(game, "iranian-alliance").state.dos == 2
        return game.state.iran_allied and not game.state.hostile

    assert chance(allies) == p


def lose_turkey(game):
    game.set(year=2005).roll(6).event("lose-basing")
    assert game.countries("bases") == {"gulf-states"}
    return game


def test_check_15_basing_rights_gained_and_regained():
    def regained(game):
        game.state.copy_from(lose_turkey(Game()).state)
        return "turkey" in spend(game.set(year=2008), "basing", on="turkey").countries("bases")

    assert chance(lambda g: "stans" in spend(g, "basing").countries("bases")) == Fraction(2, 3)
    assert chance(regained) == Fraction(1, 3)


@pytest.mark.parametrize(("strong", "p"), [(False, Fraction(1, 2)), (True, Fraction(2, 3))])
def test_check_16_an_underlined_event_is_cancelled(strong, p):
    def cancelled(game):
        return game.set(dos=1).answer(cancel_event="yes").event("gulf-war").fate == "cancelled"

    assert chance(cancelled, changes={"options.strong_diplomacy": strong}) == p


def test_check_17_four_propaganda_rolls():
    streets = odds(lambda game: spend(game, *["propaganda"] * 4).state.street)
    assert (streets[0], streets[0] + streets[1]) == (Fraction(1, 16), Fraction(5, 16))


@pytest.mark.parametrize(
    ("strategy", "last_year", "total"),
    [("axis-of-evil", 2020, 47), ("total-war", 2007, 23), ("global-posture", 2020, 63)],
)
def test_check_29_the_do_of_a_whole_game(strategy, last_year, total):
    game = Game(strategy).conquer("iraq").conquer("afghanistan")
    while not game.ending:
        game.play("income", "end-of-turn")
    assert (game.state.year, game.ending) == (last_year, "timeout")
    assert game.tally("do_received") == game.tally("do_unused") == total


def test_the_do_of_each_year():
    dos = [Game().set(year=year).play("income").state.dos for year in range(2001, 2007)]
    assert dos == [4, 4, 4, 3, 2, 2]


def test_nothing_is_open_without_a_do():
    assert open_operations(Game(), dos=0) == {"done"}
    assert open_operations(Game(), dos=1) == {
        *("done", "propaganda", "negotiate", "bribe", "regime-change", "call-ally", "basing")
    }


def test_a_lost_base_may_be_asked_for_three_turns_later():
    def bases(year):
        game = lose_turkey(Game()).set(year=year).roll(1)
        return spend(game, "basing").offered("base")

    assert (bases(2007), bases(2008)) == ([{"stans"}], [{"stans", "turkey"}])


def test_each_ally_costs_one_do_and_no_ep_and_may_enter_an_invaded_country():
    game = spend(Game().invade("iraq").declare("iran"), "call-ally", "call-ally")
    assert game.offered("ally") == [ALLIES, ALLIES - {"italy"}]
    assert (game.state.dos, game.state.ep, game.at("transit")) == (2, 5, {"italy", "germany"})
    assert game.play("arrivals").offered("entry")[0] & {"iraq", "iran"} == {"iraq"}


def test_an_allied_iran_cannot_be_declared_and_has_no_events():
    game = Game("small-axis").set(iran_allied=True, dos=1).play("declarations")
    assert "iran" not in game.offered("declare")[0]
    events = ("gulf-war", "israel-preempts-iran", "iranian-nukes", "hezbollah-conflict")
    assert {game.event(event).fate for event in events} == {"void"}


def test_r26_do_are_held_for_this_turns_events_and_no_longer():
    game = spend(Game("small-axis"), dos=3).play_through("air-and-sea", "arrivals")
    game.answer(cancel_event="yes").roll(3).event("gulf-war")
    assert (game.fate, game.state.dos, len(game.offered("cancel-event"))) == ("applied", 2, 1)
    assert game.play("end-of-turn", "income").state.dos == 4


def test_r26_a_cancelled_event_shifts_nothing_keeps_its_second_roll_and_may_come_again():
    game = Game(changes={"events.israeli_syrian_war.second_roll": True}).set(dos=1)
    war = game.cell("israeli-syrian-war")
    game.answer(cancel_event="yes").roll(*war, 4, *game.cell("economic-boom")).play("random-events")
    assert (game.state.street, game.state.ep, game.state.hostile) == (4, 8, 0)
    assert (game.event("israeli-syrian-war").fate, game.state.street) == ("applied", 5)


def test_only_underlined_events_can_be_cancelled():
    assert not Game().set(dos=1).roll(6).event("economic-collapse").offered("cancel-event")


@pytest.mark.parametrize(("limit", "rolls"), [(-1, 4), (1, 1), (0, 0)])
def test_r27_propaganda_repeats_while_do_last_or_up_to_the_switch(limit, rolls):
    game = Game(changes={"rulings.propaganda_per_turn": limit}).roll(*[6] * rolls)
    assert spend(game, *["propaganda"] * 4).state.dos == 4 - rolls


def test_r27_a_negotiation_may_be_tried_again_but_succeeds_once_a_turn():
    game = Game().declare("iraq", "pakistan").roll(3, 1, 6)
    spend(game, *["negotiate"] * 3, on=["iraq", "iraq", "iran"])
    assert ["iraq" in options for options in game.offered("negotiate-with")] == [True, True, False]
    assert game.countries("hostile") == {"iraq", "pakistan"}


def test_r27_turkey_is_asked_once_a_turn():
    game = Game().invade("iraq").set(street=3).roll(3)
    assert spend(game, "turkey-joins", "turkey-joins").state.dos == 3
    assert "turkey-joins" in open_operations(game)


def test_r28_intelligence_and_a_bribe_do_not_add_up():
    def both(game):
        aided(game).answer(bribe_benefit=lambda o: "negotiate" if "negotiate" in o else o[0])
        return spend(game, "bribe", "negotiate", on="iraq").state.talks

    helped = 1 - Fraction(2, 3) * Fraction(1, 2)
    assert chance(both) == helped * Fraction(1, 2) + (1 - helped) * Fraction(1, 3)


def test_r28_the_help_is_for_the_next_roll_only_and_lapses_with_the_turn():
    game = Game().declare("iraq").set(talks_aided="iraq").roll(4, 3)
    assert not spend(game, "negotiate", "negotiate", on="iraq").state.talks
    assert not negotiates(Game().set(talks_aided="iraq").play("end-of-turn").roll(3))


@pytest.mark.parametrize(
    ("die", "help_", "strikes"),
    [(1, 0, 0), (2, 0, 1), (3, 0, 0), (2, "pakistan", 0), (3, "pakistan", 1)],
)
def test_r28_a_modified_2_allows_one_air_strike_on_al_qaeda(die, help_, strikes):
    game = Game().declare("pakistan").put("pakistan", "aq-weak-1", "aq-weak-2", "taliban-weak-1")
    game.put("turkey", "us-air-1").set(talks_aided=help_)
    spend(game.roll(die), "negotiate", on="pakistan")
    game.answer(target="aq-weak-1").roll(*[1] * strikes).play("strikes")
    assert game.offered("target") == [{"aq-weak-1", "pakistan", "done"}] * strikes
    assert game.tally("killed_by_air") == strikes


def with_leave(game, marker_in="pakistan"):
    game.declare("pakistan").put("pakistan", "aq-weak-1", "taliban-weak-1").put(marker_in, "cia-1")
    return game.set(strike_leave="pakistan", face_up={"aq-weak-1", "taliban-weak-1"})


def test_r28_the_cia_may_make_the_one_attack_and_kills_on_1_or_2():
    def killed(game):
        with_leave(game).answer(target="aq-weak-1").play("strikes")
        assert game.offered("target") == game.offered("target", "cia-1") == [{"aq-weak-1", "done"}]
        return game.where("aq-weak-1") == "pool"

    assert chance(killed) == Fraction(1, 3)
    assert chance(killed, changes={"limits.us_strike_markers": 0}) == Fraction(1, 3)


def test_r28_the_cia_needs_to_be_there_and_never_attacks_bin_laden_this_way():
    assert not with_leave(Game(), "afghanistan").play("strikes").offered("target", "cia-1")
    game = with_leave(Game()).set(bin_laden="pakistan", bin_laden_found=True).play("strikes")
    assert game.offered("target", "cia-1") == [{"aq-weak-1", "done"}]
    assert game.offered("target", "us-bomber") == [{"aq-weak-1", "done"}]


def test_r29_iran_alone_may_be_approached_when_not_hostile():
    assert spend(Game().roll(6), "negotiate").offered("negotiate-with") == [{"iran"}]
    game = Game().declare("iraq", "syria").invade("iran", "pakistan").roll(6)
    assert spend(game, "negotiate").offered("negotiate-with") == [{"iraq"}]


def test_r29_the_alliance_replaces_the_second_negotiation_for_one_turn():
    def iranian(game, dos=4):
        return open_operations(game, dos) & {"negotiate", "iranian-alliance"}

    game = spend(Game("small-axis").declare("iran").roll(1), "negotiate")
    assert iranian(game) == set()
    assert iranian(game.play("end-of-turn")) == {"iranian-alliance"}
    assert iranian(game, dos=1) == set()
    assert iranian(game.play("end-of-turn")) == {"negotiate"}
    assert game.countries("hostile") == {"iran"}


@pytest.mark.parametrize(("die", "ep"), [(3, 5), (4, 4)])
def test_r30_a_bribe_spends_its_ep_only_on_success(die, ep):
    state = spend(Game().roll(die), "bribe").state
    assert (state.ep, state.dos) == (ep, 3)


def test_r30_bribes_and_regime_change_need_an_ep_in_hand():
    assert not open_operations(Game().set(ep=0)) & {"bribe", "regime-change"}


def test_r30_regime_change_is_one_try_for_a_do_and_an_ep_in_any_country():
    game = Game().invade("iraq").conquer("iran").conquer("pakistan").set(abandoned="pakistan")
    spend(game.roll(5), "regime-change")
    assert (game.state.ep, game.state.dos) == (4, 3)
    (targets,) = game.offered("regime-change-in")
    assert {"israel", "pakistan", "iraq", "iran"} <= targets
    assert not targets & {"us-box", "europe-box", "asia-box"}
    assert "regime-change" not in open_operations(game.play("end-of-turn"))


def test_r30_a_new_regime_ends_an_invasion_with_no_conquest():
    game = Game("global-posture").invade("iraq").put("mosul", "us-82nd").put("iraq", "us-sof-1")
    game.set(invasions=1, turkish_front="iraq").put("fallujah", "turkey-army-1")
    spend(game.roll(6), "regime-change", on="iraq")
    assert game.state.hostile == game.state.invaded == game.state.conquered == 0
    assert game.where("us-82nd") == game.where("us-sof-1") == "us-box"
    assert game.where("turkey-army-1") == "turkey"
    game.set(hostile="iran").play("movement")
    assert not game.offered("move", "us-82nd")[0] & {"iraq", "mosul", "iran"}


def test_r30_the_afghan_allies_stay_under_a_new_regime():
    game = Game().invade("afghanistan").put("kandahar", "warlords")
    assert spend(game.roll(6), "regime-change", on="afghanistan").where("warlords") == "afghanistan"


def test_r30_a_new_regime_in_a_conquest_gives_the_marker():
    game = spend(Game().conquer("iraq").roll(6), "regime-change", on="iraq")
    assert game.countries("regime_change") == game.countries("insurgency") == {"iraq"}


def bribe_pakistan(game, *insurgents):
    game.without_insurgents().put("pakistan", *insurgents).answer(bribe_benefit="pakistani-attack")
    return spend(game, "bribe", on="pakistan")


@pytest.mark.parametrize(("cia", "sixths"), [("us-box", 3), ("pakistan", 5)])
def test_r31_a_bribed_pakistan_kills_a_taliban_unit_and_never_al_qaeda(cia, sixths):
    def kills(game):
        bribe_pakistan(game.put(cia, "cia-1"), "aq-weak-1", "taliban-strong")
        assert game.where("aq-weak-1") == "pakistan"
        assert game.state.ep == 5 - game.tally("ep_bribes")
        return game.where("taliban-strong") == "pool"

    assert chance(kills) == Fraction(1, 2) * Fraction(sixths, 6)


def test_r74_the_attack_is_offered_against_any_insurgent_and_may_find_no_taliban():
    assert bribe_pakistan(Game().roll(6, 6), "aq-weak-1").where("aq-weak-1") == "pakistan"
    game = Game().invade("pakistan").put("pakistan", "taliban-strong").roll(6)
    assert spend(game, "bribe", on="pakistan").offered("bribe-benefit") == [{"regime-change"}]


def test_r75_the_marker_stops_the_next_event_that_could_occur_and_lists_the_country():
    game = spend(Game().roll(6), "regime-change", on="israel")
    fates = [game.event(e).fate for e in ("arab-israeli-war", *["israeli-syrian-war"] * 2)]
    assert fates == ["void", "cancelled", "applied"]


@pytest.mark.parametrize(
    ("position", "may"),
    [
        (lambda game: game.invade("iraq"), True),
        (lambda game: game.invade("iran"), True),
        (lambda game: game.invade("iraq").set(street=4), False),
        (lambda game: game.declare("iraq"), False),
        (lambda game: game.conquer("iraq"), False),
        (lambda game: game.invade("afghanistan"), False),
        (lambda game: game.invade("iran").set(turks_withdrawn=True), False),
    ],
)
def test_r76_turkey_needs_a_calm_street_and_an_invasion_under_way(position, may):
    assert ("turkey-joins" in open_operations(position(Game().set(street=3)))) == may


def test_turkey_joins_on_1_or_2():
    def marches(game):
        spend(game.invade("iraq").set(street=3), "turkey-joins").play("movement")
        return game.offered("move", "turkey-army-1")

    assert chance(marches) == Fraction(1, 3)


def test_r32_turkish_losses_are_permanent():
    game = Game().invade("iran").set(turkish_front="iran").put("iran", "turkey-army-1")
    game.answer(battle=["hormuz"]).roll(1).play("battles", "end-of-turn")
    assert game.luck().play_through("new-year", "arrivals").where("turkey-army-1") == "gone"


def test_r32_no_leave_is_needed_to_pass_through_turkey_and_iraq_never_rearms():
    game = Game().declare("iraq").put("turkey", "us-82nd").answer(move={"us-82nd": "iraq"})
    assert game.play("movement").countries("invaded") == {"iraq"}
    game = Game().pacify("iraq").set(year=2002).play("income")
    assert game.within("iraq") == set()


def test_sof_leave_a_country_that_has_made_peace():
    game = Game().declare("iraq").put("iraq", "us-sof-1").set(talks_last_turn="iraq").roll(1)
    spend(game, "negotiate", on="iraq").play("movement")
    assert "iraq" not in game.offered("move", "us-sof-1")[0]


def test_r77_the_second_success_must_come_in_the_very_next_turn():
    game = Game("small-axis")
    assert negotiates(game.roll(1))
    assert negotiates(game.play("end-of-turn", "end-of-turn").roll(1))
    assert game.countries("hostile") == {"iraq"}


def test_r77_a_country_may_be_invaded_between_talks_or_declared_again_after_them():
    game = Game("small-axis")
    assert negotiates(game.roll(1))
    assert "iraq" in game.play("movement").offered("move", "us-82nd")[0]
    spend(game.play("end-of-turn").roll(1), "negotiate", on="iraq")
    assert "iraq" in game.adopt("small-axis").play("declarations").offered("declare")[0]
