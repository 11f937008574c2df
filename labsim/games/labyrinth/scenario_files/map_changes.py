"""Merging and checking the `[map]` tables of a scenario's layers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final, TypeAlias

from labsim.games.labyrinth.data import COUNTRIES
from labsim.games.labyrinth.data.world import LINK_KEYS, MOST_NEW, SCHENGEN_IDS, World, is_muslim
from labsim.games.labyrinth.scenario_files.map_keys import MAP_KEYS, PRINTED, SCHENGEN
from labsim.input.dotted_keys import merged
from labsim.input.names import Names, nearest, slug
from labsim.input.problems import Problem
from labsim.input.spelling import number_in
from labsim.wording import series

Changes: TypeAlias = Mapping[str, Mapping[str, Any]]
Link: TypeAlias = frozenset[str]

TAKEN: Final = (SCHENGEN, "track", "the-troops-track", "done", "with", "none", "null")
"""Words that mean something else where a move or a list names countries."""
FIXED: Final = ("name", "kind", "governance")
PRINTED_LINKS: Final = frozenset(
    Link((id_, other)) for id_, country in COUNTRIES.items() for other in country["adjacent"]
)


def sound_map(layers: Sequence[Changes], problems: list[Problem]) -> dict[str, dict[str, Any]]:
    """The layers as one table, which holds only what departs from the printed map.

    A new country lists all of its links. Any other link stands once, where it was written.
    """
    written: dict[str, dict[str, Any]] = {}
    for layer in layers:
        written = merged(written, layer)
    if not written:
        return {}
    new = sorted(written.keys() - COUNTRIES.keys())
    changes = {id_: _printed(id_, written.get(id_, {}), problems) for id_ in COUNTRIES}
    changes |= {id_: _new(id_, written[id_], problems) for id_ in new}
    problems += _clashes({id_: changes[id_]["name"] for id_ in new})
    if len(new) > MOST_NEW:
        message = f"may add at most {MOST_NEW} countries, not {len(new)}: {', '.join(new)}"
        problems.append(Problem("map", message))

    links = _Links({id_: COUNTRIES.get(id_, {}) | keys for id_, keys in changes.items()})
    for layer in layers:
        links.change(layer)
    doubtful = any("kind" not in written[id_] for id_ in new)
    problems += links.problems or ([] if doubtful else links.parts_cut_off())
    for id_, keys in changes.items():
        keys |= links.keys_of(id_)
    return {id_: keys for id_, keys in changes.items() if keys}


def with_known_countries(
    layer: Mapping[str, Any], world: World, problems: list[Problem]
) -> dict[str, Any]:
    """A layer whose position names each country by its id, less any that the map lacks."""

    def ids(key: str, name: str) -> list[str]:
        if id_ := name if name in world else _names(world).get(name):
            return [id_]
        problem = "unknown country" if key == f"countries.{name}" else f"unknown country {name!r}"
        problems.append(Problem(key, f"{problem}; {nearest(name, world)}", certain=True))
        return []

    known = dict(layer)
    if "countries" in layer:
        known["countries"] = {}
        for name, keys in layer["countries"].items():
            for id_ in ids(f"countries.{name}", name):
                known["countries"][id_] = known["countries"].get(id_, {}) | keys
    for phase in filter(layer.__contains__, ("this_phase", "last_phase")):
        known[phase] = {
            deed: [id_ for name in names for id_ in ids(f"{phase}.{deed}", name)]
            for deed, names in layer[phase].items()
        }
    if names := (layer.get("opening") or {}).get("countries"):
        found = [id_ for name in names for id_ in ids("opening.countries", name)]
        known["opening"] = {**layer["opening"], "countries": found}
    return known


def _names(world: World) -> Names[str]:
    return Names("country", {id_: id_ for id_ in world}, {c["name"]: i for i, c in world.items()})


def _printed(id_: str, keys: Mapping[str, Any], problems: list[Problem]) -> dict[str, Any]:
    printed = COUNTRIES[id_]
    changed = {key: keys[key] for key in _own(keys) if keys[key] != printed.get(key)}
    if id_ == "united-kingdom" and "recruit" in keys:
        changed["recruit"] = keys["recruit"]  # It overrides ruling M1.
    for key in FIXED:
        if changed.pop(key, None) is not None:
            message = f"cannot be changed in {printed['name']}, which is a printed country"
            if key == "governance" and is_muslim(printed):
                message = f"belongs to the position; write countries.{id_}.governance"
            problems.append(Problem(f"map.{id_}.{key}", message, certain=True))
    return changed if is_muslim(printed) else _no_wealth(id_, printed["name"], changed, problems)


def _new(id_: str, keys: Mapping[str, Any], problems: list[Problem]) -> dict[str, Any]:
    country = {"name": keys.get("name") or id_.replace("-", " ").title(), "kind": "sunni"}
    country |= {key: keys[key] for key in _own(keys) if key != "name"}
    if "kind" not in keys:
        message = (
            f"unknown country; {nearest(id_, COUNTRIES)}"
            if "name" not in keys and "adjacent" not in keys
            else "is not a printed country"
        )
        needs = "A new one needs a kind: sunni, shia-mix or non-muslim"
        problems.append(Problem(f"map.{id_}", f"{message}{'' if '?' in message else '.'} {needs}"))
        country.pop("governance", None)
    if not is_muslim(country):
        country = _no_wealth(id_, country["name"], {"governance": "fair"} | country, problems)
    else:
        country = {"resources": 1, "oil": False} | country
        if country.pop("governance", None):
            message = f"is fixed only in non-Muslim countries; write countries.{id_}.governance"
            problems.append(Problem(f"map.{id_}.governance", message, certain=True))
    return {key: country[key] for key in _own(country)}


def _own(keys: Mapping[str, Any]) -> list[str]:
    """Those of the keys that are not links, in their standard order."""
    return [key for key in MAP_KEYS if key in keys and key not in LINK_KEYS]


def _no_wealth(
    id_: str, name: str, keys: dict[str, Any], problems: list[Problem]
) -> dict[str, Any]:
    for key in ("resources", "oil"):
        if keys.pop(key, None):
            message = f"is only for Muslim countries, and {name} is not one; leave it out"
            problems.append(Problem(f"map.{id_}.{key}", message, certain=True))
    return keys


def _clashes(names: Mapping[str, str]) -> Iterator[Problem]:
    """A move must be able to tell a new country by its id or its name."""
    owners = {id_: id_ for id_ in names}
    for id_, name in names.items():
        if id_ in TAKEN or id_.isdecimal() or number_in(id_) is not None:
            message = "this word has another meaning in moves and lists; choose another id"
            yield Problem(f"map.{id_}", message, certain=True)
        elif (other := PRINTED.get(name) or owners.setdefault(slug(name), id_)) != id_:
            message = f"{name!r} already stands for {other}; choose another name"
            yield Problem(f"map.{id_}.name", message, certain=True)
        elif slug(name) in (*TAKEN, ""):
            message = f"{name!r} cannot stand for a country in moves; choose another name"
            yield Problem(f"map.{id_}.name", message, certain=True)


class _Links:
    """The links of a map, as one layer after another changes them."""

    def __init__(self, world: World) -> None:
        self.names = _names(world)
        self.links = set(PRINTED_LINKS)
        self.writers: dict[Link, str] = {}
        """The country under which each link was last added or removed."""
        self.problems: list[Problem] = []

    def change(self, layer: Changes) -> None:
        """`adjacent` clears a country's links first, so a link that either end lists stands."""
        listed, added, removed = (dict(self._read(layer, key)) for key in LINK_KEYS)
        for id_ in layer:
            if "adjacent" in layer[id_]:
                cleared = {link for link in self.links if id_ in link}
                self.writers |= dict.fromkeys(cleared, id_)
                self.links -= cleared
        for link, id_ in removed.items():
            if link in added:
                (other,) = link - {id_}
                message = f"the link to {other} is also in map.{added[link]}.adjacent_add; keep one"
                self._refuse(id_, "adjacent_remove", message)
        self.links = (self.links | listed.keys() | added.keys()) - removed.keys()
        self.writers |= listed | added | removed

    def _read(self, layer: Changes, key: str) -> Iterator[tuple[Link, str]]:
        for id_, keys in layer.items():
            for name in keys.get(key, ()):
                others = SCHENGEN_IDS if name == SCHENGEN else filter(None, [self.names.get(name)])
                links = [Link((id_, other)) for other in others if other != id_]
                if self.names.get(name) == id_:
                    self._refuse(id_, key, "a country cannot be linked to itself")
                elif not links:
                    hint = nearest(name, [*self.names.ids, SCHENGEN])
                    self._refuse(id_, key, f"unknown country {name!r}; {hint}")
                elif key == "adjacent_remove" and not self._ever_linked(layer, links):
                    now = ", ".join(self._neighbours(id_, self.links)) or "none"
                    self._refuse(id_, key, f"there is no link to {name}; its links are: {now}")
                else:
                    yield from ((link, id_) for link in links)

    def _ever_linked(self, layer: Changes, links: list[Link]) -> bool:
        written = {
            Link((id_, self.names.get(name) or name))
            for id_, keys in layer.items()
            for name in (*keys.get("adjacent", ()), *keys.get("adjacent_add", ()))
        }
        return not {*PRINTED_LINKS, *self.writers, *written}.isdisjoint(links)

    def _refuse(self, id_: str, key: str, message: str) -> None:
        self.problems.append(Problem(f"map.{id_}.{key}", message, certain=True))

    def _neighbours(self, id_: str, links: Iterable[Link]) -> list[str]:
        ends = {other for link in links if id_ in link for other in link - {id_}}
        return [other for other in self.names.ids if other in ends]

    def keys_of(self, id_: str) -> dict[str, list[str]]:
        if id_ not in COUNTRIES:
            return {"adjacent": self._neighbours(id_, self.links)}
        own = {k for k, writer in self.writers.items() if writer == id_ and k <= COUNTRIES.keys()}
        keys = {
            "adjacent_add": self._neighbours(id_, own & self.links - PRINTED_LINKS),
            "adjacent_remove": self._neighbours(id_, own & PRINTED_LINKS - self.links),
        }
        return {key: others for key, others in keys.items() if others}

    def parts_cut_off(self) -> Iterator[Problem]:
        """Every part of the map but the largest. The solitaire rules count links (9.5.1)."""
        parts = {id_: {id_} for id_ in self.names.ids}
        for one, other in self.links:
            if parts[one] is not parts[other]:
                parts |= dict.fromkeys(joined := parts[one] | parts[other], joined)
        listed = dict.fromkeys(tuple(i for i in parts if i in part) for part in parts.values())
        for part in sorted(listed, key=len, reverse=True)[1:]:
            blamed = next((id_ for id_ in part if id_ in self.writers.values()), part[0])
            yield Problem(
                f"map.{blamed}",
                f"no links lead from {series(list(part), 12)} to the rest of the map; "
                "give one with adjacent or adjacent_add",
            )
