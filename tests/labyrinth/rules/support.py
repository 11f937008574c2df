"""Reads and checks the rule cases in cases/*.txt.

    all players=2                            part of every position below it in the file
    8.4.1 R1: a title that starts with its rules and rulings
      given  prestige=4; iraq poor ally troops=2 sleepers=5 besieged
      and    france soft                     more of the same position
      play   jihadist 92 jihad iraq iraq iraq; end-turn
      1/8    iraq cells=5 !cadre             the chance that all of this holds afterwards
      play   jihadist 92 jihad iran          each `play` starts again from the last `given`
      refused 8.4                            the rule that the refusal must name

Results also take `key>n`, `key<n`, `list~item`, `list.count=n`, `!` for not, and `map`, `muslim`
or `schengen` for a sum over those countries. Expected values come from the rules, not from labsim.
"""

import math
import re
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

import pytest

import labsim
from tests.sizes import size

CERTAIN_SAMPLES = size(10, 100)
CHANCE_SAMPLES = size(300, 3000)
SIGMAS = 4.2

SCHENGEN = ["scandinavia", "eastern-europe", "benelux", "germany", "france", "italy", "spain"]
MUSLIM = [
    *("morocco", "algeria-tunisia", "libya", "egypt", "sudan", "somalia", "jordan", "syria"),
    *("central-asia", "indonesia-malaysia", "turkey", "lebanon", "yemen", "iraq"),
    *("saudi-arabia", "gulf-states", "pakistan", "afghanistan"),
]
KEY_OF = {
    **dict.fromkeys(("good", "fair", "poor", "islamist"), "governance"),
    **dict.fromkeys(("ally", "neutral", "adversary"), "alignment"),
    **dict.fromkeys(("hard", "soft"), "posture"),
    **dict.fromkeys(("green", "tan"), "regime_change"),
}
MARKERS = ("nato", "sadr", "ctr")
LISTS = re.compile(
    r"plots\w*|backlash|events|flipped|removed|discard|lapsing|shown|setup|hands\.\w+|\w+_phase\.\w+"
)
RANGE = re.compile(r"(\d+)\.\.(\d+)")
TERM = re.compile(r"(!?)([\w.-]+)(?:([=<>~])(.*))?")


def _value(key, text):
    if LISTS.fullmatch(key):
        text = RANGE.sub(lambda m: ",".join(map(str, range(int(m[1]), int(m[2]) + 1))), text)
        return [_value("", item) for item in text.split(",") if item]
    if re.fullmatch(r"-?\d+", text):
        return int(text)
    return {"true": True, "false": False, "null": None}.get(text, text)


def _terms(text):
    """Each word as (country or None, negated, key, operator or None, value's text)."""
    for clause in filter(None, map(str.split, text.split(";"))):
        country = clause.pop(0) if re.fullmatch(r"[a-z-]+", clause[0]) else None
        for word in clause:
            yield country, *TERM.fullmatch(word).groups()


def position(text):
    """A scenario dict: an empty map at Prestige 5 and Funding 5, with these changes."""
    result = {"game": "labyrinth"}
    if "extends=" not in text:
        result |= {"prestige": 5, "funding": 5}
    for country, _, key, operator, value in _terms(text):
        table = result.setdefault("countries", {}).setdefault(country, {}) if country else result
        if operator:
            *path, last = key.split(".")
            for step in path:
                table = table.setdefault(step, {})
            table[last] = _value(key, value)
        elif key in MARKERS:
            table.setdefault("markers", []).append(key)
        else:
            table[KEY_OF.get(key, key)] = key if key in KEY_OF else True
    return result


def _read(table, key):
    if key in KEY_OF:
        return table[KEY_OF[key]] == key
    if key in MARKERS:
        return key in table["markers"]
    if key == "cells":
        return table["sleepers"] + table["actives"]
    if key == "unmarked":
        return table["governance"] == "unmarked"
    for step in key.split("."):
        table = len(table) if step == "count" else table[step]
    return table


def holds(result, text):
    """Whether a position is as described."""
    countries = result["countries"]
    groups = {"map": countries, "muslim": MUSLIM, "schengen": SCHENGEN}
    for country, negated, key, operator, value in _terms(text):
        if country in groups:
            seen = sum(_read(countries[name], key) for name in groups[country])
        else:
            seen = _read(countries[country] if country else result, key)
        if operator == "=":
            true = seen == _value(key, value)
        elif operator == "~":
            true = _value("", value) in seen
        elif operator:
            true = seen > int(value) if operator == ">" else seen < int(value)
        else:
            true = bool(seen)
        if true == bool(negated):
            return False
    return True


def assert_chance(hits, samples, chance, what):
    allowed = SIGMAS * math.sqrt(chance * (1 - chance) * samples) + (0 < chance < 1)
    assert abs(hits - chance * samples) <= allowed, (
        f"{what}: expected {float(chance):.3f}, saw {hits / samples:.3f}"
    )


class Scripted(labsim.Policy):
    """Takes the first of these answers that is on offer, or else the first option."""

    def __init__(self, *answers):
        self.answers = answers

    def choose(self, view, decision):
        offered = {option.id: option for option in decision.options}
        return next((offered[a] for a in self.answers if a in offered), decision.options[0])


def opening(scenario, us="random", **options):
    """A game's position once it is set up and dealt. The game is cut short after that."""
    ends_at_once = {"rules.fair_good_countries_to_win": 1}
    return labsim.play(scenario, us=us, set=ends_at_once, **options).position(0)


@dataclass
class Trial:
    given: str
    moves: list
    chances: list = field(default_factory=list)
    refused: str = ""

    def check(self, without=None):
        start = position(self.given)
        if without:
            del start[without[0]][without[1]]
        if self.refused:
            with pytest.raises(labsim.IllegalMove, match=rf"\b{re.escape(self.refused)}(?!\.?\d)"):
                labsim.resolve(start, self.moves, samples=CERTAIN_SAMPLES)
            return
        assert self.chances, f"{self.moves} expects nothing"
        samples = CHANCE_SAMPLES if any(0 < p < 1 for p, _ in self.chances) else CERTAIN_SAMPLES
        results = labsim.resolve(start, self.moves, samples=samples, seed=1)
        for chance, text in self.chances:
            hits = sum(holds(result, text) for result in results)
            assert_chance(hits, samples, chance, f"{self.given} | {self.moves} | {text}")


def _read_cases(path):
    common, given, title, cases = "", "", "", {}
    for line in path.read_text("utf-8").splitlines():
        word, _, rest = (part.strip() for part in line.strip().partition(" "))
        if word in ("", "#"):
            continue
        if word == "all":
            common = rest
        elif not line.startswith(" "):
            assert line not in cases, f"{path.name} repeats {line}"
            title, given, cases[line] = line, "", []
        elif word == "given":
            given = rest
        elif word == "and":
            given += f"; {rest}"
        elif word == "play":
            moves = [move.strip() for move in rest.split(";") if move]
            cases[title].append(Trial(f"{common}; {given}", moves))
        elif word == "refused":
            cases[title][-1].refused = rest
        else:
            cases[title][-1].chances.append((math.prod(map(Fraction, word.split("*"))), rest))
    return cases


CASES = {
    f"{path.stem}/{title}": trials
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for title, trials in _read_cases(path).items()
}
