"""A game to set up, script and read by name, and exact odds over all of its dice.

game = Game().declare("iraq").set(dos=1).answer(diplomacy="negotiate", negotiate_with="iraq")
assert game.roll(2).play("diplomacy").countries("talks") == {"iraq"}

def drained(game):
    game.answer(intelligence={"cia-1": "drain"}).play("intelligence-operations")
    return game.state.al_qaeda_ep == 2
assert chance(drained) == Fraction(1, 2)
"""

import json
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache

from labsim.core.fast.bits import each
from labsim.games.terror_war.data.components import components
from labsim.games.terror_war.events.registry import build_events
from labsim.games.terror_war.rules import board, constants, hostility, sequence, strategies
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.match import GameOver, Match
from labsim.games.terror_war.rules.parameters import Rules
from labsim.games.terror_war.rules.player import Dice, Player, Watcher
from labsim.games.terror_war.rules.random_events import play_event, table_in_force
from labsim.games.terror_war.rules.set_up import printed_opening
from labsim.games.terror_war.rules.tallies import TALLIES
from labsim.input.dotted_keys import nested

KINDS = {question.kind for question in q.QUESTIONS}
FIRST_STRATEGIES = ("axis-of-evil", "total-war", "small-axis", "global-posture")
FATES = {
    constants.APPLIED: "applied",
    constants.FELL_FLAT: "fell-flat",
    constants.VOID: "void",
    constants.CANCELLED: "cancelled",
}


@cache
def _built(changes):
    values = components(nested(json.loads(changes)))
    return Rules(values), build_events(values)


def rules_and_events(changes=None):
    """Under a scenario's dotted keys, such as `{"options.full_intel": True}`."""
    return _built(json.dumps(changes or {}, sort_keys=True))


def places(*names):
    return board.places_named(list(names))


def place_names(members):
    return {board.IDS[place] for place in each(members)}


def answer_name(rules, answer):
    if answer >= q.BIN_LADEN:
        return "bin-laden" if answer == q.BIN_LADEN else "facility"
    if answer >= q.LOCAL:
        return rules.local.ids[answer - q.LOCAL]
    if answer >= q.WESTERN:
        return rules.western.ids[answer - q.WESTERN]
    return board.IDS[answer - q.PLACE] if answer >= q.PLACE else q.WORDS[answer]


def _subjects(match):
    """What a question is about: its Western unit, then its place."""
    unit = [match.rules.western.ids[match.unit]] if match.unit >= 0 else []
    return unit + ([board.IDS[match.place]] if match.place >= 0 else [])


class Scripted(Player):
    """Without a script it declines, stays where it is, or else takes the first option."""

    def __init__(self):
        super().__init__()
        self.script = {}
        self.options = []

    def choose(self, game, question, options):
        self.options = [answer_name(game.rules, option) for option in options.to_list()]
        wanted = self._wanted(game, question.kind)
        if wanted is None:
            here = [board.IDS[game.state.western.place_of(game.unit)]] if game.unit >= 0 else []
            idle = [name for name in ("done", "no", *here) if name in self.options]
            wanted = (idle or self.options)[0]
        assert wanted in self.options, f"{question.kind}: no {wanted} among {self.options}"
        return options.at(self.options.index(wanted))

    def _wanted(self, game, kind):
        script = self.script.get(kind)
        if isinstance(script, dict):
            return next((script[name] for name in _subjects(game) if name in script), None)
        if isinstance(script, list):
            return script.pop(0) if script else None
        return script(self.options) if callable(script) else script


class Record(Watcher):
    """Notes every question, forced ones too."""

    def __init__(self, player):
        super().__init__()
        self.player = player
        self.questions = []

    def answered(self, game, question, answer, forced):
        name = answer_name(game.rules, answer)
        options = {name} if forced else set(self.player.options)
        self.questions.append((question.kind, _subjects(game), options, name))


