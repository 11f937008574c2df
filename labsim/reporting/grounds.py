"""What a report rests on, and how to make it again."""

from __future__ import annotations

import json
import shlex
from collections.abc import Sequence
from pathlib import Path

from labsim.games.scenarios import load_scenario
from labsim.reporting.blocks import Block, Bullets, Code, Facts, Section
from labsim.reporting.subject import Whole
from labsim.reporting.words import series
from labsim.runs.inputs import count
from labsim.runs.stored import StoredRun
from labsim.runs.study import NO_CHANGE, flatten


def shortfall(run: StoredRun) -> list[str]:
    """Warnings that belong at the top of every page."""
    played, planned = run.matchups.select("games", "planned").sum().row(0)
    warnings = []
    if not run.complete:
        warnings.append(
            f"This run is partial: it holds {played:,} of {count(planned, 'game')}. "
            "The command that began it plays the rest; finish it before quoting these figures."
        )
    if run.faults:
        damaged = count(len(run.faults), "file")
        warnings.append(f"The games of {damaged}, damaged or missing, are left out.")
    return warnings


def players(whole: Whole, matchups: Sequence[int]) -> list[tuple[str, str]]:
    """Each policy of these matchups, with a line on how it plays."""
    run, found = whole.run, {}
    for side, side_name in whole.sides.items():
        known = run.game.policy_names(side)
        for stored in (run.manifest["matchups"][index] for index in matchups):
            record = stored["policies"][side]
            if "built_in" in record:
                told = known.get(record["built_in"], "A built-in policy of another version.")
            else:
                told = f"A user's own policy, of the class {record.get('class')}."
            found[f"{side_name}: {stored['columns'][side]}."] = told
    return list(found.items())


def changes(run: StoredRun, matchup: int) -> list[str] | None:
    """How a matchup differs from its printed scenario; None if there is no such scenario."""
    stored = run.manifest["matchups"][matchup]
    if stored["columns"]["scenario"] not in run.game.scenarios():
        return None
    printed = dict(flatten(load_scenario(stored["columns"]["scenario"])[1]))
    return [
        f"{key} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in flatten(stored["scenario"])
        if key not in NO_CHANGE and value != printed.get(key)
    ]


def grounds(whole: Whole, matchups: Sequence[int]) -> Section:
    run = whole.run
    blocks: list[Block] = [
        "A win rate describes the players as much as the game. The intervals cover the luck of "
        "cards and dice and nothing else: better play, on either side, can move a rate far outside "
        "them. These figures assume:",
        Bullets(players(whole, matchups)),
    ]
    ladders = {whole.names[index].ladder: index for index in matchups}
    changed = [
        (ladder, "It is a user's scenario." if found is None else f"Changed: {series(found, 12)}.")
        for ladder, index in ladders.items()
        if (found := changes(run, index)) != []
    ]
    if changed:
        blocks.append("These are not the printed scenarios:")
        blocks.append(Bullets([(f"{ladder}.", told) for ladder, told in changed]))
    if caveats := run.manifest["game"]["caveats"]:
        blocks.append("Where the printed game was not to hand, something stands in for it:")
        blocks.append(Bullets([("", caveat) for caveat in caveats]))
    return Section("grounds", "What this rests on", blocks)


def reproduction(run: StoredRun) -> Section:
    stored, again = run.manifest, ["labsim", "report", run_path(run), "--out", "new-report"]
    command = stored.get("command")
    blocks: list[Block] = (
        [
            "This plays the same games, with the same results on any machine and any number of "
            "cores, given the same rules and any files that it names:",
            Code(f"{command} --out new-run"),
        ]
        if command
        else [
            "No command was stored with this run. Its manifest.json holds every scenario in full "
            "and names every policy; those, with the seed below, give the same games."
        ]
    )
    facts = {
        "Seed": str(run.seed),
        "Played by": f"labsim {stored['labsim']}",
        "Rules' signature": stored["signature"],
    }
    blocks += ["This writes the report again from the stored games:", Code(shlex.join(again))]
    blocks.append(Facts([(term, [value]) for term, value in facts.items()]))
    return Section("reproduce", "How to reproduce it", blocks)


def replay_command(run: StoredRun, matchup: int, game_id: int) -> str:
    words = ["labsim", "replay", run_path(run), str(game_id)]
    if len(run.manifest["matchups"]) > 1:
        name = run.manifest["matchups"][matchup]["id"]
        words += ["--matchup", name if name.isprintable() else str(matchup)]
    return shlex.join(words)


def run_path(run: StoredRun) -> str:
    """From the working folder where it can be, so that a published page names no home folder."""
    if not run.path.is_relative_to(Path.cwd()):
        return run.path.as_posix()
    path = run.path.relative_to(Path.cwd()).as_posix()
    return f"./{path}" if path.startswith(("-", "~")) else path
