import signal

import polars as pl
import pytest

import labsim
from labsim import _loader
from labsim.core.fast.random_streams import Stream
from labsim.games.scenarios import load_scenario
from labsim.games.terror_war.policies import make_player
from labsim.games.terror_war.rules.player import Player
from labsim.games.terror_war.rules.redeal import redeal
from labsim.games.terror_war.rules.sequence import play_out
from labsim.games.terror_war.rules.state import State
from labsim.games.terror_war.seating import Seating
from labsim.games.terror_war.weights import WEIGHTS
from labsim.stats.intervals import wilson
from tests.sizes import size
from tests.terror_war.games import OCCUPATION, TERROR_WAR, built_in, tables

PLAIN = [name for name in TERROR_WAR.policy_names("us") if name != "search"]
compiled_only = pytest.mark.skipif(not _loader.COMPILED, reason="needs thousands of games")


def games_of(scenario, us, games, **keys):
    return tables(scenario, built_in(us), games, log="games", **keys)["games"]


class Twins(Player):
    """One plays the true state; the other, a state that only looks the same."""

    def __init__(self, policy, scenario, rules):
        super().__init__()
        self.true, self.deceived = make_player(policy, scenario), make_player(policy, scenario)
        self.saved = State(rules)
        self.stream = Stream()
        self.swaps_that_differed = 0

    def both(self, game, act):
        state, counter = game.state, game.stream.counter
        self.saved.copy_from(state)
        redeal(state, self.stream)
        secrets = [(list(s.local.places), s.bomb, s.decoy) for s in (state, self.saved)]
        self.swaps_that_differed += secrets[0] != secrets[1]
        deceived = act(self.deceived)
        state.copy_from(self.saved)
        game.stream.counter = counter
        assert act(self.true) == deceived
        return deceived

    def start(self, game):
        self.both(game, lambda player: player.start(game))

    def begin_step(self, game):
        def last_rollout(player):
            player.begin_step(game)
            rollout_game = getattr(player, "rollout_game", None)
            return rollout_game and (rollout_game.ending, list(rollout_game.tallies))

        self.both(game, last_rollout)

    def choose(self, game, question, options):
        return self.both(game, lambda player: player.choose(game, question, options))


