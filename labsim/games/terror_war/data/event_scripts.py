"""The printed events that are data, and each event's conditions and effects in a scenario."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any, Final, NamedTuple

from labsim.games.terror_war.data.names import kebab
from labsim.input.dotted_keys import merged

Effects = list[dict[str, Any]]
NEVER: Final = 2021
"""The year after the last."""


class Script(NamedTuple):
    """An event in the words of a scenario file."""

    requires: dict[str, Any]
    effects: Effects | None
    """None for a printed event that is code, whose own condition holds besides."""


def scripts(c: Mapping[str, Any]) -> dict[str, Script]:
    """By id, under these components. New `effects` replace the printed condition too."""
    printed, found = _printed(c), {}
    for id_, event in c["events"].items():
        requires = event.get("requires")
        requires = requires if isinstance(requires, dict) else {}  # The components have prose.
        if "effects" in event:
            found[id_] = Script(requires, event["effects"])
        else:
            usual = printed.get(id_, Script({}, None))
            found[id_] = Script(merged(usual.requires, requires), usual.effects)
    return found


def _roll(result: Callable[[int], Effects]) -> Effects:
    """A die with these effects for each face."""
    table = {}
    for effects, run in groupby(range(1, 7), result):
        first, *more = run
        table[f"{first}..{more[-1]}" if more else str(first)] = effects
    return [{"roll": {faces: effects for faces, effects in table.items() if effects} or table}]


def _printed(c: Mapping[str, Any]) -> dict[str, Script]:
    """Their numbers come from the components, so that a scenario can change them there."""
    calendar, breaks = c["calendar"], c["rolls"]["force_breaks"]

    def lose_basing(face: int) -> Effects:
        ids = [kebab(id_) for id_, base in c["airbases"].items() if base["lost_on"] == face]
        place = {"id": ids if ids[1:] else "".join(ids), "base": True}
        return [{"each": place}, {"base": False}] if ids else []

    def break_force(face: int) -> Effects:
        return [{"broken_force": True}] if breaks["min"] <= face <= breaks.get("max", 6) else []

    def rise_up(face: int) -> Effects:
        ally = kebab(c["picks"]["ally_insurgency"]["faces"][face - 1])
        return [{"country": ally}, {"insurgency": True}, {"army": -1}]

    one, two = {"insurgents": ">= 1"}, {"insurgents": ">= 2"}
    return {
        "economic_boom": Script(  # 7.2
            {}, [{"ep": c["economy"]["boom_ep"]}, {"crisis_survived": False}]
        ),
        "lose_basing": Script({}, _roll(lose_basing)),  # 11.3
        "israeli_syrian_war": Script(  # 11.6
            {"countries": {"syria": {"conquered": False, "israeli_conquest": False}}},
            [{"syrian_war": True}],
        ),
        "broken_force": Script(  # 11.13
            {"year": f">= {calendar['broken_force_from']}"}, _roll(break_force)
        ),
        "ally_insurgency": Script(  # 11.17
            {
                "street": f">= {c['street']['ally_insurgency_min']}",
                "years_since_arab_israeli_war": ">= 2",
                "years_since_gulf_war": ">= 3",
            },
            _roll(rise_up),
        ),
        "taliban_offensive": Script(  # 11.19
            {
                "any_of": [
                    {"any_country": {"id": ["afghanistan", "pakistan"], **two}},
                    {"countries": {"afghanistan": one, "pakistan": one}},
                ]
            },
            [{"offensive": True}],
        ),
        "afghan_corruption": Script({}, [{"corruption": 2}]),  # 11.21
        "diplomatic_emphasis": Script({}, [{"extra_dos": 1}]),  # 11.25
        "iranian_nukes": Script(  # 11.26
            {"iran_facility": True, "iran_bomb_barred": False}, [{"iran_bomb": True}]
        ),
        "must_change_strategy": Script(  # 11.27
            {"year": f">= {next(iter(calendar['strategy_years']), NEVER)}"},
            [{"must_change": True}],
        ),
    }
