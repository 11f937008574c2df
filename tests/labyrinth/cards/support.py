"""Reads the tables of card cases, and plays them through `labsim.resolve`.

A table has a heading `== id | numbers | side | value | flags` for each card, and under it rows of

    name | position | moves | outcome

`#` in a move is the card's number. Clauses are separated by `;`, and one that starts with a
country is about that country. The words are those of a scenario file, with these short forms:

    poor ally hard tan ...  a value without its key
    cadre, -cadre           a marker present or absent; +fata and -fata for events
    occupied                a Poor Ally with six troops under Regime Change
    us=19,43  jihadist=66   the hands; a solitaire pile starts with its top card
    track=2                 cells left on the Funding track; the rest wait in Kenya
    solo                    one player, as with any `bot` move

Prestige and Funding start at 5 and the US is Hard. With two players a cell waits in Kenya, unless
the position says `alone`, so that the US does not win at once. An outcome is one of

    CHANGES                 these and no others, in every sample (`nothing`; `...` allows others)
    1/3 of CHANGES & ...    how often each holds
    asks us: iraq syria     the first question that the moves leave open (`asks nothing`)
    sees us: CHANGES        the position when that question is asked
    refused                 the last move is illegal

CHANGES may also use `a/b` (either), `?` (anything), `tested`, `us#=2` (a count), `gone=` and
`discarded=` (cards in those piles) and the map's totals of `cells`, `plots` and `marked` Muslim
countries. The expected values are model-written, from the card descriptions and the rulings.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import pytest

import labsim
from tests.sizes import size

CERTAIN_SAMPLES = size(4, 100)
CHANCE_SAMPLES = size(250, 4000)
SIGMAS = 4

EMPTY = labsim.resolve({"game": "labyrinth"}, ["resolve-plots"], samples=1)[0]
COUNTRIES = EMPTY["countries"]
MUSLIM = [name for name, country in COUNTRIES.items() if country["governance"] == "unmarked"]
BYSTANDER = "kenya-tanzania"

KEY_OF = {
    word: key
    for key, words in {
        "governance": "good fair poor islamist unmarked",
        "alignment": "ally neutral adversary",
        "posture": "hard soft",
        "regime_change": "green tan",
    }.items()
    for word in words.split()
}
MARKERS = ("nato", "sadr", "ctr")
LISTS = {"us", "jihadist", "plots", "plots_seen", "backlash", "flipped", "discard", "removed"}
LISTS |= {"lapsing", "shown", "gone", "discarded", "plots_set_aside", "disrupted", "improved"}
ON_THE_MAP = ("governance", "alignment", "posture", "troops", "sleepers", "actives", "cadre", "aid")
ON_THE_MAP += ("besieged", "regime_change", "plots", "backlash")
OFF_THE_MAP = ("prestige", "funding", "us_posture", "wmd_available", "flipped", "winner")
ANY = object()


@dataclass(frozen=True)
class Card:
    id: str
    numbers: tuple
    side: str
    ops: int
    flags: frozenset

    def __str__(self):
        return self.id


@dataclass(frozen=True)
class Case:
    card: Card
    name: str
    given: str
    moves: str
    outcome: str

    def __str__(self):
        return f"{self.card}: {self.name or self.moves}"

    @property
    def is_solitaire(self):
        return "bot " in self.moves or "solo" in self.given.replace(";", " ").split()

    @property
    def is_certain(self):
        first = self.outcome.split()[0]
        return first not in ("refused", "asks", "sees") and " of " not in self.outcome

    def also(self, given):
        return replace(self, given=f"{self.given}; {given}")


def _read_tables():
    for path in sorted(Path(__file__).with_name("tables").glob("*.txt")):
        for line in filter(None, path.read_text("utf-8").splitlines()):
            cells = [cell.strip() for cell in line.removeprefix("==").split("|")]
            if line.startswith("=="):
                name, numbers, side, ops, flags = cells
                numbers = tuple(map(int, numbers.split()))
                card = Card(name, numbers, side, int(ops), frozenset(flags.split()))
            else:
                yield Case(card, *cells)


CASES = list(_read_tables())
CARDS = {case.card.id: case.card for case in CASES}


def cases_of(card):
    return [case for case in CASES if case.card == card]


def row(card, given, moves, outcome=""):
    return Case(CARDS[card], "", given, moves, outcome)


def first_play(card):
    """The card's first case in which its event is played, once, with a certain outcome."""
    return next(
        case
        for case in cases_of(card)
        if case.is_certain and not case.is_solitaire and ";" not in case.moves
    )


def _value(key, text):
    if text == "?":
        return ANY
    if key.rpartition(".")[2] in LISTS and not key.startswith(("reserves", "cards")):
        return [_value("", item) for item in text.split(",") if item]
    if text in ("true", "false"):
        return text == "true"
    return int(text) if text.lstrip("-").isdigit() else text


def _facts(text):
    """Each word as (country or None, key, the values allowed)."""
    text = text.replace("occupied", "poor ally troops=6 tan")
    for clause in text.split(";"):
        words = clause.split()
        country = words.pop(0) if words and words[0] in COUNTRIES else None
        for word in words:
            key, equals, values = word.partition("=")
            if equals:
                is_total = key == "plots" and not country
                yield country, key, [_value("" if is_total else key, v) for v in values.split("/")]
            elif word == "tested" and country in MUSLIM:
                yield country, "governance", ["poor", "fair"]
                yield country, "alignment", ["neutral"]
            elif word == "tested":
                yield country, "posture", ["hard", "soft"]
            elif word.split("/")[0] in KEY_OF:
                key = KEY_OF[word.split("/")[0]] if country else "us_posture"
                yield country, key, word.split("/")
            elif word[0] in "+-" and not country:
                yield None, f"+{word[1:]}", [word[0] == "+"]
            elif word not in ("nothing", "..."):
                yield country, word.lstrip("-"), [not word.startswith("-")]