class Loaded(Dice):
    """A die that was not loaded fails the test. Any other draw takes the first of its lot."""

    def __init__(self):
        super().__init__()
        self.faces = []

    def below(self, limit):
        if limit != 6:
            return 0
        assert self.faces, "a die was rolled that the test did not load"
        return self.faces.pop(0) - 1


class Branching(Dice):
    """Follows a path of `[value, limit]` pairs, and extends it with zeros."""

    def __init__(self, path):
        super().__init__()
        self.path = path
        self.depth = 0

    def below(self, limit):
        if self.depth == len(self.path):
            self.path.append([0, limit])
        self.depth += 1
        return self.path[self.depth - 1][0]


class Game:
    """The printed set-up, with weak insurgents, no Iranian bomb and no decoy.

    Methods that change it give it back, so that calls chain.
    """

    def __init__(self, strategy="axis-of-evil", changes=None, dice=None):
        self.rules, events = rules_and_events(changes)
        self.player = Scripted()
        self.record = Record(self.player)
        self.match = Match(self.rules, events, self.player)
        self.match.watch(self.record, False)
        self.match.dice = dice or Loaded()
        self.opening = printed_opening(self.rules, q.WORDS.index(strategy))
        self.state = self.match.state
        self.state.copy_from(self.opening.state)

    # Setting up

    def set(self, **fields):
        """Fields of `State`. A name, or a collection of names, is a set of places or units."""
        for field, value in fields.items():
            if field == "bin_laden":
                value = board.place_named(value)
            elif not isinstance(value, int):
                value = self._members([value] if isinstance(value, str) else value)
            getattr(self.state, field)
            setattr(self.state, field, value)
        return self

    def _members(self, names):
        if all(name in board.IDS for name in names):
            return places(*names)
        return self.units(*names)

    def unit(self, name):
        """A counter's number in its roster."""
        return self._roster(name)[0].ids.index(name)

    def units(self, *names):
        return sum(1 << self.unit(name) for name in names)

    def _roster(self, name):
        if name in self.rules.western.ids:
            return self.rules.western, self.state.western
        return self.rules.local, self.state.local

    def put(self, place, *names):
        """Insurgents stay face up or down as they were, unless they leave the map."""
        for name in names:
            forces = self._roster(name)[1]
            forces.move(self.unit(name), board.place_named(place))
            if forces is self.state.local:
                self.state.face_up &= forces.in_play
            elif place != "pool":
                self.state.fielded |= self.units(name)
        return self

    def adopt(self, strategy):
        strategies.adopt(self.state, q.WORDS.index(strategy))
        return self

    def declare(self, *countries):
        for country in countries:
            hostility.make_hostile(self.state, board.place_named(country))
        self.state.named |= places(*countries)
        self.state.declarations += len(countries)
        return self

    def invade(self, *countries):
        """Declared and invaded, with nobody moved and no shift of the Street."""
        self.declare(*countries)
        self.state.invaded |= places(*countries)
        return self

    def conquer(self, country, *garrison):
        """In an earlier turn. The garrison goes round the objectives; insurgents there die."""
        number, state = board.place_named(country), self.state
        self.invade(country)
        self.put("pool", *self._names(0, state.insurgents_in(number)))
        if board.region_of(state.bin_laden) == number:
            self.set(bin_laden="pool")
        state.conquered |= 1 << number
        state.garrisoned |= 1 << number
        hostility.overrun(state, number)
        objectives = each(board.objectives_of(number))
        for index, name in enumerate(garrison):
            self.put(board.IDS[objectives[index % len(objectives)]], name)
        return self

    def pacify(self, country, *garrison):
        self.conquer(country, *garrison)
        self.state.insurgency &= ~places(country)
        self.state.pacified |= places(country)
        return self

    def without_insurgents(self):
        """And with bin Laden in hiding."""
        self.put("pool", *self._names(0, self.rules.local.insurgents))
        return self.set(bin_laden="pool")

    # Scripting

    def answer(self, **script):
        """By question kind, with `_` for `-`. A question with one option uses up no answer.

        A name answers every time; a list, once each; a dict, by the unit or place asked about; a
        function is given the options.
        """
        for kind, answers in script.items():
            assert kind.replace("_", "-") in KINDS, kind
            own = list(answers) if isinstance(answers, list | tuple) else answers
            self.player.script[kind.replace("_", "-")] = own
        return self

    def roll(self, *faces):
        """Load the dice. `play` fails if any is left over."""
        self.match.dice.faces += faces
        return self

    def luck(self, seed=0):
        """Ordinary dice from here on."""
        self.match.dice = Dice()
        self.match.dice.stream.seed(seed, 0, 1)
        return self

    def cell(self, event):
        """The two dice that draw an event this year."""
        index = [cell.id for cell in table_in_force(self.match).cells].index(event)
        return index // 6 + 1, index % 6 + 1

    # Playing

    def run(self, procedure, *arguments):
        """A rule that takes the `Match`. If it ends the game, `ending` says how."""
        assert self.ending is None, f"the game has ended: {self.ending}"
        try:
            procedure(self.match, *arguments)
        except GameOver:
            assert self.ending
        return self

    def _finish(self):
        assert not getattr(self.match.dice, "faces", None), "loaded dice were left over"
        return self

    def play(self, *steps):
        """Just these steps of `constants.STEPS`, as far as the game goes."""
        for step in steps:
            if self.ending is None:
                self.state.step = constants.STEPS.index(step)
                self.run(sequence.play_step)
        return self._finish()

    def play_through(self, first, last):
        return self.play(
            *constants.STEPS[constants.STEPS.index(first) : constants.STEPS.index(last) + 1]
        )

    def event(self, name, *steps):
        """Play an event as if it had been rolled, then any steps."""
        self.state.step = constants.RANDOM_EVENTS
        event = next(event for event in self.match.events if event.id == name)
        return self.run(play_event, event).play(*steps)

    # Reading

    @property
    def ending(self):
        ending = self.match.ending
        return None if ending == constants.UNDER_WAY else constants.REASONS[ending]

    @property
    def strategy(self):
        return q.WORDS[self.state.strategy]

    @property
    def fate(self):
        """What became of the last event."""
        return FATES[self.match.rolled.top()]

    def countries(self, field):
        return place_names(getattr(self.state, field))

    def where(self, name):
        if name == "bin-laden":
            return board.IDS[self.state.bin_laden]
        return board.IDS[self._roster(name)[1].place_of(self.unit(name))]

    def at(self, place):
        """The counters of both rosters there."""
        number = board.place_named(place)
        return self._names(self.state.western.at(number), self.state.local.at(number))

    def within(self, country):
        number = board.place_named(country)
        return self._names(self.state.western.within(number), self.state.local.within(number))

    def _names(self, western, local):
        ours = {self.rules.western.ids[unit] for unit in each(western)}
        return ours | {self.rules.local.ids[unit] for unit in each(local)}

    def tally(self, column):
        return self.match.tallies[list(TALLIES).index(column)]

    def offered(self, kind, about=None):
        """The options, as a set, each time that a question came up; `about` a unit or a place."""
        assert kind in KINDS, kind
        return [
            options
            for asked, subjects, options, _ in self.record.questions
            if asked == kind and (about is None or about in subjects)
        ]


def odds(trial, strategy="axis-of-evil", changes=None):
    """The exact chance of each value that `trial` gives, on a new `Game` for every run of luck."""
    weights, path = defaultdict(Counter), []
    while True:
        result = trial(Game(strategy, changes, Branching(path)))
        ways = 1
        for _, limit in path:
            ways *= limit
        weights[result][ways] += 1
        while path and path[-1][0] == path[-1][1] - 1:
            path.pop()
        if not path:
            return {
                result: sum(Fraction(times, ways) for ways, times in counted.items())
                for result, counted in weights.items()
            }
        path[-1][0] += 1


def chance(trial, strategy="axis-of-evil", changes=None):
    """That `trial` gives something true."""
    return odds(lambda game: bool(trial(game)), strategy, changes).get(True, Fraction(0))
