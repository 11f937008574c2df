"""`manifest.json`: a run's settings, and all that is needed to read its tables."""

from __future__ import annotations

import dataclasses
import hashlib
import itertools
import json
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from labsim._version import VERSION
from labsim.core.game import Game, Scenario
from labsim.core.tables import PackedBoard
from labsim.errors import BadInput
from labsim.input.dotted_keys import flatten
from labsim.input.paths import trying_to
from labsim.runs.plan.study import Study
from labsim.runs.store.frames import TYPES

Manifest: TypeAlias = dict[str, Any]

FILE = "manifest.json"
FORMAT = 2
TABLES = ("games", "turns", "plays", "rolls", "hands", "answers", "cards")
_ABOUT_THE_GAME = ("id", "name", "sides", "side_names")
_COLUMN = {"name": str, "type": set(TYPES)}
_FIELD = {"name": str, "radix": int, "labels": list}
_BOARD = {"countries": [str], "columns": [str], "per_column": int, "fields": [_FIELD]}
SHAPE = {
    "game": {"id": str, "name": str, "sides": [str], "side_names": [str], "caveats": [str]},
    "signature": str,
    "seed": int,
    "log": str,
    "columns": {table: [_COLUMN] for table in ("games", "turns")},
    "tracks": [{"column": str, "name": str, "low": int, "high": int}],
    "endings": [dict.fromkeys(("reason", "winner", "name", "meaning"), str)],
    "board": _BOARD,
    "matchups": [
        {
            "id": str,
            "columns": {"matchup": str, "scenario": str, "variant": str},
            "games": int,
            "tables": [set(TABLES)],
            "policies": dict,
            "scenario": dict,
        }
    ],
}
"""What every manifest has: a type, a set of texts, a list of one shape, or keys with shapes."""


def describe(study: Study) -> Manifest:
    """Make the manifest of a study."""
    game, matchups = study.game, study.matchups
    # Many matchups share a scenario, and a game may take a while to weigh one.
    scenarios = {repr(matchup.scenario): matchup.scenario for matchup in matchups}
    notices = {key: game.notice(scenario) for key, scenario in scenarios.items()}
    manifest = {
        "format": FORMAT,
        "labsim": VERSION,
        "signature": game.signature,
        "source_digest": game.source_digest,
        "seed": study.seed,
        "log": study.log,
        "command": study.command,
        "precision": study.precision,
        "experiment": study.experiment,
        "skill": [player.name for player in study.skill],
        "game": {
            **{key: getattr(game, key) for key in _ABOUT_THE_GAME},
            "difficulties": study.difficulties,
            "caveats": list(dict.fromkeys(c for s in scenarios.values() for c in game.caveats(s))),
        },
        "matchups": [
            {
                "id": matchup.id,
                "columns": matchup.columns,
                "games": study.games,
                "notice": notices[repr(matchup.scenario)],
                "tables": matchup.tables(study.log),
                "policies": {
                    side: player.record
                    for side, player in zip(game.sides, matchup.players, strict=True)
                },
                "scenario": matchup.scenario,
                **_own_board(game, matchup.scenario),
            }
            for matchup in matchups
        ],
        "columns": dict(game.columns),
        "tracks": game.tracks,
        "endings": game.endings,
        "board": game.board,
    }
    plain: Manifest = json.loads(json.dumps(manifest, default=dataclasses.asdict))
    for matchup in plain["matchups"]:
        matchup["key"] = _key(plain, matchup)
    return plain


def _own_board(game: Game, scenario: Scenario) -> dict[str, PackedBoard]:
    board = game.board_of(scenario)
    return {} if board == game.board else {"board": board}


def _key(manifest: Manifest, matchup: dict[str, Any]) -> str:
    """A hash that ends the names of a matchup's shards, to tell them from another run's.

    What a user's policy plays cannot be told from its record, so each such run has its own keys.
    """
    settings = [manifest[key] for key in ("seed", "signature", "source_digest")]
    settings += [matchup[key] for key in ("columns", "tables", "policies", "scenario")]
    unique = os.urandom(8) if "answers" in matchup["tables"] else b""
    return hashlib.sha256(json.dumps(settings).encode() + unique).hexdigest()[:16]


def write(folder: Path, scratch: Path, manifest: Manifest) -> None:
    with open(scratch / FILE, "w", encoding="utf-8") as file:
        file.write(json.dumps(manifest, indent=1))
        file.flush()
        os.fsync(file.fileno())
    os.replace(scratch / FILE, folder / FILE)


def read(folder: Path) -> Manifest:
    path = folder / FILE
    with trying_to("read the run in", folder):
        if not path.is_file():
            problem = f"it has no {FILE}" if folder.is_dir() else "there is no such folder"
            raise BadInput(f"{folder} is not a run: {problem}; `labsim run --out` makes one")
        content = path.read_bytes()
    try:
        manifest = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} cannot be read: {error}") from None
    if any(_shape_errors(manifest, {"format": int, "labsim": str})):
        raise BadInput(f"{folder} is not a run: labsim did not write its {FILE}")
    if manifest["format"] > FORMAT:
        raise BadInput(
            f"{folder} has format {manifest['format']}, from labsim {manifest['labsim']}; "
            f"this labsim ({VERSION}) reads up to format {FORMAT}, so upgrade it"
        )
    keys: dict[str, Any] = {} if manifest["labsim"] == "0.1.0" else {"matchups": [{"key": str}]}
    keys |= {"skill": [str]} if "skill" in manifest else {}
    misfits = itertools.chain(
        _shape_errors(manifest, SHAPE), _shape_errors(manifest, keys), _board_errors(manifest)
    )
    if misfit := next(misfits, "" if manifest.get("matchups") else "/matchups"):
        raise BadInput(f"{path} is damaged: {misfit} is missing, or not as labsim wrote it")
    return dict(manifest)