def position(case):
    scenario = {"game": "labyrinth", "players": 1 if case.is_solitaire else 2, "events": []}
    scenario |= {"prestige": 5, "funding": 5, "hands": {"us": [], "jihadist": []}, "countries": {}}
    countries = scenario["countries"]
    for country, key, (value,) in _facts(case.given):
        if key in MARKERS:
            countries.setdefault(country, {}).setdefault("markers", []).append(key)
        elif country:
            countries.setdefault(country, {})[key] = value
        elif key.startswith("+"):
            scenario["events"].append(key[1:])
        else:
            *tables, last = ["hands", key] if key in ("us", "jihadist") else key.split(".")
            node = scenario
            for table in tables:
                node = node.setdefault(table, {})
            node[last] = value
    waiting = 0 if scenario.pop("alone", False) or case.is_solitaire else 1
    if "track" in scenario:
        placed = sum(c.get("sleepers", 0) + c.get("actives", 0) for c in countries.values())
        waiting = 15 - placed - scenario.pop("track")
    if waiting:
        countries[BYSTANDER] = {"sleepers": waiting}
    scenario.pop("solo", None)
    return scenario


def moves(case):
    return [move.strip().replace("#", str(case.card.numbers[-1])) for move in case.moves.split(";")]


def play(case, samples=CERTAIN_SAMPLES, **policies):
    return labsim.resolve(position(case), moves(case), samples=samples, seed=1, **policies)


def _unordered(value):
    return sorted(value, key=str) if isinstance(value, list) else value


def _read(result, country, key):
    if key.endswith("#"):
        return len(_read(result, country, key[:-1]))
    if country:
        table = result["countries"][country]
        return key in table["markers"] if key in MARKERS else table[key]
    if key.startswith("+"):
        return key[1:] in result["events"]
    if key in ("us", "jihadist"):
        return result["hands"][key]
    tables = result["countries"].values()
    match key.split("."):
        case ["cells"]:
            return sum(table["sleepers"] + table["actives"] for table in tables)
        case ["plots"]:
            return sum(len(table["plots"]) for table in tables)
        case ["marked"]:
            return sum(result["countries"][name]["governance"] != "unmarked" for name in MUSLIM)
        case [table, name]:
            return result[table][name]
    return result[{"gone": "removed", "discarded": "discard"}.get(key, key)]


def _misses(result, facts):
    """The facts that do not hold in this result."""
    for country, key, allowed in facts:
        seen = _read(result, country, key)
        if key in ("gone", "discarded"):
            holds = set(allowed[0]) <= set(seen)
        elif key == "jihadist" and result["players"] == 1:
            holds = seen in allowed
        else:
            holds = _unordered(seen) in map(_unordered, allowed)
        if not holds and ANY not in allowed:
            yield f"{country or ''} {key} is {seen}, not {' or '.join(map(str, allowed))}"


def _unchanged(case, changes):
    """As facts, all of the starting position that the changes do not name."""
    start = labsim.resolve(position(case), [], samples=1)[0]
    keys = [(name, key) for name in COUNTRIES for key in ON_THE_MAP + MARKERS]
    keys += [(None, key) for key in (*OFF_THE_MAP, "us", "jihadist")]
    keys += [(None, "reserves.us"), (None, "reserves.jihadist")]
    keys += [(None, f"+{card}") for card in CARDS]
    named = {(country, key.rstrip("#")) for country, key, _ in changes}
    named.add(("united-states", "posture"))
    return [(*key, [_read(start, *key)]) for key in keys if key not in named]


def first_question(case):
    """The side, options and view of the first question with a choice that the moves leave open."""
    asked = []

    def recorder(side):
        class Recorder(labsim.Policy):
            def choose(self, view, decision):
                if len(decision.options) > 1:
                    asked.append((side, {o.id for o in decision.options}, view.to_dict()))
                return decision.options[0]

        return Recorder()

    sides = ["us"] if case.is_solitaire else ["us", "jihadist"]
    play(case, samples=1, **{side: recorder(side) for side in sides})
    return asked[0] if asked else None


def check(case, samples=CERTAIN_SAMPLES):
    kind, _, rest = case.outcome.partition(" ")
    side, _, detail = rest.partition(": ")
    if kind == "refused":
        labsim.resolve(position(case), moves(case)[:-1], samples=1, seed=1)
        with pytest.raises(labsim.IllegalMove):
            play(case, samples=1)
    elif case.outcome == "asks nothing":
        assert first_question(case) is None
    elif kind == "asks":
        assert first_question(case)[:2] == (side, set(detail.split()))
    elif kind == "sees":
        asked, _, view = first_question(case)
        assert (asked, list(_misses(view, _facts(detail)))) == (side, [])
    elif case.is_certain:
        facts = list(_facts(case.outcome))
        if "..." not in case.outcome:
            facts += _unchanged(case, facts)
        for result in play(case, samples):
            assert list(_misses(result, facts)) == []
    else:
        results = play(case, CHANCE_SAMPLES)
        for claim in case.outcome.split(" & "):
            fraction, _, changes = claim.partition(" of ")
            p, facts = float(Fraction(fraction)), list(_facts(changes))
            seen = sum(not any(_misses(result, facts)) for result in results) / len(results)
            assert abs(seen - p) <= SIGMAS * math.sqrt(p * (1 - p) / len(results)), claim
