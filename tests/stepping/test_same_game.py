"""Stepping, copying or pickling at any decision, and the batch all give the same game."""

import copy
import pickle
import random

import pytest

import labsim
from tests.labyrinth.support import SHORT_GAME
from tests.stepping.support import (
    DESIGNED,
    GAMES,
    SETTINGS,
    SOLITAIRE,
    TERROR_WAR,
    TWO_PLAYERS,
    Hashing,
    Moody,
    batch,
    by_hash,
    ending,
    match_of,
)

SHORT = {"scenario": "lets-roll", "set": {**SHORT_GAME, "players": 2}}
MATCHUPS = {
    "solitaire": (SOLITAIRE, {}),
    "two-players": (TWO_PLAYERS, {}),
    "terror-war": (TERROR_WAR, {}),
    "designed": (DESIGNED, {}),
    "random jihadist": (TWO_PLAYERS, {"jihadist": "random"}),
    "heuristic jihadist": (TWO_PLAYERS, {"jihadist": "heuristic"}),
    "heuristic us": (TWO_PLAYERS, {"us": "heuristic"}),
    "expert jihadist": (SHORT, {"jihadist": "expert"}),
    "expert us": (SHORT, {"us": "expert"}),
    "searching us": (SHORT, {"us": "search:rollouts=4"}),
    "python jihadist": (TWO_PLAYERS, {"jihadist": Moody}),
    "python us": (TWO_PLAYERS, {"us": Moody}),
}


def same_as_row(game, row):
    match = match_of(game)
    assert (match.ending, match.plays, match.decisions) == (
        row["reason"],
        row["plays"],
        row["decisions"],
    )
    tracks = {"prestige", "funding", "ep", "street"} & row.keys()
    assert {key: getattr(game.view, key) for key in tracks} == {key: row[key] for key in tracks}
    assert len(game.history) == row["decisions"]


@pytest.mark.parametrize(("setting", "seated"), MATCHUPS.values(), ids=MATCHUPS)
def test_stepping_copying_pickling_and_the_batch_agree(setting, seated):
    first = labsim.start(**setting, **seated, seed=3)
    rows = batch(GAMES, 3, **setting, **seated, **dict.fromkeys(first.sides, Hashing))
    for game_id, row in enumerate(rows):
        game, twin = first.restart(game_id=game_id), first.restart(game_id=game_id)
        rng = random.Random(game_id)
        while game.outcome is None:
            twin = pickle.loads(pickle.dumps(twin)) if rng.random() < 0.03 else twin.copy()
            assert (twin.side, twin.decision.so_far) == (game.side, game.decision.so_far)
            game.step(by_hash(game.view, game.decision))
            twin.step(by_hash(twin.view, twin.decision).id)
        same_as_row(game, row)
        assert ending(twin) == ending(game)
        assert ending(twin.copy()) == ending(pickle.loads(pickle.dumps(twin))) == ending(game)


@pytest.mark.parametrize(
    ("setting", "kind"),
    [
        (SOLITAIRE, labsim.Random),
        (SOLITAIRE, labsim.Heuristic),
        ({**SHORT, "jihadist": "heuristic"}, labsim.Expert),
        (TERROR_WAR, labsim.Random),
        (TERROR_WAR, labsim.Heuristic),
    ],
)
def test_following_a_built_in_policy_gives_its_game_in_any_copy(setting, kind):
    first, policy = labsim.start(**setting), kind()
    for game_id, row in enumerate(batch(GAMES, **setting, us=policy)):
        game, rng = first.restart(game_id=game_id), random.Random(game_id)
        while game.outcome is None:
            option = policy.choose(game.view, game.decision)
            if rng.random() < 0.1:
                game, policy = pickle.loads(pickle.dumps((game, policy)))
            elif rng.random() < 0.2:
                game = copy.deepcopy(game)
            game.step(option)
        same_as_row(game, row)


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
@pytest.mark.parametrize("policy", ["heuristic", Hashing])
def test_finishing_at_any_decision_gives_the_game_of_the_batch(setting, policy):
    first = labsim.start(**setting)
    policies = dict.fromkeys(first.sides, policy)
    asked = labsim.Heuristic() if policy == "heuristic" else Hashing()
    for game_id, row in enumerate(batch(min(GAMES, 10), **setting, **policies)):
        game, rng = first.restart(game_id=game_id), random.Random(game_id)
        while game.outcome is None:
            if rng.random() < (0.2 if policy == "heuristic" else 0.02):
                twin = game.copy()
                twin.finish(**policies)
                same_as_row(twin, row)
            game.step(asked.choose(game.view, game.decision))


