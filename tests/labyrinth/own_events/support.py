"""Random cards. `python -m tests.labyrinth.own_events.support N` prints a hash of N games."""

import hashlib
import random
import sys

from labsim.games.labyrinth.data import CARDS, COUNTRIES, DIFFICULTIES, RULES
from labsim.games.labyrinth.data.rule_kinds import PIECE_COUNTS
from labsim.games.labyrinth.rules.markers import MARKER_IDS
from labsim.games.labyrinth.scenario_files.card_changes import WITH_PIECES
from labsim.games.labyrinth.scenario_files.event_words import WORDS
from labsim.input import event_grammar as grammar
from labsim.input.field_types import Choice, Either, Flag, Table
from tests.labyrinth.maps.support import random_map
from tests.labyrinth.support import SCENARIOS, tables

LASTING_RULES = [name for name in RULES if name not in PIECE_COUNTS]


class Designer:
    """Writes cards from the table of words, so that a new word is tried without more ado."""

    def __init__(self, rng, countries, events):
        self.rng, self.countries, self.events = rng, countries, events

    def value(self, kind):
        rng = self.rng
        if kind is grammar.A_COUNTRY:
            return rng.choice(self.countries)
        if kind is grammar.EVENTS:
            return rng.sample(self.events, rng.choice((1, 1, 3)))
        if isinstance(kind, Either):
            return rng.choice(kind.words) if rng.random() < 0.25 else self.value(kind.kind)
        if isinstance(kind, Choice):
            return rng.choice(kind.choices)
        if isinstance(kind, Flag):
            return rng.random() < 0.6
        usual = rng.randint(max(kind.low, -3), min(kind.high, 3))
        return rng.choice((kind.low, kind.high)) if rng.random() < 0.05 else usual

    def allowed(self, kind, depth):
        if kind is grammar.A_FITTING_COUNTRY:
            return self.fitting(depth + 1)
        if isinstance(kind, Table):
            return {name: self.allowed(part, depth) for name, part in kind.kinds.items()}
        one, form = self.value(kind), self.rng.random()
        if form < 0.3:
            return [one, self.value(kind)]
        if type(one) is int and form < 0.9:
            return f"{self.rng.choice(('>=', '>=', '<=', '>', '<', '!='))} {one}"
        return f"!= {one}" if form < 0.6 and not isinstance(one, bool) else one

    def some(self, words, depth):
        names = self.rng.sample(list(words), self.rng.choice((0, 1, 1, 1, 2)) if depth < 3 else 0)
        return {name: self.allowed(words[name].kind, depth) for name in names}

    def fitting(self, depth=0):
        words = self.some(WORDS.country_conditions, depth)
        if self.rng.random() < 0.2:
            words["id"] = self.allowed(grammar.A_COUNTRY, depth)
        if self.rng.random() < 0.1 and depth < 2:
            words["any_of"] = [self.fitting(depth + 1), self.fitting(depth + 1)]
        return words

    def conditions(self, depth=0):
        words = self.some(WORDS.conditions, depth) if self.rng.random() < 0.5 else {}
        word = self.rng.choice([*grammar.CONDITION_WORDS, *[""] * 8])
        if word.endswith("_country"):
            words[word] = self.fitting(depth + 1)
        elif word.endswith("event"):
            words[word] = self.value(grammar.EVENTS)
        elif word == "countries":
            words[word] = {self.value(grammar.A_COUNTRY): self.fitting(depth + 1) or {"oil": False}}
        elif word and depth < 2:
            words[word] = [self.conditions(depth + 1), self.conditions(depth + 1)]
        return {word: value for word, value in words.items() if value != {}}

    def effects(self, placed=False, depth=0):
        rng, found = self.rng, []
        for _ in range(rng.randint(1, 5 - depth * 2) if depth < 2 else 1):
            form = rng.random()
            if form < (0.15 if placed else 0.6):
                place, placed = rng.choice([*grammar.PLACES, "choose"]), True
                named = place == "country"
                found.append({place: self.value(grammar.A_COUNTRY) if named else self.fitting()})
            if 0.7 < form < 0.8 and depth < 2:
                keys = rng.choice((["4..6"], ["1"], ["1..2", "6"], ["2", "3..4", "5"]))
                found.append({"roll": {key: self.effects(placed, depth + 1) for key in keys}})
            elif 0.8 < form < 0.9 and depth < 2:
                where = placed and rng.random() < 0.5
                test = {"where": self.fitting()} if where else {"if": self.conditions()}
                found.append(test | {k: self.effects(placed, depth + 1) for k in ("then", "else")})
            else:
                words = WORDS.country_effects if placed and rng.random() < 0.8 else WORDS.effects
                word = rng.choice(list(words))
                found.append({word: self.value(words[word].kind)})
        return found

    def lasting(self):
        rng, rules = self.rng, {}
        for name in rng.sample(LASTING_RULES, rng.randint(0, 4)):
            low, usual, high = (RULES[name][key] for key in ("low", "default", "high"))
            near = min(high, max(low, usual + rng.randint(-2, 2)))
            rules[name] = rng.choice((low, high)) if rng.random() < 0.15 else near
        return {"until": rng.choice(("end-of-turn", "end-of-game")), "rules": rules}


def random_cards(rng, countries):
    """A `cards` table of new cards, and of printed ones with other events."""
    ids = [f"card-{n}" for n in range(rng.choice((3, 12, 24)))] + rng.sample(list(CARDS), 6)
    lasting = [id_ for id_ in ids if rng.random() < 0.3 and id_ not in WITH_PIECES]
    designer = Designer(rng, countries, [*MARKER_IDS, "oil-price-spike", *lasting * 3])
    cards = {}
    for id_ in ids:
        card = cards[id_] = {"requires": designer.conditions(), "copies": rng.randint(1, 4)}
        if id_ not in CARDS or rng.random() < 0.7:
            card["side"] = rng.choice(("us", "jihadist", "unassociated"))
            card["ops"], card["effects"] = rng.randint(1, 3), designer.effects()
            card["remove"] = rng.choice((False, False, True, "us", "jihadist"))
        if id_ in lasting:
            card["lasting"] = designer.lasting()
    return cards


def random_game(seed):
    """A scenario, the two policies, and the changes to the scenario."""
    rng = random.Random(seed)
    players = [("random", "flowchart"), ("heuristic", "flowchart"), ("random", "random")]
    players += [("heuristic", "heuristic"), ("expert", "flowchart"), ("random", "expert")]
    us, jihadist = players[seed % len(players)]
    keys = random_map(rng) if rng.random() < 0.5 else {"map": {}}
    keys["cards"] = random_cards(rng, sorted({*COUNTRIES, *keys["map"]}))
    keys["difficulty"] = rng.choice(DIFFICULTIES)
    if "expert" in (us, jihadist):  # It is slow, so most printed cards stay out.
        keys["cards"] = {id_: {"copies": 0} for id_ in list(CARDS)[10:]} | keys["cards"]
        keys["cards"] = {i: c | {"copies": min(c["copies"], 1)} for i, c in keys["cards"].items()}
        return "lets-roll", us, jihadist, keys
    return rng.choice(SCENARIOS), us, jihadist, keys


def digest(games):
    found = hashlib.sha256()
    for seed in range(games):
        scenario, us, jihadist, keys = random_game(seed)
        played = tables(scenario, us, jihadist, 1, seed=seed, log="plays", **keys)
        found.update(repr(played).encode())
    return found.hexdigest()


if __name__ == "__main__":
    print(digest(int(sys.argv[1])))
