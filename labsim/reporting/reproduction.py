"""The commands that play a run again, write its report again and replay one of its games."""

from __future__ import annotations

import itertools
import shlex
from collections.abc import Iterator
from pathlib import Path

from labsim.games.scenarios import parse_setting
from labsim.input.dotted_keys import value_at
from labsim.reporting.blocks import Block, Code, Facts, Link, Note, Section
from labsim.reporting.designs import MOST_DESIGNS
from labsim.reporting.html import PageFolder
from labsim.reporting.portable import files_named, with_own_files
from labsim.reporting.publishing import INDEX
from labsim.reporting.reproduction_script import Script
from labsim.reporting.result import Contents
from labsim.runs.store.reader import StoredRun
from labsim.wording import series


def reproduction(contents: Contents, folder: PageFolder) -> Section:
    run = contents.summary.run
    again_to = "new-report.html" if contents.sent else "new-report"
    stored, again = run.manifest, ["labsim", "report", run_path(run), "--out", again_to]
    same = (
        "plays the same games, with the same results on any machine and any number of cores, "
        "given the same rules and any files that it names:"
    )
    blocks: list[Block]
    if command := rerun_command(contents):
        blocks = [f"This {same}", Code(f"{command} --out new-run")]
        blocks += _needs(command, contents, folder) if contents.sent else []
    elif folder.root:
        index = Link("The index has Python that plays it again.", f"{folder.root}{INDEX}#reproduce")
        blocks = [Note(["No command plays this run again.", index])]
    else:
        blocks = [f"This Python {same}", *_script(Script(contents), folder)]
    blocks += ["This writes the report again from the stored games:", Code(shlex.join(again))]
    elsewhere = (
        f"The report and replay commands read the run at {run_path(run)}. Without it, play it "
        f"again as above and give them {new_run(command)} instead."
    )
    if command and not contents.sent:  # a script may name the matchups otherwise
        blocks.append(Note([elsewhere]))
    elif contents.sent and not command and len(stored["matchups"]) > 1:
        blocks.append(Note(["The Python may give the matchups other names than replay has here."]))
    facts = [("Seed", [str(run.seed)]), ("Played by", [f"labsim {stored['labsim']}"])]
    blocks.append(Facts([*facts, ("Rules' signature", [stored["signature"]])]))
    return Section("reproduce", "How to reproduce it", blocks)


def rerun_command(contents: Contents) -> str | None:
    run = contents.summary.run
    command = _command(run)
    if command and contents.sent:
        return with_own_files(command, run, contents.designs[:MOST_DESIGNS])
    return command


def new_run(command: str | None) -> str:
    """Where the run will be, once it is played again as the report says."""
    return "new-run/run" if command and command.startswith("labsim balance") else "new-run"


def _needs(command: str, contents: Contents, folder: PageFolder) -> Iterator[Block]:
    designs = [d for d in contents.designs if d.file == f"{d.id}.toml"]
    if designs and folder.root:
        yield Note([Link("Its files are with the design.", f"{folder.root}{INDEX}#design")])
    elif designs:
        yield Note(["It needs:", *(Link(each.file, each.file) for each in designs)])
    if others := files_named(command):
        yield Note([f"It needs {series(others)} from the author of this report."])


def _command(run: StoredRun) -> str | None:
    """The stored command, unless it is one of labsim 0.1.0 that would ask for something else today.

    There the default player was `heuristic`, and the text "true" and None were stored as settings
    that read back as other values.
    """
    command: str | None = run.manifest.get("command")
    if command and run.manifest["labsim"] == "0.1.0":
        words = shlex.split(command)
        for stored, side in itertools.product(run.manifest["matchups"], run.game.sides):
            by_default = f"--{side}" not in words and stored["columns"][side] == "heuristic"
            if by_default and run.game.default_policy(side, stored["scenario"]) != "heuristic":
                return None
        changes = [parse_setting(b) for a, b in itertools.pairwise(words) if a == "--set"]
        scenario = run.scenario(0)
        for key, value in changes:
            held = value_at(scenario, key)
            was_text = isinstance(held, str) and not isinstance(value, str)
            if was_text or (held is None and value == "none"):
                return None
    return command


def _script(script: Script, folder: PageFolder) -> Iterator[Block]:
    yield Code(script.text)
    for name, text in script.files.items():
        folder.file(name, text)
    if script.files:
        yield Note(["It needs:", *(Link(name, name) for name in script.files)])
    if script.networks:
        yield Note([f"It needs a copy of the run's {series(sorted(script.networks))}."])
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
    if run._shown_at:
        return run._shown_at
    if not run.path.is_relative_to(Path.cwd()):
        return run.path.as_posix()
    path = run.path.relative_to(Path.cwd()).as_posix()
    return f"./{path}" if path.startswith(("-", "~")) else path
