"""Scenarios with events made at random. As a program, it prints a hash of their games."""

import hashlib
import random

from labsim.games.terror_war.data.components import CELLS, SHIPPED
from labsim.games.terror_war.scenario_files.event_words import WORDS
from labsim.games.terror_war.scenario_files.position_keys import COUNTRY_IDS
from labsim.input.field_types import Choice, Flag
from tests.terror_war.files.loading import BUILT_IN, load
from tests.terror_war.games import built_in, tables

IDS = [f"new-{number}" for number in range(8)]


def value(rng, kind):
    if isinstance(kind, Flag):
        return rng.random() < 0.6
    if isinstance(kind, Choice):
        return rng.choice(kind.choices)
    low = max(kind.low, -3)
    return rng.choice([kind.low, kind.high, *range(low, low + 7)])


def some(rng, words, most):
    found = {}
    for word in rng.sample(sorted(words), rng.randint(0, most)):
        kind = words[word].kind
        signs = {Flag: [""], Choice: ["", "!= "]}.get(type(kind), [">= ", "<= ", "!= "])
        found[word] = f"{rng.choice(signs)}{value(rng, kind)}"
    return found


def fitting(rng):
    ids = {"id": rng.sample(COUNTRY_IDS, 4)} if rng.random() < 0.4 else {}
    return ids | some(rng, WORDS.country_conditions, 1)


def conditions(rng):
    word, more = rng.choice(
        [
            (rng.choice(["any_country", "no_country"]), fitting(rng)),
            ("countries", {rng.choice(COUNTRY_IDS): fitting(rng)}),
            (rng.choice(["event", "no_event"]), rng.sample(IDS, 2)),
            ("any_of", [some(rng, WORDS.conditions, 2) for _ in range(2)]),
        ]
    )
    return some(rng, WORDS.conditions, 1) | ({word: more} if rng.random() < 0.3 else {})


def effects(rng, depth=0):
    place = rng.choice(["choose", "choose_if_any", "each", "each", "country"])
    found = [{place: rng.choice(COUNTRY_IDS) if place == "country" else fitting(rng)}]
    found = found if not depth or rng.random() < 0.5 else []
    for _ in range(rng.randint(1, 3)):
        if depth < 2 and rng.random() < 0.25:
            one, other = effects(rng, depth + 1), effects(rng, depth + 1)
            halves = {"then": one, "else": other}
            forks = [{"if": conditions(rng), **halves}, {"where": fitting(rng), **halves}]
            found.append(rng.choice([*forks, {"roll": {"1..3": one, "5": other}}]))
        else:
            words = rng.choice([WORDS.effects, WORDS.country_effects])
            word = rng.choice(sorted(words))
            found.append({word: value(rng, words[word].kind)})
    return found


def scenario(seed):
    rng = random.Random(seed)
    events = {
        id_: {
            "requires": conditions(rng),
            "effects": effects(rng),
            "street": rng.randint(-1, 1),
            **{flag: rng.random() < 0.3 for flag in ("once", "underlined", "crisis")},
            "second_roll": True,
        }
        for id_ in IDS
    }
    cells = {
        name: {"cells": {cell: rng.choice(IDS) for cell in rng.sample(sorted(CELLS), 24)}}
        for name in SHIPPED["event_tables"]
    }
    return load({"events": events, "event_tables": cells}, rng.choice(BUILT_IN))


def digest(seeds):
    found = hashlib.sha256()
    for seed in range(seeds):
        us = built_in("heuristic" if seed % 2 else "random")
        for table in tables(scenario(seed), us, 1, seed=seed, log="plays").values():
            found.update(str(table.rows()).encode())
    return found.hexdigest()


if __name__ == "__main__":
    import sys

    print(digest(int(sys.argv[1])))
