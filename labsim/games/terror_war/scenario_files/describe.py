"""A position in words, and the difference between two."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final

from labsim.core.difficulties import difficulty_lines
from labsim.core.game import Scenario
from labsim.core.position_text import ARROW, came_and_went, position_text
from labsim.games.terror_war.data.components import SECTIONS, SHIPPED, components, dotted
from labsim.games.terror_war.data.names import STRATEGY_NAMES, name_of, snake
from labsim.games.terror_war.rules.board import IDS, NAMES, POOL, REGION_COUNT, region_of
from labsim.games.terror_war.scenario_files.position import spelled_out
from labsim.games.terror_war.scenario_files.position_keys import COUNTRY_IDS, unit_of
from labsim.wording import count

TRACKS: Final = {
    "ep": "EP",
    "dos": "DO",
    "street": "Arab Street",
    "al_qaeda_ep": "Al Qaeda EP",
    "energy_payments": "Energy payments",
    "extra_ep": "Extra EP a turn",
}
COUNTRY_MARKS: Final = {
    "abandoned": "abandoned",
    "israeli_conquest": "Israeli conquest",
    "friendly_insurgency": "friendly rebels",
    "regime_change": "Regime Change",
    "turkish_front": "Turkish front",
    "withdrawal_due": "withdrawal due",
    "base": "base open",
    "oil_down": "oil field down",
}
IN_EFFECT: Final = {
    "must_change": "Forced change of strategy",
    "broken_force": "Broken Force",
    "crisis_pending": "Economic Crisis",
    "offensive": "Offensive in Afghanistan",
    "wmd": "Al Qaeda's WMD",
    "pakistan_collapsed": "Pakistan's collapse",
    "syrian_war": "Syria's war on Israel",
    "israel_occupied": "Occupation of Israel",
    "peace_accord": "Peace accord",
    "korea_escalated": "Escalation in Korea",
}
_HIDDEN: Final = "face down"
_RESULTS: Final = {"us": "The US wins", "terror": "The Terror side wins", "draw": "A draw"}
_PLACES: Final = dict(zip(IDS, NAMES, strict=True))


def describe(scenario: Scenario) -> str:
    """A position as plain text."""
    position = spelled_out(scenario)
    parts = (_tracks(position), _map(position), _variant(position))
    return position_text(position, _game(position), *parts)


def overview(position: Scenario, whole: bool) -> list[list[tuple[str, str]]]:
    """A written position for its player. Only the `whole` has past events and the variant."""
    tracks = [row for row in _tracks(position) if whole or row[0] != "Events so far"]
    variant = list(_variant(position)) if whole else []
    return [[("Year", str(position["year"])), *tracks], list(_map(position)), variant]


def changes_as_seen(before: Scenario, after: Scenario) -> list[str]:
    """As `changes`, for positions in which stand-ins take the place of face-down counters."""
    (old, hidden_before), (new, hidden_after) = _seen(before), _seen(after)
    for anywhere in (False, True):  # A revealed counter may have moved as well.
        for id_ in [id_ for id_ in after["face_up"] if id_ in new and id_ not in old]:
            left = hidden_before - hidden_after
            if origin := next((place for place in left if anywhere or place == new[id_]), None):
                old[id_] = origin
                hidden_before[origin] -= 1
    return changes({**before, "counters": old}, {**after, "counters": new}) + [
        f"{name}: {_HIDDEN} {hidden_before[place]} {ARROW} {hidden_after[place]}"
        for place, name in _PLACES.items()
        if hidden_before[place] != hidden_after[place]
    ]


def _seen(position: Scenario) -> tuple[dict[str, str], Counter[str]]:
    """The place of each counter that is known, and how many others each place has."""
    known = dict(position["counters"])
    return known, Counter([known.pop(id_) for id_ in position["unknown"]])


def gauges(position: Scenario, sides: Sequence[str]) -> dict[str, str]:
    """The tracks of a written position, without anything that is face down."""
    found = {"Strategy": STRATEGY_NAMES[position["strategy"]]}
    found |= {name: str(position[key] or 0) for key, name in TRACKS.items()}
    return found | {"In effect": ", ".join(_in_effect(position))}


def changes(before: Scenario, after: Scenario) -> list[str]:
    """What differs between two written positions, a short phrase each. Bookkeeping is left out."""
    phrases: list[str] = []
    if before["strategy"] != after["strategy"]:
        old, new = (STRATEGY_NAMES[each["strategy"]] for each in (before, after))
        phrases.append(f"Strategy {old} {ARROW} {new}")
    for key, name in TRACKS.items():
        if before[key] != after[key]:
            phrases.append(f"{name} {before[key]} {ARROW} {after[key]}")
    for id_ in COUNTRY_IDS:
        told = _country_changes(before["countries"][id_], after["countries"][id_])
        phrases += (f"{_PLACES[id_]}: {phrase}" for phrase in told)
    phrases += _counter_changes(before, after)
    for name, told_of in (("Bin Laden", _bin_laden), ("Iran", _iran)):
        if told_of(before) != told_of(after):
            phrases.append(f"{name}: {told_of(after)}")
    phrases += came_and_went(_in_effect(before), _in_effect(after), "begins", "ends")
    if after["winner"] and not before["winner"]:
        phrases.append(_result(after))
    return phrases


def _result(position: Scenario) -> str:
    return f"{_RESULTS[position['winner']]} ({position['reason']})"


def _game(position: Scenario) -> str:
    facts = f"Terror War at {position['difficulty']}, {position['year']}"
    if position["winner"]:
        return f"{facts}. {_result(position)}."
    return f"{facts}, before the {position['step']} step."


def _bin_laden(position: Scenario) -> str:
    if (where := position["bin_laden"]) not in _PLACES:
        return str(where)
    face = "found" if position["bin_laden_found"] else "face down"
    decoy = {None: ", or a decoy", True: ", a decoy", False: ""}[position["decoy"]]
    return f"{face} at {_PLACES[where]}{decoy}"


def _iran(position: Scenario) -> str:
    bomb = {None: "may have the bomb", True: "has the bomb", False: "has no bomb"}
    secret = "" if position["iran_bomb_known"] or position["iran_bomb"] is None else " (face down)"
    facility = "intact" if position["iran_facility"] else "destroyed"
    return f"{bomb[position['iran_bomb']]}{secret}, nuclear facility {facility}"


def _in_effect(position: Scenario) -> list[str]:
    return [name for key, name in IN_EFFECT.items() if position[key]]


def _tracks(position: Scenario) -> Iterator[tuple[str, str]]:
    yield "Strategy", STRATEGY_NAMES[position["strategy"]]
    for key, name in TRACKS.items():
        yield name, str(position[key]) if position[key] or key.endswith(("ep", "street")) else ""
    yield "Bin Laden", _bin_laden(position)
    yield "Iran", _iran(position)
    yield "In effect", ", ".join(_in_effect(position))
    events = components(position)["events"]
    yield "Events so far", ", ".join(events[snake(id_)]["name"] for id_ in position["occurred"])


def marks(country: Mapping[str, Any]) -> list[str]:
    """What a written country has beside its status."""
    found = ["civil war"] if country.get("civil_war", "none") != "none" else []
    return found + [name for key, name in COUNTRY_MARKS.items() if country.get(key)]


def _counter(position: Scenario, id_: str) -> str:
    unit = unit_of(id_)
    if SHIPPED["units"][unit]["kind"] != "insurgent":
        return name_of(unit) + (" (upgraded)" if id_ in position["upgraded"] else "")
    unknown, face_up = id_ in position["unknown"], id_ in position["face_up"]
    if unknown and not face_up:
        return _HIDDEN
    name = name_of(SHIPPED["units"][unit]["nation"] if unknown else unit)
    return name if face_up else f"{name} (face down)"


def _counted(names: Iterable[str]) -> str:
    counts = Counter(names).items()
    return ", ".join(f"{n} {name}" if n > 1 or name == _HIDDEN else name for name, n in counts)


def _map(position: Scenario) -> Iterator[tuple[str, str]]:
    """Each region with its status and open area, then its objectives; then what is to come."""
    stacks: dict[str, list[str]] = defaultdict(list)
    for id_, place in position["counters"].items():
        due = f" ({position['due'][id_]})" if place == "transit" and id_ in position["due"] else ""
        stacks[place].append(_counter(position, id_) + due)
    for region in range(REGION_COUNT):
        country = position["countries"].get(IDS[region], {"status": "neutral"})
        status = [country["status"].capitalize()] if country["status"] != "neutral" else []
        facts = [", ".join([*status, *marks(country)]), _counted(stacks[IDS[region]])]
        facts += (
            f"{NAMES[place]}: {_counted(stacks[IDS[place]])}"
            for place in range(REGION_COUNT, POOL)
            if region_of(place) == region and stacks[IDS[place]]
        )
        yield NAMES[region], "; ".join(filter(None, facts))
    yield "In transit", _counted(stacks["transit"])
    yield "Lost", _counted([*stacks["lost"], *stacks["gone"]])


def _variant(position: Scenario) -> Iterator[tuple[str, str]]:
    """Where the scenario departs from the shipped components."""
    if printed := list(dotted(position["printed"])):
        yield "Printed", f"{count(len(printed), 'value')} from the printed game"
    yield "Sensitivity", position["sensitivity"] if position["sensitivity"] != "none" else ""
    yield "Reconstruction", str(position.get("reconstruction_number") or "")
    yield "Barred", ", ".join(position.get("barred", {}).get("us", ()))
    yield from difficulty_lines(position)
    usual, c = dict(dotted(SHIPPED)), components(position)
    own = {section: position[key] for key, section in SECTIONS.items()}
    new = [id_ for id_ in c["events"] if id_ not in SHIPPED["events"]]
    yield "New events", ", ".join(c["events"][id_]["name"] for id_ in new)
    own["events"] = {id_: keys for id_, keys in own["events"].items() if id_ not in new}
    for key, value in dotted({**own, "options": c["options"]}):
        if value != usual.get(key):
            told = "changed" if len(_spelt(value)) > 60 else _spelt(value)
            was = f" (usually {_spelt(usual[key])})" if key in usual and told != "changed" else ""
            yield "Changed", f"{key} = {told}{was}"


def _spelt(value: Any) -> str:
    return str(value).lower().replace("'", "")


def _country_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    if old["status"] != new["status"]:
        yield f"{old['status'].capitalize()} {ARROW} {new['status'].capitalize()}"
    yield from (mark for mark in marks(new) if mark not in marks(old))
    yield from (f"no longer: {mark}" for mark in marks(old) if mark not in marks(new))
    if new.get("talks") and not old.get("talks"):
        yield "negotiations succeed"


def _counter_changes(before: Scenario, after: Scenario) -> Iterator[str]:
    """Like counters that trade places are no change."""
    moves: dict[tuple[str, str], list[str]] = defaultdict(list)
    for id_ in dict.fromkeys((*before["counters"], *after["counters"])):
        old, new = (each["counters"].get(id_, "pool") for each in (before, after))
        if old != new:
            moves[old, new].append(_counter(before if new == "pool" else after, id_))
    for (old, new), names in moves.items():
        if left := Counter(names) - Counter(moves.get((new, old), ())):
            yield f"{_counted(left.elements())}: {_PLACES[old]} {ARROW} {_PLACES[new]}"
    for key, verb in (("upgraded", "upgraded"), ("face_up", "revealed")):
        if units := [unit_of(id_) for id_ in after[key] if id_ not in before[key]]:
            yield f"{_counted(map(name_of, units))} {verb}"