@pytest.mark.parametrize(
    ("scenario", "policy"),
    [
        *(("tw-historical", built_in(name)) for name in PLAIN),
        ("tw-total-war", built_in("heuristic")),
        ({**OCCUPATION, "year": 2019}, built_in("search", rollouts=1)),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_no_choice_depends_on_what_is_face_down(scenario, policy):
    _, position = load_scenario(scenario, {"options.uncertain_bin_laden": True, "street": 7})
    seating = Seating(position, 5)
    game = seating.match(policy)
    game.player = twins = Twins(policy, position, seating.rules)
    for game_id in range(size(2, 200)):
        seating.opening.begin(game, seating.key, game_id)
        play_out(game)
    assert twins.swaps_that_differed > 10


@compiled_only
@pytest.mark.parametrize("scenario", TERROR_WAR.scenarios())
def test_the_heuristic_wins_clearly_more_often_than_random(scenario):
    wins = {us: games_of(scenario, us, 1500)["us_won"].sum() for us in ("random", "heuristic")}
    assert wilson(wins["random"], 1500)[1] < wilson(wins["heuristic"], 1500)[0]


@compiled_only
@pytest.mark.parametrize(
    ("scenario", "bar"),
    [
        ("tw-historical", 0.81),
        ("tw-total-war", 0.25),
        ("tw-small-axis", 0.845),
        ("tw-global-posture", 0.84),
    ],
)
def test_the_shipped_weights_clear_a_bar_that_untrained_ones_do_not(scenario, bar):
    """Each bar is 5 standard errors or more from both rates."""
    weak, shipped = (
        tables(scenario, us, 4000, seed=11, log="games")["games"]["us_won"].mean()
        for us in (built_in("heuristic", **WEIGHTS.starting("us")), built_in("heuristic"))
    )
    assert weak < bar <= shipped


@compiled_only
def test_the_rungs_run_from_easy_to_hard():
    rungs = ("rung-1", "rung-4", "rung-7")
    wins = [
        games_of("tw-historical", "heuristic", 600, difficulty=r)["us_won"].sum() for r in rungs
    ]
    assert wins == sorted(set(wins), reverse=True)


@compiled_only
def test_search_mends_a_heuristic_that_will_not_finish_its_war():
    position = {"extends": "tw-small-axis", "year": 2015}
    position |= {"bin_laden": "dead", "ep": 8, "street": 0, "options": {"income_delta": 3}}
    position |= {"countries": {"syria": "hostile"}, "counters": {"aq-weak-1": "pool"}}
    timid = {"weights": {"us": {"conquer_syria": -5, "regime_change": -5, "bribe_regime": -5}}}

    def wins(us, **settings):
        played = tables(position, built_in(us, **timid, **settings), 30, log="games")
        return played["games"]["us_won"].sum()

    assert wins("search", rollouts=300) > wins("heuristic") + 8


@pytest.mark.parametrize(
    ("scenario", "us"),
    [
        ("tw-historical", "small-axis"),
        ("tw-historical", "withdrawal"),
        ("tw-historical", "freedom-fighters"),
        ({"extends": "tw-global-posture", "year": 2005, "strategy": "freedom-fighters",
          "earlier_strategies": ["global-posture"]}, "global-posture"),
    ],
)  # fmt: skip
def test_a_grand_strategy_is_adopted_where_the_rules_allow_it(scenario, us):
    turns = tables(scenario, built_in(us), 8)["turns"]
    assert turns.filter(strategy=us)["game_id"].n_unique() >= 4


@pytest.mark.parametrize(
    ("scenario", "us"), [("tw-historical", "axis-of-evil"), ("tw-small-axis", "small-axis")]
)
def test_a_grand_strategy_is_left_only_by_force(scenario, us):
    games = games_of(scenario, us, size(12, 2000)).filter(forced_changes=0)
    assert games.filter(pl.col("turns") > 5).height > 0
    assert set(games["strategy"]) == {us}


def test_withdrawal_leaves_only_a_pacified_country_by_choice():
    class Watches(type(built_in("withdrawal"))):
        def choose(self, view, decision):
            choice = super().choose(view, decision)
            if decision.kind == "strategy" and choice.id == "withdrawal":
                statuses.append({country.status for country in view.countries.values()})
            return choice

    statuses = []
    for game_id in range(6):
        labsim.play("tw-historical", us=Watches(), game_id=game_id)
    assert statuses
    assert all("pacified" in seen for seen in statuses)


def test_the_heuristic_goes_nuclear_only_in_a_game_that_is_about_to_be_lost():
    keys = {"options.us_nuclear_strike": True}
    games = games_of("tw-total-war", "heuristic", 20, **keys)
    nuclear = games.filter(pl.col("reason").is_in(["us-nuclear", "draw-us-nuclear"]))
    assert nuclear.height > 0
    assert set(nuclear["year"]) <= {2003, 2007}


def test_the_heuristic_sends_the_cia_when_no_air_unit_can_make_the_attack():
    position = {"extends": "tw-global-posture", "year": 2020, "step": "strikes"}
    position |= {"countries": {"afghanistan": {"status": "hostile", "strike_leave": True}}}
    position |= {"from_set_up": False, "face_up": ["aq-weak-1"]}
    position |= {"counters": {"cia-1": "afghanistan", "aq-weak-1": "afghanistan"}}
    position["counters"]["aq-weak-2"] = "pakistan"
    assert set(games_of(position, "heuristic", 3)["strikes"]) == {1}


def test_the_heuristic_spares_the_last_al_qaeda_unit_for_a_draw_that_it_cannot_better():
    position = {"extends": "tw-global-posture", "year": 2020, "step": "uav", "bin_laden": "dead"}
    position |= {"from_set_up": False, "face_up": ["aq-weak-1"]}
    position |= {"counters": {"us-uav": "us-box", "aq-weak-1": "pakistan"}}
    assert set(games_of(position, "heuristic", 2)["strikes"]) == {1}
    position["countries"] = {"syria": "hostile"}
    assert set(games_of(position, "heuristic", 2)["strikes"]) == {0}


def test_the_heuristic_declares_a_hostile_country_that_small_axis_is_to_invade():
    position = {"extends": "tw-small-axis", "year": 2020, "step": "declarations"}
    position |= {"countries": {"iraq": {"status": "hostile", "declared": False}}}
    keen = built_in("heuristic", conquer_iraq=9, last_invasion=0, fighters_from=2021)
    assert tables(position, keen, 1, log="games")["games"]["do_declarations"].item() == 1


def test_the_heuristic_pacifies_a_syria_that_israel_has_conquered():
    position = {"extends": "tw-small-axis", "year": 2012, "bin_laden": "dead", "street": 0}
    position |= {"countries": {"syria": {"status": "insurgency", "israeli_conquest": True}}}
    games = games_of(position, "heuristic", 4, **{"limits.event_rolls": 0})
    assert set(games["unpacified_conquests"]) == {0}


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
def test_a_search_of_any_size_heeds_ctrl_c():
    usual = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.5)
    try:
        with pytest.raises(KeyboardInterrupt):
            tables("tw-historical", built_in("search", rollouts=10**7), 1)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)


def test_stronger_units_do_not_stand_in_for_the_heads_that_garrisons_need():
    games = games_of("tw-historical", "heuristic", 16, sensitivity="us-forces-high")
    assert (games["reason"] == "deadline-missed").sum() <= 2