@pytest.mark.parametrize(
    ("setting", "policies"),
    [
        (SOLITAIRE, {}),
        (SOLITAIRE, {"us": Moody}),
        (SHORT, {"us": "random", "jihadist": "search:rollouts=4"}),
        (TERROR_WAR, {"us": "search:rollouts=1"}),
        (TERROR_WAR, {"us": Moody}),
        ({**TERROR_WAR, "set": {"reconstruction_number": 3}}, {}),
    ],
)
def test_policies_given_at_the_start_or_to_finish_play_as_in_a_batch(setting, policies):
    for game_id, row in enumerate(batch(2, **setting, **policies)):
        game = labsim.start(**setting, game_id=game_id)
        game.finish(**policies)
        same_as_row(game, row)
        if policies:
            same_as_row(labsim.start(**setting, **policies, game_id=game_id), row)


def test_a_python_opponent_starts_once_hears_each_decision_once_and_finishes_once():
    heard = []

    class Counts(labsim.Random):
        def start(self, view):
            heard.append("start")

        def choose(self, view, decision):
            heard.append(decision.kind)
            return super().choose(view, decision)

        def finish(self, view, outcome):
            heard.append(outcome)

    game = labsim.start(**TWO_PLAYERS, jihadist=Counts)
    while game.outcome is None:
        game = game.copy()
        game.step(by_hash(game.view, game.decision))
    game.copy().finish()
    kinds = [answer.kind for answer in game.history if answer.side == "jihadist"]
    assert heard == ["start", *kinds, game.outcome]


def test_a_built_in_opponent_thinks_once_however_often_its_play_is_made_again():
    """Tony Blair is the Jihadists' only card, and has the US name three countries."""
    position = {"hands.jihadist": ["Tony Blair"], "hands.us": [3]}
    game = labsim.start("lets-roll", set=position, jihadist="expert")
    trials, repeats = game._playthrough.stepper.seats[1].player.trials, 0
    while game.view.to_move == "jihadist":
        thoughts, asked = trials.game.serial, len(game.history)
        game.step(game.decision.options[0])
        if len(game.history) == asked + 1:
            assert trials.game.serial == thoughts > 0
            repeats += 1
    assert repeats >= 2


class Lucky(labsim.Policy):
    """Has no memory, but draws on the view's random numbers and its imagined games."""

    def choose(self, view, decision):
        if view.rng.random() < 0.9:
            return view.rng.choice(decision.options)
        guess = view.imagine()
        guess.finish(**dict.fromkeys(guess.sides, "random"))
        return decision.options[len(guess.history) % len(decision.options)]


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_a_policy_that_takes_over_goes_on_with_its_sides_luck(setting):
    game = labsim.start(**setting)
    policies = dict.fromkeys(game.sides, Lucky)
    for _ in range(10):
        game.step(Lucky().choose(game.view, game.decision))
    for each in (game.copy(), game):
        each.finish(**policies)
        same_as_row(each, batch(1, **setting, **policies)[0])


class Hoarder(Hashing):
    """Keeps all that it is given, and chooses by what it kept."""

    def start(self, view):
        names = [name for name in dir(view) if name[0] != "_"] + list(view.to_dict())
        self.kept = {name: getattr(view, name) for name in names}
        self.last = None

    def choose(self, view, decision):
        assert self.kept["countries"]["iraq"] == view.countries["iraq"]
        assert self.kept["to_dict"]() == view.to_dict()
        before = (self.last.options + self.last.so_far) if self.last else ()
        self.last = decision
        return decision.options[len(before) % len(decision.options)]


@pytest.mark.parametrize(("setting", "side"), [(SHORT, "jihadist"), (TERROR_WAR, "us")])
def test_a_policy_is_copied_with_whatever_it_keeps_of_its_game(setting, side):
    game = labsim.start(**setting, **{side: Hoarder})
    twin = pickle.loads(pickle.dumps(game.copy()))
    while game.outcome is None:
        twin = pickle.loads(pickle.dumps(twin)) if len(game.history) % 10 == 0 else twin
        twin = twin.copy() if len(game.history) % 10 == 5 else twin
        game.step(by_hash(game.view, game.decision))
        twin.step(by_hash(twin.view, twin.decision))
    assert ending(twin) == ending(game)
