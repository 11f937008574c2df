"""What is face down stays secret: from rollouts, and from the options that are offered."""

import random
from collections import Counter
from contextlib import suppress
from inspect import getmembers

from labsim.core.fast.bits import count, each
from labsim.core.fast.random_streams import Stream
from labsim.games.terror_war.rules import board
from labsim.games.terror_war.rules.match import GameOver, Match
from labsim.games.terror_war.rules.player import Player, Watcher
from labsim.games.terror_war.rules.redeal import redeal
from labsim.games.terror_war.rules.sequence import play_step
from labsim.games.terror_war.rules.state import State
from tests.sizes import size
from tests.terror_war.inspector import faults
from tests.terror_war.rules.support import Game
from tests.terror_war.rules.wandering import wander

FIELDS = [
    name for name, value in getmembers(Game().state) if isinstance(value, int) and name[0] != "_"
]


def whole(state):
    lists = (state.western.places, state.local.places, state.due, state.base_lost, state.oil_down)
    return {name: getattr(state, name) for name in FIELDS}, [list(values) for values in lists]


def seen(state):
    """What the US can tell of a position."""
    fields, lists = whole(state)
    hidden = state.face_down()
    fields["bomb"] = state.bomb and state.bomb_known
    fields["decoy"] = None
    lists.append(sorted(lists[1][unit] for unit in each(hidden)))
    for unit in each(hidden):
        lists[1][unit] = board.POOL
    return fields, lists, count(hidden & state.rules.taliban)


def copy(state):
    twin = State(state.rules)
    twin.copy_from(state)
    return twin


def look_alike(state, draw):
    """Another state that looks the same, made without `redeal`."""
    twin, rules = copy(state), state.rules
    local, hidden = twin.local, twin.face_down()

    def shuffle(units):
        spots = [local.place_of(unit) for unit in each(units)]
        draw.shuffle(spots)
        for unit, spot in zip(each(units), spots, strict=True):
            local.move(unit, spot)

    shuffle(hidden & local.within_any(board.TALIBAN_LANDS))
    for nation in (rules.al_qaeda, rules.taliban):
        shuffle(nation & (hidden | local.at(board.POOL)))
    twin.bomb ^= not twin.bomb_known
    if rules.values["options"]["uncertain_bin_laden"]:
        twin.decoy ^= twin.bin_laden < board.POOL and not twin.bin_laden_found
    assert seen(twin) == seen(state)
    return twin


def redealt(state, seed):
    twin, stream = copy(state), Stream()
    stream.seed(seed, 0, 0)
    redeal(twin, stream)
    return twin


def positions(games):
    """The match before each step of some games."""
    for number in range(8, 8 + games):
        for match in wander(number, [0]):
            with suppress(GameOver):
                while True:
                    yield match
                    play_step(match)


def test_a_copy_has_every_field():
    state = Game().state
    for number, name in enumerate(FIELDS):
        old = getattr(state, name)
        setattr(state, name, not old if isinstance(old, bool) else number + 10_000)
    for values in (state.due, state.base_lost, state.oil_down):
        values[1] = 7
    assert "bomb_known" in FIELDS
    assert whole(copy(state)) == whole(state)


def test_states_that_look_the_same_are_redealt_the_same_and_still_look_so():
    draw, differed = random.Random(1), 0
    for seed, match in enumerate(positions(size(4, 200))):
        state, twin = match.state, look_alike(match.state, draw)
        differed += list(twin.local.places) != list(state.local.places)
        fresh = redealt(state, seed)
        assert whole(fresh) == whole(redealt(twin, seed))
        assert seen(fresh) == seen(state)
        assert seed % 10 or not faults(fresh)
    assert differed > 100


def test_a_redeal_gives_each_secret_its_chance():
    game = Game(changes={"options.uncertain_bin_laden": True}).set(face_up=0)
    game.put("iraq", "aq-weak-2")
    deals, found = 1200, Counter()
    for seed in range(deals):
        state = redealt(game.state, seed)
        in_iraq = state.local.at(board.IRAQ)
        assert in_iraq & state.rules.al_qaeda
        found["bomb"] += state.bomb
        found["decoy"] += state.decoy
        found["Taliban in Kabul"] += bool(state.local.at(board.KABUL) & state.rules.taliban)
        found["strong in Iraq"] += bool(in_iraq & game.units("aq-strong-1", "aq-strong-2"))
    expected = {"bomb": 1 / 2, "decoy": 1 / 2, "Taliban in Kabul": 1 / 2, "strong in Iraq": 1 / 3}
    assert all(abs(found[secret] / deals - p) < 0.05 for secret, p in expected.items()), found


class Witness(Watcher):
    """Notes what the US is told, and its view and options at each choice."""

    def __init__(self):
        super().__init__()
        self.notes = []

    def say(self, game, text):
        self.notes.append(("told", text))

    def answered(self, game, question, answer, forced):
        if forced:
            self.note(game, question, [answer])

    def note(self, game, question, options):
        self.notes.append(("sees", seen(game.state)))
        self.notes.append(("asked", question.kind, game.unit, game.place, options))


class Informant(Player):
    def __init__(self, player, witness):
        super().__init__()
        self.player, self.witness = player, witness

    def choose(self, game, question, options):
        self.witness.note(game, question, options.to_list())
        return self.player.choose(game, question, options)


def notes_of_a_step(match, state, seed):
    witness = Witness()
    trial = Match(match.rules, match.events, Informant(match.player, witness))
    trial.begin(seed, 0)
    trial.state.copy_from(state)
    trial.watch(witness, True)
    with suppress(GameOver):
        play_step(trial)
    return [*witness.notes, ("sees", seen(trial.state)), ("asked", "nothing more")]


def test_the_options_never_depend_on_what_is_face_down():
    """Two look-alikes may part only by what the US sees or is told, never by what it is asked."""
    draw, asked = random.Random(2), 0
    for seed, match in enumerate(positions(size(4, 200))):
        ours = notes_of_a_step(match, match.state, seed)
        theirs = notes_of_a_step(match, look_alike(match.state, draw), seed)
        for one, other in zip(ours, theirs, strict=False):
            if one != other:
                assert "asked" not in (one[0], other[0]), (match.state.year, one, other)
                break
            asked += one[0] == "asked"
    assert asked > 1000