def _board_errors(manifest: Manifest) -> Iterator[str]:
    """In the parts that a manifest of the right shape may lack."""
    holders = {"": manifest} | {f"/matchups/{i}": m for i, m in enumerate(manifest["matchups"])}
    for place, holder in holders.items():
        if "board" in holder:
            yield from _shape_errors(holder["board"], _BOARD, f"{place}/board")
            if (markers := holder["board"].get("markers")) is not None:
                yield from _shape_errors(markers, _BOARD, f"{place}/board/markers")


def _shape_errors(value: Any, shape: Any, place: str = "") -> Iterator[str]:
    if isinstance(shape, dict) and isinstance(value, dict):
        for key, inner in shape.items():
            yield from _shape_errors(value.get(key), inner, f"{place}/{key}")
    elif isinstance(shape, list) and isinstance(value, list):
        for index, item in enumerate(value):
            yield from _shape_errors(item, shape[0], f"{place}/{index}")
    elif isinstance(shape, set):
        yield from [] if isinstance(value, str) and value in shape else [place]
    elif not (isinstance(shape, type) and isinstance(value, shape)):
        yield place or "/"


def differences(stored: Manifest, asked: Manifest) -> list[str]:
    """List the settings that keep `asked` from resuming `stored`, but for the number of games."""
    found = [_differs(key, stored[key], asked[key]) for key in ("seed", "log")]
    if other_game := _differs("game", stored["game"]["name"], asked["game"]["name"]):
        return [other_game]
    if stored["signature"] != asked["signature"]:
        return [
            f"the rules or built-in policies have changed: the run has signature "
            f"{stored['signature']} (labsim {stored['labsim']}), now {asked['signature']}"
        ]
    if stored["labsim"] == VERSION and stored.get("source_digest") != asked["source_digest"]:
        found.append("the rules' source or data has been edited since the run began")
    elif _layout(stored) != _layout(asked):
        found.append(f"the tables' columns have changed since labsim {stored['labsim']}")
    kept, now = ((each.get("experiment") or {}).get("kind") for each in (stored, asked))
    if kept and kept != now:
        found.append(f"it holds the result of `labsim {kept}`, which this would erase")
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


def same_games(one: Manifest, other: Manifest, ids: Collection[str]) -> bool:
    """Whether two runs hold the same games of these matchups, as far as each has played."""

    def played(run: Manifest) -> object:
        own = {m["id"]: (m["scenario"], m["policies"]) for m in run["matchups"] if m["id"] in ids}
        return run["seed"], run["signature"], own

    return played(one) == played(other)


def skill_folder(run: Path, player: str) -> Path:
    """Where another level of skill has its run. Any name gives a safe folder of its own."""
    name = re.sub("[^a-z0-9]+", "-", player.lower())[:40].strip("-")
    mark = hashlib.sha256(player.encode("utf-8", "replace")).hexdigest()[:8]
    return run / "skill" / (name if name and name == player else f"{name}-{mark}".lstrip("-"))


def same_but_skill(run: Manifest, level: Manifest) -> bool:
    """Whether two runs differ only in the first side's players, and perhaps their sizes."""

    def played(each: Manifest) -> object:
        other = each["game"]["sides"][-1]
        own = {json.dumps([m["scenario"], m["policies"].get(other)]) for m in each["matchups"]}
        return each["seed"], each["signature"], own

    return played(run) == played(level)


def _layout(manifest: Manifest) -> object:
    columns = manifest["columns"].items()
    board = {"markers": None} | manifest["board"]
    return board, {t: [(c["name"], c["type"]) for c in each] for t, each in columns}


def _matchup_differences(old: dict[str, Any], new: dict[str, Any], same_log: bool) -> list[str]:
    before, now = old["columns"], new["columns"]
    found = [_differs(key, before.get(key), now[key]) for key in now if key != "matchup"]
    if before["scenario"] == now["scenario"]:
        found += _table_differences("", old["scenario"], new["scenario"])
    for side, policy in new["policies"].items():
        stored, name = old["policies"].get(side, {}), f"{side} policy {now[side]}"
        if before.get(side) != now[side] or stored == policy:
            continue
        if stored.get("settings", {}).get("networks") != policy.get("settings", {}).get("networks"):
            found.append(f"{name}: its networks are not those that the run began with")
        elif "built_in" in stored and "built_in" in policy:
            found += _table_differences(f"{name}: ", stored, policy)
        elif stored.get("source") != policy.get("source"):
            found.append(f"{name}: its source has changed since the run began")
        else:
            found.append(f"{name}: its class or arguments are not those that the run began with")
    if same_log and not any(found):
        found.append(_differs("tables", old["tables"], new["tables"]))
    return found


def _table_differences(prefix: str, old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    before, now = dict(flatten(old)), dict(flatten(new))
    return [_differs(prefix + key, before.get(key), now.get(key)) for key in before | now]


def _differs(key: str, stored: object, asked: object) -> str:
    return "" if stored == asked else f"{key}: the run has {stored}, but this has {asked}"
