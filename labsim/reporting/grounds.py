"""What a report rests on, and how to make it again."""

from __future__ import annotations

import itertools
import json
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from labsim.engine.dotted import value_at
from labsim.engine.phrases import count
from labsim.games.scenarios import parse_setting
from labsim.reporting.blocks import Block, Bullets, Code, Facts, Link, Note, Section
from labsim.reporting.folder import INDEX
from labsim.reporting.script import Script, changed_keys
from labsim.reporting.sheet import Sheet
from labsim.reporting.subject import Whole
from labsim.reporting.words import series
from labsim.runs.features import is_solo
from labsim.runs.stored import StoredRun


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


def changes(whole: Whole, matchups: Sequence[int]) -> dict[str, str]:
    """How scenarios differ from the printed ones, leaving out what an experiment itself varies."""
    shared: dict[str, list[str] | None] = {}
    for index in matchups:
        name = whole.names[index]
        label = name.scenario if whole.experiment and len(matchups) > 1 else name.ladder
        if shared.get(label, [""]) in (None, []):
            continue
        keys = changed_keys(whole.run, whole.run.manifest["matchups"][index])
        found = [f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in (keys or {}).items()]
        kept = [each for each in found if each in (shared.get(label) or found)]
        shared[label] = None if keys is None else kept
    return {
        label: "It is a user's scenario." if found is None else f"Changed: {series(found, 12)}."
        for label, found in shared.items()
        if found != []
    }


def grounds(whole: Whole, matchups: Sequence[int]) -> Section:
    run = whole.run
    sides = "" if is_solo(run.game) else ", on either side,"
    blocks: list[Block] = [
        "A win rate describes the players as much as the game. The intervals cover the luck of "
        f"{whole.words.luck} and nothing else: better play{sides} can move a rate far outside "
        "them. These figures assume:",
        Bullets(players(whole, matchups)),
    ]
    if changed := changes(whole, matchups):
        blocks.append("These are not the printed scenarios:")
        blocks.append(Bullets([(f"{label}.", told) for label, told in changed.items()]))
    if caveats := run.manifest["game"]["caveats"]:
        blocks.append("Where the printed game was not to hand, something stands in for it:")
        blocks.append(Bullets([("", caveat) for caveat in caveats]))
    return Section("grounds", "What this rests on", blocks)


def reproduction(whole: Whole, sheet: Sheet) -> Section:
    run = whole.run
    stored, again = run.manifest, ["labsim", "report", run_path(run), "--out", "new-report"]
    same = (
        "plays the same games, with the same results on any machine and any number of cores, "
        "given the same rules and any files that it names:"
    )
    blocks: list[Block]
    if command := _command(run):
        blocks = [f"This {same}", Code(f"{command} --out new-run")]
    elif sheet.root:
        index = Link("The index has Python that plays it again.", f"{sheet.root}{INDEX}#reproduce")
        blocks = [Note(["This run was made without a command.", index])]
    else:
        blocks = [f"This Python {same}", *_script(Script(whole), sheet)]
    facts = {
        "Seed": str(run.seed),
        "Played by": f"labsim {stored['labsim']}",
        "Rules' signature": stored["signature"],
    }
    blocks += ["This writes the report again from the stored games:", Code(shlex.join(again))]
    new_run = "new-run/run" if command and command.startswith("labsim balance") else "new-run"
    elsewhere = (
        f"The report and replay commands read the run at {run_path(run)}. Without it, play it "
        f"again as above and give them {new_run} instead."
    )
    if command:  # a script may name the matchups otherwise
        blocks.append(Note([elsewhere]))
    blocks.append(Facts([(term, [value]) for term, value in facts.items()]))
    return Section("reproduce", "How to reproduce it", blocks)


def _command(run: StoredRun) -> str | None:
    """labsim 0.1.0 stored the text "true" and None as settings that read back as other values."""
    command: str | None = run.manifest.get("command")
    if command and run.manifest["labsim"] == "0.1.0":
        words = shlex.split(command)
        changes = [parse_setting(b) for a, b in itertools.pairwise(words) if a == "--set"]
        scenario = run.scenario(0)
        for key, value in changes:
            held = value_at(scenario, key)
            was_text = isinstance(held, str) and not isinstance(value, str)
            if was_text or (held is None and value == "none"):
                return None
    return command


def _script(script: Script, sheet: Sheet) -> Iterator[Block]:
    yield Code(script.text)
    for name, text in script.files.items():
        sheet.file(name, text)
    if script.files:
        yield Note(["It needs:", *(Link(name, name) for name in script.files)])
    if script.runs > 1:
        yield Note([f"Its {script.runs} runs together hold this one's games."])
    if script.own:
        yield Note(["A run does not keep the code of a user's policy; that is with its author."])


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
