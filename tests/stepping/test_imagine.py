"""`view.imagine()`: what is seen stays, and all else is fresh and owes nothing to the truth."""

import pickle
import random
from collections import Counter

import pytest

import labsim
from labsim.runs.playthrough import Playthrough
from tests.labyrinth import inspector as labyrinth
from tests.stepping.support import (
    GAMES,
    SETTINGS,
    SOLITAIRE,
    TERROR_WAR,
    TWO_PLAYERS,
    Hashing,
    batch,
    by_hash,
    ending,
    match_of,
)
from tests.terror_war import inspector as terror_war

each_setting = pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)


def decisions(setting, share=1.0):
    first = labsim.start(**setting)
    for game_id in range(GAMES):
        game, rng = first.restart(game_id=game_id), random.Random(game_id)
        while game.outcome is None:
            if rng.random() < share:
                yield game
            game.step(rng.choice(game.decision.options))


def seen(game):
    decision = game.decision
    facts = [getattr(decision, key) for key in dir(decision) if not key.startswith("_")]
    return game.side, facts, game.view.to_dict(), game.observation().tolist()


def at_random(game):
    game.finish(**dict.fromkeys(game.sides, "random"))
    return ending(game)


@each_setting
def test_all_that_is_seen_stays_as_it_is(setting):
    for game in decisions(setting, 0.3):
        before, guess = seen(game), game.view.imagine()
        assert seen(guess) == before
        assert seen(game) == before
        assert guess.history == ()


@each_setting
def test_the_observation_is_the_same_whatever_is_hidden(setting):
    for game in decisions(setting):
        assert (game.view.imagine().observation() == game.observation()).all()


@each_setting
def test_an_imagined_game_owes_nothing_to_what_is_hidden(setting):
    """Another game that looks the same, with other secrets and other luck, is imagined alike."""
    for game in decisions(setting, 0.2):
        other = game.view.imagine()
        players = other._playthrough.players
        one, two = (
            labsim.LiveGame(Playthrough.imagined(each.view, 12345, players), None)
            for each in (game, other)
        )
        assert at_random(one) == at_random(two)


@pytest.mark.parametrize("key", ["hands.jihadist", "countries.iraq.plots"])
def test_two_positions_that_look_alike_are_imagined_alike(key):
    position = {"to_move": "us", "hands.us": [3, 43], "hands.jihadist": [60], "wmd_available": 1}
    position |= {"countries.iraq": {"governance": "poor", "alignment": "adversary", "plots": [1]}}
    secret = {"hands.jihadist": [70]} if key == "hands.jihadist" else {}
    if not secret:
        secret = {"countries.iraq": {**position["countries.iraq"], "plots": [3]}}
    one, two = (labsim.start("lets-roll", players=2, set=position | each) for each in ({}, secret))
    assert one.observation().tolist() == two.observation().tolist()
    for _ in range(5):
        assert at_random(one.view.imagine()) == at_random(two.view.imagine())
    assert one.observation("jihadist").tolist() != two.observation("jihadist").tolist()


@pytest.mark.parametrize("setting", [SOLITAIRE, TWO_PLAYERS, {"scenario": "tw-total-war"}])
def test_an_imagined_game_keeps_the_rules_to_its_end(setting):
    for game in decisions(setting, 0.1):
        guess = game.view.imagine()
        at_random(guess)
        state = match_of(guess).state
        if setting["scenario"] == "tw-total-war":
            assert terror_war.faults(state) == []
        else:
            assert labyrinth.faults(state, list(range(1, 121))) == []


@each_setting
def test_an_imagined_game_is_stepped_copied_and_pickled_like_any(setting):
    for game in decisions(setting, 0.02):
        guess = game.view.imagine()
        twin = guess.copy()
        for _ in range(6):
            if guess.outcome is None:
                twin = pickle.loads(pickle.dumps(twin))
                guess.step(by_hash(guess.view, guess.decision))
                twin.step(by_hash(twin.view, twin.decision))
        assert at_random(twin) == at_random(guess)


