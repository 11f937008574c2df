"""What a report's figures rest on: the players, changed scenarios and assumed values."""

from __future__ import annotations

import json
import shlex
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from labsim.analysis.summaries import RunSummary
from labsim.reporting.blocks import Block, Bullets, Code, Section
from labsim.reporting.reproduction_script import changed_keys
from labsim.runs.optional_parts import is_solo
from labsim.runs.plan.changes import setting_words
from labsim.runs.store.reader import StoredRun
from labsim.wording import count, named, series

CASES_TITLE = "How far the assumptions matter"


def shortfall(run: StoredRun) -> list[str]:
    """Warnings that belong at the top of every page."""
    played, planned = run.matchups.select("games", "planned").sum().row(0)
    warnings = []
    if not run.complete:
        warnings.append(
            f"This run is partial: it holds {played:,} of {count(planned, 'game')}. "
            "The command that began it plays the rest; finish it before quoting these figures."
        )
    levels = {name: run.skills.get(name) for name in run.manifest.get("skill", ())}
    if unfinished := [named(name) for name, own in levels.items() if not (own and own.complete)]:
        warnings.append(
            f"The games of {series(unfinished)} are not all played. The command that began this "
            "run plays the rest."
        )
    if run.faults:
        damaged = count(len(run.faults), "file")
        warnings.append(f"The games of {damaged}, damaged or missing, are left out.")
    return warnings


def players(summary: RunSummary, matchups: Sequence[int]) -> list[tuple[str, str]]:
    """Each policy of these matchups, with a line on how it plays."""
    run, found = summary.run, {}
    every = [run.manifest["matchups"][index] for index in matchups]
    every += [
        own.run.manifest["matchups"][0]
        for own in summary.others.values()
        if own and own is not summary
    ]
    for side, side_name in summary.sides.items():
        known = run.game.policy_names(side)
        for stored in every if side == next(iter(summary.sides)) else every[: len(matchups)]:
            record = stored["policies"][side]
            if "built_in" in record:
                text = known.get(record["built_in"], "A built-in policy of another version.")
                if "networks" in record.get("settings", {}):
                    text += " Its networks are a user's own, not the shipped ones."
            else:
                text = f"A user's own policy, of the class {record.get('class')}."
            found[f"{side_name}: {stored['columns'][side]}."] = text
    return list(found.items())


def changes(summary: RunSummary, matchups: Sequence[int]) -> dict[str, str]:
    """How scenarios differ from the printed ones, leaving out what an experiment itself varies."""
    shared: dict[str, list[str] | None] = {}
    by_scenario = summary.run.manifest.get("experiment") and len(matchups) > 1
    for index in matchups:
        name = summary.names[index]
        label = name.scenario if by_scenario else name.ladder
        if shared.get(label, [""]) in (None, []):
            continue
        keys = changed_keys(summary.run, summary.run.manifest["matchups"][index])
        found = [f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in (keys or {}).items()]
        kept = [each for each in found if each in (shared.get(label) or found)]
        shared[label] = None if keys is None else kept
    return {
        label: "It is a user's scenario." if found is None else f"Changed: {series(found, 12)}."
        for label, found in shared.items()
        if found != []
    }


def rests_on(summary: RunSummary, matchups: Sequence[int]) -> Section:
    run = summary.run
    sides = "" if is_solo(run.game) else ", on either side,"
    blocks: list[Block] = [
        "A win rate describes the players as much as the game. The intervals cover the luck of "
        f"{summary.words.luck} and nothing else: better play{sides} can move a rate far outside "
        "them. These figures assume:",
        Bullets(players(summary, matchups)),
    ]
    if changed := changes(summary, matchups):
        blocks.append("These are not the printed scenarios:")
        blocks.append(
            Bullets(
                [(label + "." * (label[-1:] not in "?!"), text) for label, text in changed.items()]
            )
        )
    if caveats := run.manifest["game"]["caveats"]:
        blocks.append("Where the printed game was not to hand, something stands in for it:")
        blocks.append(Bullets([("", caveat) for caveat in caveats]))
    return Section("grounds", "What this rests on", blocks)


def unplayed_cases(summary: RunSummary, index: int) -> Section | None:
    """How to play the sensitivity cases of a matchup that has some."""
    run = summary.run
    stored = run.manifest["matchups"][index]
    if run.manifest["signature"] != run.game.signature:
        return None  # another version's scenario may have other keys
    if not (cases := run.game.cases(stored["scenario"])):
        return None
    columns, changed = stored["columns"], changed_keys(run, stored)
    alike = [each for each in run.manifest["matchups"] if each["scenario"] == stored["scenario"]]
    name = summary.names[index]
    words = ["labsim", "sensitivity", "SCENARIO.toml" if changed is None else columns["scenario"]]
    words += ["--difficulty", columns["difficulty"]] if columns["difficulty"] else []
    for side in run.game.deciding_sides:
        for policy in dict.fromkeys(_policy(each, side) for each in alike):
            words += [f"--{side}", policy]
    words += setting_words(changed or {})
    text = (
        f"This run did not play the reconstruction's {count(len(cases), 'sensitivity case')}, so "
        "it cannot say how far the assumed values move its figures. “labsim balance” plays them "
        f"for its report, and this plays them for {name.scenario} {name.at_level}:"
    )
    return Section("cases", CASES_TITLE, [text, Code(shlex.join(words))])


def _policy(stored: Mapping[str, Any], side: str) -> str:
    """A run does not keep the path of a user's policy or weights."""
    name: str = stored["columns"][side]
    return name if name.partition(":")[0] == stored["policies"][side].get("built_in") else "POLICY"


def assumed_skill(summary: RunSummary, only: Collection[str] | None = None) -> str:
    rows = [row for row in summary.run.matchups.to_dicts() if not only or row["matchup"] in only]
    names = {side: [row[side] for row in rows] for side in summary.sides}
    next(iter(names.values())).extend(summary.others)
    used = [
        f"{series(dict.fromkeys(map(named, names[side])))} as the {side_name}"
        for side, side_name in summary.sides.items()
        if side in summary.run.game.deciding_sides
    ]
    return (
        f"The figures assume the skill of computer players: {', against '.join(used)}. "
        "People who play better or worse will see other rates."
    )
