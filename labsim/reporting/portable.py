"""A report for someone who has neither the run nor its author's files."""

from __future__ import annotations

import html
import json
import os
import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from labsim.games.scenarios import scenario_id
from labsim.reporting.designs import Design
from labsim.runs.plan.changes import FILE_PATH, without_folders
from labsim.runs.store.reader import StoredRun

OUTSIDE = re.compile(r"(?:[/\\~]|\w:|\.\.).*\w")
"""A folder that lies outside the working one, and has a name."""


def with_own_files(command: str, run: StoredRun, designs: Sequence[Design]) -> str | None:
    """The command with the designs' files, and no folders. None if it needs another TOML file."""
    files = {design.id: design.file for design in designs if design.file == f"{design.id}.toml"}
    if sum(design.id not in run.game.scenarios() for design in designs) != len(files):
        return None
    words, named = shlex.split(command), dict[str, str]()
    options = next((i for i, word in enumerate(words) if word.startswith("--")), len(words))
    for place, word in enumerate(words[2:], 2):
        key = "scenario=" if place > options and word.startswith("scenario=") else ""
        if key or place < options:
            source = word.removeprefix(key)
            id_ = scenario_id(source)
            if id_ in files and named.setdefault(id_, source) == source:
                words[place] = key + files[id_]
            elif re.search(r"(?i)[/\\]|\.toml", source) or id_ in files:
                return None
        elif ".toml" in word.lower():
            return None
        else:
            words[place] = without_folders(word)
    return shlex.join(words) if named.keys() == files.keys() else None


def files_named(command: str) -> list[str]:
    """The policies' files that a command from `with_own_files` needs."""
    found = (re.search(r"(?i)[^=]+\.(py|npz)\b", word) for word in shlex.split(command))
    return list(dict.fromkeys(each[0] for each in found if each))


def folder_remover(run: StoredRun) -> Callable[[str], str]:
    """Takes the folders of the run, and of the files that it names, out of a page or a table."""
    stored = run.manifest
    texts = [*shlex.split(stored.get("command") or ""), *_texts(stored.get("experiment"))]
    texts += _texts([[m["columns"], m["policies"]] for m in stored["matchups"]])
    folders = {found["folder"] for text in texts for found in FILE_PATH.finditer(text)}
    folders.add(os.path.join(run.path.parent, ""))
    spellings = {
        spelled
        for folder in filter(OUTSIDE.match, folders)
        for escaped in (html.escape(folder, quote=False),)
        for spelled in (folder, json.dumps(folder)[1:-1], escaped, escaped.replace("'", "&#39;"))
    }
    if not spellings:
        return str
    longest_first = sorted(spellings, key=len, reverse=True)
    known = re.compile(rf"(?<![\w<.])(?:{'|'.join(map(re.escape, longest_first))})")
    return lambda text: known.sub("", text)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