@each_setting
def test_guesses_differ_but_follow_from_the_seed(setting):
    def guesses(seed):
        view = labsim.start(**setting, seed=seed).view
        return [repr(at_random(view.imagine())) for _ in range(4)]

    assert guesses(1) == guesses(1)
    assert len({*guesses(1), *guesses(2)}) == 8


def test_a_roll_that_was_seen_stays_and_the_next_is_fresh():
    """Intel Community's operation is rolled before its extra card is chosen."""
    position = {"to_move": "us", "hands.us": ["Intel Community", 3], "hands.jihadist": [60, 70]}
    postures = Counter()
    for game_id in range(6):
        game = labsim.start("lets-roll", set=position, game_id=game_id)
        for option in ("Intel Community", "event", "war-of-ideas", "france"):
            game.step(option)
        for _ in range(10):
            guess = game.view.imagine()
            assert guess.view.countries["france"] == game.view.countries["france"]
            assert sorted(guess.view.opponent_cards) == [60, 70]
            for option in (3, "war-of-ideas", "spain"):
                guess.step(option)
            postures[game_id, guess.view.countries["spain"].posture] += 1
    assert len(postures) >= 10


def test_each_unseen_card_is_as_likely_to_be_in_the_other_hand():
    game = labsim.start("lets-roll", set={"to_move": "us"})
    held = Counter()
    for _ in range(370):
        held.update(match_of(game.view.imagine()).state.jihadist_hand.to_list())
    assert held.keys() == set(range(1, 121)) - set(game.view.hand)
    assert max(held.values()) < 55  # 30 is expected, with a standard deviation of 5


class Dreamer(Hashing):
    def choose(self, view, decision):
        if view.rng.random() < 0.2:
            guess = view.imagine()
            assert guess.observation().tolist() == view.observation().tolist()
            assert guess.decision.so_far == decision.so_far
            at_random(guess)
        return super().choose(view, decision)


class Swayed(labsim.Policy):
    """Its choice depends on all of an imagined game."""

    def choose(self, view, decision):
        guess = view.imagine()
        guess.finish(**dict.fromkeys(guess.sides, "heuristic"))
        return decision.options[len(guess.history) % len(decision.options)]


@pytest.mark.parametrize(
    ("setting", "side", "other"),
    [
        (SOLITAIRE, "us", {}),
        (TWO_PLAYERS, "us", {"jihadist": "random"}),
        (TWO_PLAYERS, "jihadist", {"us": "heuristic"}),
        (TERROR_WAR, "us", {}),
    ],
)
def test_a_policy_imagines_in_a_batch_as_in_a_stepped_game(setting, side, other):
    plain = batch(GAMES, **setting, **other, **{side: Hashing})
    assert batch(GAMES, **setting, **other, **{side: Dreamer}) == plain
    row = batch(2, **setting, **other, **{side: Swayed})[1]
    game = labsim.start(**setting, **other, game_id=1)
    while game.outcome is None:
        game.step(Swayed().choose(game.view, game.decision))
    assert (match_of(game).plays, len(game.history)) == (row["plays"], row["decisions"])


def test_a_policy_imagines_within_a_move_of_resolve():
    position = {"extends": "lets-roll", "to_move": "us", "hands": {"us": [3, 43]}}
    assert labsim.resolve(position, "us 43 war-of-ideas", us=Swayed, samples=3)[2]["discard"] == [
        43
    ]


def test_there_is_nothing_to_imagine_without_a_decision():
    class Early(labsim.Random):
        def start(self, view):
            view.imagine()

    with pytest.raises(labsim.BadInput, match="needs a decision"):
        labsim.play(us=Early)
    game = labsim.start(us="random")
    with pytest.raises(labsim.BadInput, match="needs a decision"):
        game.view.imagine()
