"""What a strategy guide asks of a Labyrinth scenario."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Final

from labsim.core.game import Scenario
from labsim.core.interventions import Bar, CountryStep, Interventions, OpeningPlan
from labsim.games.labyrinth.data.world import countries_of, is_muslim
from labsim.games.labyrinth.rules.board import PRINTED_BOARD, SCHENGEN
from labsim.games.labyrinth.scenario_files.intervention_keys import BARS

SKILL: Final = ("random", "heuristic", "expert")
COLUMNS: Final = {
    "war-of-ideas": "war_of_ideas",
    "withdraw": "withdrawals",
    "reassess": "reassessments",
    "reserves": "reserves",
}
"""Where the column that counts a use is not its plural."""
LEVELS: Final = {"islamist": "Islamist Rule", "poor": "Poor", "fair": "Fair", "good": "Good"}
MOST_ALIKE: Final = 2
"""Openings of one kind, such as invasions."""
EUROPE: Final = [id_ for number, id_ in enumerate(PRINTED_BOARD.ids) if SCHENGEN >> number & 1]
NOTES: Final = {
    "operations": "A bar also covers an operation that an event offers. What the rules force still "
    "happens: an event that the other side's play sets off, and whatever an event itself does. A "
    "card with no use left is passed.",
    "openings": "The US must make a plan's plays in its first turn whenever a card in hand can, "
    "and chooses the card and all else itself. It is three plays to build up or win over a "
    "country, two to court Europe or hunt cells, and otherwise one. “Followed” is the share of "
    "games with at least one such play.",
    "countries": "Alignment and pieces stay. A Good country is measured against Fair, one under "
    "Islamist Rule as Poor with its cells still there, and an unmarked one as a Fair against a "
    "Poor Neutral. At Good it loses its Aid, Besieged Regime and Regime Change markers.",
    "luck": "A deal is the order of the deck and every card picked at random. A die belongs to the "
    "card that it is rolled for. The players' own random choices are the same in all of a game's "
    "versions, so they are no source here.",
}
SOLITAIRE_NOTES: Final = {
    "operations": NOTES["operations"] + " The solitaire Jihadist makes no choices to bar.",
    "cards": "The flowchart's plays count as played, but only the US's as offered and taken.",
}


def interventions(scenario: Scenario) -> Interventions:
    sides = list(BARS)[: scenario["players"]]
    return Interventions(
        bars=tuple(bar for side in sides for bar in _bars(scenario, side)),
        openings=tuple(_openings(scenario)),
        steps=tuple(_steps(scenario)),
        luck=lambda cards, dice: {"luck.cards": cards, "luck.dice": dice},
        skill=dict.fromkeys(sides, SKILL),
        notes=NOTES | SOLITAIRE_NOTES if len(sides) == 1 else NOTES,
        lacks={"openings": "the US is barred from every plan that the position suggests"},
    )


def _bars(scenario: Scenario, side: str) -> Iterator[Bar]:
    barred, opening = scenario["barred"][side], scenario["opening"]
    for use, name in BARS[side].items():
        if use not in barred:
            changes: dict[str, Any] = {f"barred.{side}": [*barred, use]}
            if side == "us" and opening and opening["use"] == use:
                changes["opening"] = None
            column = f"{side}_{COLUMNS.get(use, use.replace('-', '_') + 's')}"
            yield Bar(side, use, name, changes, "" if use == "hold" else column)


def _openings(scenario: Scenario) -> Iterator[OpeningPlan]:
    for id_, name, use, countries, plays in _plans(scenario):
        if use not in scenario["barred"]["us"]:
            changes = {"opening.use": use, "opening.countries": countries, "opening.plays": plays}
            play: dict[str, tuple[str, ...]] = {"side": ("us",), "use": (use,)}
            play |= {"targets": tuple(countries)} if countries else {}
            yield OpeningPlan(id_, name, changes, play)


def _plans(scenario: Scenario) -> Iterator[tuple[str, str, str, list[str], int]]:
    """Each has an id, a name, a use, its countries and its plays."""
    world, rules, hard = countries_of(scenario), scenario["rules"], scenario["us_posture"] == "hard"
    richest = sorted(
        filter(lambda i: is_muslim(world[i]), world), key=lambda i: -world[i]["resources"]
    )
    muslim = {id_: scenario["countries"][id_] for id_ in richest}

    def cells(country: Mapping[str, Any]) -> int:
        return int(country["sleepers"] + country["actives"] + ("sadr" in country["markers"]))

    def troops(country: Mapping[str, Any]) -> int:
        return int(country["troops"] + 2 * ("nato" in country["markers"]))

    def short(country: Mapping[str, Any]) -> bool:
        if country["regime_change"] == "none":
            return bool(cells(country) and troops(country) < rules["disrupt_troops"])
        return bool(troops(country) < cells(country) + rules["regime_change_margin"])

    def each(verb: str, use: str, plays: int, ids: list[str]) -> Iterator[Any]:
        for id_ in ids:
            name = f"{verb} {world[id_]['name']}"
            yield f"{verb.lower().replace(' ', '-')}-{id_}", name, use, [id_], plays

    pretexts = {"iraq": "iraqi-wmd", "libya": "libyan-wmd"}
    hostile = [
        id_
        for id_, country in muslim.items()
        if country["governance"] == "islamist" or pretexts.get(id_) in scenario["events"]
    ]
    contested = [id_ for id_, c in muslim.items() if c["governance"] in ("fair", "poor")]
    contested.sort(key=lambda id_: muslim[id_]["governance"] != "fair")
    allies = [id_ for id_ in contested if muslim[id_]["alignment"] == "ally"]
    secure = [i for i in allies if muslim[i]["regime_change"] == "none" or not short(muslim[i])]
    neutral = [id_ for id_ in contested if muslim[id_]["alignment"] == "neutral"]
    yield from each("Invade", "regime-change", 1, hostile[: MOST_ALIKE * hard])
    yield from each("Build up", "war-of-ideas", 3, secure[:MOST_ALIKE])
    yield from each("Win over", "war-of-ideas", 3, neutral[:1])
    yield from each("Reinforce", "deploy", 1, [i for i in allies if short(muslim[i])][:1])
    exposed = [id_ for id_, c in muslim.items() if c["alignment"] == "ally" and cells(c)]
    exposed += [
        i for i, c in scenario["countries"].items() if c["posture"] != "unmarked" and cells(c)
    ]
    if exposed:
        yield "hunt-cells", "Hunt cells", "disrupt", [], 2
    if not hard and any(c["regime_change"] != "none" and c["troops"] for c in muslim.values()):
        yield "withdraw", "Withdraw", "withdraw", [], 1
    yield "court-europe", "Court Europe", "war-of-ideas", EUROPE, 2
    yield "reassess", f"Reassess to {'Soft' if hard else 'Hard'}", "reassess", [], 1


def _steps(scenario: Scenario) -> Iterator[CountryStep]:
    ladder = list(LEVELS)
    for id_, printed in countries_of(scenario).items():
        if is_muslim(printed):
            now = scenario["countries"][id_]["governance"]
            lower = ladder.index({"unmarked": "poor", "good": "fair"}.get(now, now))
            worse, better = ladder[lower : lower + 2]
            words = f"{LEVELS[better]} rather than {LEVELS[worse]}"
            yield CountryStep(id_, words, *(_at(scenario, id_, each) for each in (worse, better)))


def _at(scenario: Scenario, id_: str, level: str) -> dict[str, Any]:
    country = scenario["countries"][id_]
    keys: dict[str, Any] = {"governance": level}
    if level == "good" != country["governance"]:
        keys |= {"aid": 0, "besieged": False, "regime_change": "none"}
    if country["governance"] == "islamist":  # Left to its default, it would become Neutral.
        keys |= {"alignment": country["alignment"]} if level != "islamist" else {}
    changes = {
        f"countries.{id_}.{key}": value
        for key, value in keys.items()
        if value != country[key] or key == "alignment"
    }
    if id_ == "pakistan" and country["governance"] == "islamist" and changes:
        changes["arsenal"] = scenario["arsenal"]
    return changes
