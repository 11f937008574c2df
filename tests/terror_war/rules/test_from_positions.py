"""Rules that are easy to misread, played from written positions as a user would."""

import pytest

import labsim


class Declines(labsim.Policy):
    """Does nothing but what it is told."""

    def __init__(self, *wanted):
        super().__init__()
        self.wanted = wanted

    def choose(self, view, decision):
        options = {option.id: option for option in decision.options}
        view.note(f"<{decision.kind} {decision.unit}: {' '.join(options)}")
        stay = decision.unit and view.units[decision.unit].place
        liked = (options[id_] for id_ in (*self.wanted, "done", "no", stay) if id_ in options)
        return next(liked, decision.options[0])


def play(year, step, *wanted, **keys):
    start = {"extends": "tw-global-posture", "year": year, "step": step, "bin_laden": "dead"}
    return labsim.play(start | keys, us=Declines(*wanted))


def offered(game, kind, unit=None):
    """The options of a question, the first time that it came up in the first step."""
    lines = (line for entry in game.entries if entry.play == 1 for line in entry.lines)
    asked = (line.partition(f"<{kind} {unit}: ")[2] for line in lines)
    return set(next(filter(None, asked), "").split())


@pytest.mark.parametrize("strategy", ["small-axis", "global-posture"])
@pytest.mark.parametrize(("conquest", "second"), [("iraq", "syria"), ("syria", "iraq")])
def test_r11_syria_is_no_way_to_a_second_invasion(strategy, conquest, second):
    countries = {conquest: "pacified", second: "hostile"}
    game = play(2010, "movement", strategy=strategy, countries=countries)
    assert offered(game, "move", "us-sof-1") & {conquest, second} == {conquest}


def test_r53_global_posture_is_not_adopted_again_after_a_gulf_war():
    game = play(2010, "strategy", "yes", gulf_war_year=2009, countries={"iraq": "pacified"})
    assert offered(game, "strategy") == {"small-axis", "withdrawal", "freedom-fighters"}


@pytest.mark.parametrize("wanted", ["small-axis", "global-posture"])
@pytest.mark.parametrize("other", ["syria", "pakistan"])
def test_r53_the_gulf_wars_change_opens_iran_alone(wanted, other):
    countries = {"iraq": "pacified", "iran": "hostile", other: "hostile"}
    earlier = {"strategy": "freedom-fighters", "earlier_strategies": ["global-posture"]}
    game = play(2010, "strategy", "yes", wanted, gulf_war_year=2009, countries=countries, **earlier)
    lines = (line for entry in game.entries if entry.turn == 1 for line in entry.lines)
    places = next(line for line in lines if "<move us-sof-1: " in line).split()
    assert {other, "iran"} & {place.partition("-")[0] for place in places} == {"iran"}


def test_r53_there_is_no_free_change_once_iran_is_invaded():
    keys = {"gulf_war_year": 2009, "countries": {"iran": "invaded"}}
    assert offered(play(2010, "strategy", "yes", **keys), "strategy") == set()


def test_r3_with_al_qaeda_gone_a_hostile_country_loses_the_game():
    game = play(2020, "end-of-turn", from_set_up=False, countries={"iran": "hostile"})
    assert (game.winner, game.reason) == ("terror", "timeout")


@pytest.mark.parametrize(
    ("syria", "reason"), [("hostile", "draw-time"), ("neutral", "freedom-fighters")]
)
def test_r5_freedom_fighters_wins_only_with_no_other_hostile_country(syria, reason):
    countries = {"iraq": {"status": "hostile", "friendly_insurgency": True}, "syria": syria}
    game = play(2020, "end-of-turn", strategy="freedom-fighters", countries=countries)
    assert game.reason == reason


@pytest.mark.parametrize(
    ("country", "keys", "civil_wars"),
    [("iran", "allied", 0), ("egypt", {"regime_change": True}, 0), ("iran", "neutral", 1)],
)
def test_r92_an_alliance_or_the_marker_stops_a_civil_war(country, keys, civil_wars):
    game = play(
        2010,
        "random-events",
        countries={country: keys},
        picks={"civil_war": {"faces": [country] * 6}},
        event_tables={"middle": {"grid": [["civil_war"] * 6] * 6}},
        limits={"event_rolls": 1},
    )
    assert game.position(1)["civil_wars"] == civil_wars


@pytest.mark.parametrize(("place", "after"), [("asia-box", "asia-box"), ("kuwait", None)])
def test_r16_allied_sof_are_not_sent_home_from_a_box(place, after):
    keys = {"counters": {"australia-sof": place}, "due": {"australia-sof": 2013}}
    game = play(2013, "enemy-operations", **keys)
    assert game.position(1)["counters"].get("australia-sof") == after


def test_r30_regime_change_may_be_tried_in_an_invaded_country():
    game = play(2010, "diplomacy", "regime-change", countries={"iraq": "invaded"})
    assert "iraq" in offered(game, "regime-change-in")


def test_r49_replacements_come_during_syrias_war():
    lost = {"syria-army-1": "lost", "israel-army-1": "lost"}
    game = play(2010, "income", syrian_war=True, countries={"syria": "hostile"}, counters=lost)
    assert [game.position(1)["counters"][unit] for unit in lost] == ["damascus", "tel-aviv"]


@pytest.mark.parametrize(
    ("attacker", "status"), [("taliban-weak-1", "pacified"), ("aq-weak-1", "insurgency")]
)
def test_r19_only_al_qaeda_undoes_a_pacification(attacker, status):
    keys = {"countries": {"afghanistan": "pacified"}, "counters": {attacker: "afghanistan"}}
    game = play(2010, "enemy-operations", offensive=True, from_set_up=False, **keys)
    assert game.position(1)["countries"]["afghanistan"]["status"] == status


def test_r28_the_cia_is_offered_the_attack_that_negotiations_allow():
    countries = {"afghanistan": {"status": "hostile", "strike_leave": True}}
    game = play(2010, "strikes", counters={"cia-1": "afghanistan"}, countries=countries)
    assert len(offered(game, "target", "cia-1")) == 2
    assert offered(game, "target", "cia-1") == offered(game, "target", "us-bomber")
