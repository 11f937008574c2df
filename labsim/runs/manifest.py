"""`manifest.json`: what a run is of, and all that is needed to read it."""

from __future__ import annotations

import dataclasses
import json
import os
from pathlib import Path
from typing import Any, TypeAlias

from labsim._version import VERSION
from labsim.engine.errors import BadInput
from labsim.runs.study import Study, flatten

Manifest: TypeAlias = dict[str, Any]

FILE = "manifest.json"
FORMAT = 1
TABLES = ("games", "turns", "plays", "answers", "cards")
KEYS = {"game": dict, "signature": str, "seed": int, "log": str, "columns": dict, "matchups": list}
MATCHUP_KEYS = {"columns": dict, "games": int, "tables": list, "policies": dict, "scenario": dict}


def describe(study: Study) -> Manifest:
    game = study.game
    manifest = {
        "format": FORMAT,
        "labsim": VERSION,
        "signature": game.signature,
        "source_digest": game.source_digest,
        "seed": study.seed,
        "log": study.log,
        "command": study.command,
        "game": {
            key: getattr(game, key)
            for key in ("id", "name", "sides", "side_names", "difficulties", "caveats")
        },
        "matchups": [
            {
                "id": matchup.id,
                "columns": matchup.columns,
                "games": study.games,
                "tables": matchup.tables(study.log, study.count_cards),
                "policies": {
                    side: player.record
                    for side, player in zip(game.sides, matchup.players, strict=True)
                },
                "scenario": matchup.scenario,
            }
            for matchup in study.matchups
        ],
        "columns": dict(game.columns),
        "tracks": game.tracks,
        "endings": game.endings,
        "board": game.board,
    }
    return dict(json.loads(json.dumps(manifest, default=dataclasses.asdict)))


def write(folder: Path, scratch: Path, manifest: Manifest) -> None:
    with open(scratch / FILE, "w", encoding="utf-8") as file:
        file.write(json.dumps(manifest, indent=1))
        file.flush()
        os.fsync(file.fileno())
    os.replace(scratch / FILE, folder / FILE)


def read(folder: Path) -> Manifest:
    path = folder / FILE
    if not os.path.isfile(path):
        problem = f"it has no {FILE}" if os.path.isdir(folder) else "there is no such folder"
        raise BadInput(f"{folder} is not a run: {problem}; `labsim run --out` makes one")
    try:
        manifest = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise BadInput(f"{path} cannot be read: {error}") from None
    if not _has(manifest, {"format": int, "labsim": str}):
        raise BadInput(f"{folder} is not a run: labsim did not write its {FILE}")
    if manifest["format"] > FORMAT:
        raise BadInput(
            f"{folder} has format {manifest['format']}, from labsim {manifest['labsim']}; "
            f"this labsim ({VERSION}) reads up to format {FORMAT}, so upgrade it"
        )
    if not (
        _has(manifest, KEYS)
        and manifest["matchups"]
        and all(_has(matchup, MATCHUP_KEYS) for matchup in manifest["matchups"])
        and all(table in TABLES for m in manifest["matchups"] for table in m["tables"])
    ):
        raise BadInput(f"{path} is damaged: it no longer describes the run's matchups")
    return dict(manifest)


def _has(table: object, keys: dict[str, type]) -> bool:
    return isinstance(table, dict) and all(isinstance(table.get(k), t) for k, t in keys.items())


def differences(stored: Manifest, asked: Manifest) -> list[str]:
    """Why games of `asked` may not join those of `stored`. The number of games is no reason."""
    found = [_differs(key, stored[key], asked[key]) for key in ("seed", "log")]
    if stored["signature"] != asked["signature"]:
        found.append(
            f"the rules or built-in policies have changed: the run has signature "
            f"{stored['signature']} (labsim {stored['labsim']}), now {asked['signature']}"
        )
    elif stored["labsim"] == VERSION and stored.get("source_digest") != asked["source_digest"]:
        found.append("the rules' source or data has been edited since the run began")
    elif _layout(stored) != _layout(asked):
        found.append(f"the tables' columns have changed since labsim {stored['labsim']}")
    old, new = ({m["id"]: m for m in each["matchups"]} for each in (stored, asked))
    if old.keys() == new.keys() and list(old) != list(new):
        found.append("the matchups are listed in another order")
    elif len(old) == len(new):
        for before, now in zip(old.values(), new.values(), strict=True):
            found += _matchup_differences(before, now, stored["log"] == asked["log"])
    else:
        found.append(_differs("matchups", len(old), len(new)))
        found += [f"matchup {name} is not in the run" for name in new if name not in old]
        found += [f"the run's matchup {name} is left out" for name in old if name not in new]
    return list(dict.fromkeys(filter(None, found)))


def _layout(manifest: Manifest) -> object:
    columns = manifest["columns"].items()
    return manifest["board"], {t: [(c["name"], c["type"]) for c in each] for t, each in columns}


def _matchup_differences(old: dict[str, Any], new: dict[str, Any], same_log: bool) -> list[str]:
    before, now = old["columns"], new["columns"]
    found = [_differs(key, before.get(key), now[key]) for key in now if key != "matchup"]
    if before["scenario"] == now["scenario"]:
        found += _table_differences("", old["scenario"], new["scenario"])
    for side, policy in new["policies"].items():
        stored, name = old["policies"].get(side, {}), f"{side} policy {now[side]}"
        if before.get(side) != now[side] or stored == policy:
            continue
        if "built_in" in stored and "built_in" in policy:
            found += _table_differences(f"{name}: ", stored, policy)
        elif stored.get("source") != policy.get("source"):
            found.append(f"{name}: its source has changed since the run began")
        else:
            found.append(f"{name}: its attributes are not those that the run began with")
    if same_log and not any(found):
        found.append(_differs("tables", old["tables"], new["tables"]))
    return found


def _table_differences(prefix: str, old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    before, now = dict(flatten(old)), dict(flatten(new))
    return [_differs(prefix + key, before.get(key), now.get(key)) for key in before | now]


def _differs(key: str, stored: object, asked: object) -> str:
    return "" if stored == asked else f"{key}: the run has {stored}, but this has {asked}"
