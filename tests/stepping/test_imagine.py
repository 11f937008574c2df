"""`view.imagine()`: what is seen stays, and all else is fresh and owes nothing to the truth."""

import pickle
import random
from collections import Counter

import pytest

import labsim
from labsim.core.fast.random_streams import Stream
from labsim.games.labyrinth.rules.redeal import redeal as redeal_labyrinth
from labsim.games.terror_war.rules.redeal import redeal as redeal_terror_war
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


def look_alike(game, rng):
    """The game with other secrets and other luck since its last play, if it then looks the same."""
    twin = game.copy()
    before, stream = match_of(twin).bookmark(), Stream()
    stream.seed(rng.getrandbits(60), 0, 0)
    if isinstance(game.view, labsim.View):
        redeal_labyrinth(before.state, ("us", "jihadist").index(game.side), stream)
        luck = before.dice, before.shuffle
    else:
        redeal_terror_war(before.state, stream)
        luck = (before.dice.stream,)
    for each in luck:
        each.seed(rng.getrandbits(60), 0, 0)
    try:
        twin = twin.copy()
    except labsim.ReplayError:
        return None
    return twin if twin.outcome is None and seen(twin) == seen(game) else None


@each_setting
def test_an_imagined_game_owes_nothing_to_hidden_cards_plots_counters_or_dice(setting):
    rng, differed, within_plays = random.Random(0), 0, 0
    for game in decisions(setting, 0.3):
        if twin := look_alike(game, rng):
            assert at_random(twin.view.imagine()) == at_random(game.view.imagine())
            within_plays += bool(game.decision.so_far)
            differed += at_random(twin) != at_random(game.copy())
    assert min(differed, within_plays) >= 3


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
