"""Python that plays a run again, for one that was made without a command.

It is worked out from the manifest, so a reader needs only the report, not the run.
"""

from __future__ import annotations

import keyword
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from labsim.core.difficulties import as_designed
from labsim.errors import BadInput
from labsim.games.scenarios import load_scenario, to_toml
from labsim.reporting.designs import MOST_DESIGNS, position
from labsim.reporting.result import Contents
from labsim.runs.store.policies import networks_path
from labsim.runs.store.reader import StoredRun

Stored = Mapping[str, Any]


class Source(str):
    """Python to be written as it is, without quotes."""

    def __repr__(self) -> str:
        return str(self)


def changed_keys(run: StoredRun, stored: Stored) -> dict[str, Any] | None:
    """How a matchup differs from its printed scenario; None if there is no such scenario."""
    if stored["columns"]["scenario"] not in run.game.scenarios():
        return None
    printed = position(load_scenario(stored["columns"]["scenario"])[1])
    own = position(as_designed(stored["scenario"], run.game.difficulty_keys))
    return {key: value for key, value in own.items() if value != printed.get(key)}


class Script:
    """`text` is the Python, and `files` are the scenarios and weights that it names."""

    def __init__(self, contents: Contents) -> None:
        self.run, self.sides = contents.summary.run, list(contents.summary.sides)
        self.asked = self.run.experiment if contents.result else None
        self._designs = contents.designs[:MOST_DESIGNS]
        self._met = contents.result.scenarios_met() if contents.result else {}
        self._varied = contents.result.varied_keys() if contents.result else ()
        bases = contents.result.bases() if contents.result else contents.summary.named
        starts = [stored for stored in self.run.manifest["matchups"] if stored["id"] in bases]
        self.files: dict[str, str] = {}
        self.networks: set[str] = set()
        """The files of a run's folder that it names."""
        self.own: list[str] = []
        """A line for each policy that only its author can make again."""
        self.policies: dict[tuple[str, str], str] = {}
        for stored in (
            m for run in (self.run, *self.run.skills.values()) for m in run.manifest["matchups"]
        ):
            for side in self.sides:
                if (key := (side, stored["columns"][side])) not in self.policies:
                    self.policies[key] = self._policy(key[1], stored["policies"][side])
        groups: dict[str, tuple[tuple[str, dict[str, Any]], list[Stored]]] = {}
        for stored in starts:
            place, decks = self._scenario(stored), stored["columns"]["decks"]
            groups.setdefault(repr((place, decks)), (place, []))[1].append(stored)
        parts = [
            (*place, part)
            for place, group in groups.values()
            for part in ([group] if self._is_product(group) else [[each] for each in group])
        ]
        if self.asked and self.asked.settings.get("rival"):  # they meet in one study
            scenarios = Source(list(dict.fromkeys(scenario for scenario, _, _ in parts)))
            parts = [(scenarios, parts[0][1], starts)]
        calls = [self._call(number, *part) for number, part in enumerate(parts)]
        self.text = "\n".join(["import labsim", "", *self.own, *calls])
        self.runs = len(calls)

    def _file(self, stem: str, text: str) -> str:
        known = {content: name for name, content in self.files.items()}
        name = known.get(text, f"{stem}-{len(self.files) + 1}.toml")
        self.files[name] = text
        return name

    def _policy(self, name: str, record: Stored) -> str:
        settings = record.get("settings", {})
        if digest := settings.get("networks"):
            settings = {**settings, "networks": networks_path(Path(), digest).as_posix()}
            self.networks.add(settings["networks"])
        if "built_in" in record and all(
            isinstance(v, str | int | float) for v in settings.values()
        ):
            typed = ",".join(f"{key}={value}" for key, value in settings.items())
            return f"{record['built_in']}:{typed}".rstrip(":")
        if record.get("built_in") == "heuristic" and settings.keys() == {"weights"}:
            return self._file("weights", tomlkit.dumps(settings["weights"]))
        kind, variable = str(record.get("class")), f"policy_{len(self.own) + 1}"
        named = "class" in record and kind.isidentifier() and not keyword.iskeyword(kind)
        self.own.append(
            f"{variable} = {f'{kind}()' if named else '...'}  # {name!r}, as it was made"
        )
        return Source(variable)

    def _scenario(self, stored: Stored) -> tuple[str, dict[str, Any]]:
        """A printed scenario with changes, if they give the stored one; or else a file."""
        name, changes = stored["columns"]["scenario"], changed_keys(self.run, stored)
        own = as_designed(stored["scenario"], self.run.game.difficulty_keys)
        try:
            again = None if changes is None else load_scenario(name, changes)[1]
        except BadInput:
            again = None
        if changes and self._met:
            again = None  # `set` would change the other scenario too
        if changes is not None and again and position(again) == position(own):
            return name, {key: value for key, value in changes.items() if key not in self._varied}
        for design in self._designs:
            alike = (design.id, design.scenario.get("decks")) == (name, own.get("decks"))
            if alike and position(design.scenario) == position(own):
                self.files[design.file] = design.text
                return design.file, {}
        shared = {k: v for k, v in own.items() if k not in ("players", "difficulty")}
        return self._file("scenario", to_toml(shared)), {}

    def _is_product(self, group: list[Stored]) -> bool:
        """Whether one call makes just these: each policy with each opponent and difficulty."""
        first, second = self.sides
        columns = [stored["columns"] for stored in group]
        seats = {(each[first], each[second], each["difficulty"]) for each in columns}
        levels = {each["difficulty"] for each in columns} - {None}
        opponents = {name: levels if level else {None} for _, name, level in seats}
        return len(seats) == len({s[0] for s in seats}) * sum(map(len, opponents.values()))

    def _call(
        self, number: int, scenario: str, changes: dict[str, Any], group: list[Stored]
    ) -> str:
        manifest, options = self.run.manifest, dict[str, Any]()
        for key in (*self.run.game.deciding_sides, "difficulty", "decks"):
            values = list(dict.fromkeys(filter(None, (each["columns"][key] for each in group))))
            values = [self.policies.get((key, value), value) for value in values]
            if values not in ([], [1]) and key not in self._varied:
                options[key] = values[0] if len(values) == 1 else values
        if levels := [self.policies[self.sides[0], name] for name in self.run.skills]:
            options["skill"] = levels
        options |= {"set": changes} if changes else {}
        asked = self._with_policies(self.asked.settings) if self.asked else {}
        options |= {k: v for k, v in asked.items() if k.isidentifier() and v not in ([], {})}
        if manifest.get("precision"):
            options["precision"] = manifest["precision"]
        else:
            options["games"] = max(each["games"] for each in group)
        options["seed"] = self.run.seed
        options |= {"log": manifest["log"]} if manifest["log"] != "turns" else {}
        options["out"] = "new-run" if not number else f"new-run-{number + 1}"
        lines = [repr(scenario), *(f"{key}={value!r}" for key, value in options.items())]
        function = self.asked.kind if self.asked else "simulate"
        return "".join([f"labsim.{function}(\n", *(f"    {line},\n" for line in lines), ")"])

    def _with_policies(self, value: Any, key: str = "") -> Any:
        """Replace the name of each policy in an experiment's settings with what makes it again."""
        for design in self._designs if key == "scenario" else ():
            if design.id == self._met.get(str(value)):
                self.files[design.file] = design.text
                return design.file
        if isinstance(value, dict):
            return {inner: self._with_policies(item, inner) for inner, item in value.items()}
        if isinstance(value, list):
            return [self._with_policies(item, key) for item in value]
        return self.policies.get((self.sides[0] if key == "skill" else key, value), value)
