"""Loading a scenario of any game: by name, from a file or from a dict, with what it extends."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from labsim.core.game import Game, Scenario
from labsim.errors import BadInput
from labsim.games import GAMES, own_difficulties
from labsim.input.dotted_keys import nested, value_at
from labsim.input.names import Names, nearest, slug
from labsim.input.problems import Problem, Problems, quoted, refuse
from labsim.input.spelling import check_signs, key_name, typed, word
from labsim.input.toml_reading import read_toml

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]

MOST_EXTENDS = 32
EXAMPLES = ("sahel", "sahel-2")
"""Shipped designs, which go by their names unless a file of the user's has one."""
NOT_INHERITED = ("name", "description")
FILE_KEYS = ("printed",)
"""Keys that may name a file, which the game then reads."""
# In "variants\base.toml" TOML has already taken the \b for a backspace.
_WINDOWS_SLASHES = str.maketrans(
    {"\\": "/", "\b": "/b", "\f": "/f", "\n": "/n", "\r": "/r", "\t": "/t"}
)


class _Layer(NamedTuple):
    """The keys of one file or dict."""

    keys: dict[str, Any]
    label: str
    path: Path | None = None


def load_scenario(
    source: Source, changes: Mapping[str, Any] | None = None, *, base: Path | None = None
) -> tuple[Game, Scenario]:
    """A scenario with every key spelled out, and its game.

    `changes` are `--set` keys, dotted or nested. Relative paths start from `base`, or else from the
    working folder. Raises `BadInput` with every problem found.
    """
    broken_link: list[Problem] = []
    chain = _chain(source, Path(base or ""), broken_link)
    game, top = _game_of(chain), chain[-1]
    problems = list(broken_link)
    tidied = [_tidy(game, layer, problems) for layer in chain]
    for inherited in tidied[:-1]:
        for key in NOT_INHERITED:
            inherited.keys.pop(key, None)
    if top.path and not tidied[-1].keys.get("name"):
        tidied[-1].keys["name"] = _stem(top.path)
    if changes:
        tidied += (_tidy(game, layer, problems) for layer in _changes(changes, top.label, base))
    if broken_link:
        refuse(problems)
    try:
        keys, files = [layer.keys for layer in tidied], len(chain)
        scenario = own_difficulties.complete(game, keys[:files], keys[files:], top.label)
    except Problems as error:
        # A value that could not be read leaves a gap, which is no second mistake.
        unread = {tuple(problem.key.split(".")[:2]) for problem in problems}
        later = [
            p for p in error.problems if p.certain or tuple(p.key.split(".")[:2]) not in unread
        ]
        raise Problems([*problems, *(_traced(p, tidied, len(chain) - 1) for p in later)]) from None
    refuse(problems)
    return game, scenario


def files_of(source: Source, base: Path | None = None) -> list[Path]:
    """The files of a scenario and of all that it extends, its own last."""
    return [layer.path for layer in _chain(source, Path(base or ""), []) if layer.path]


def check_unfinished(position: Scenario) -> None:
    """The position at the end of a game can be shown, but not played on."""
    if ending := position.get("reason") or position.get("winner"):
        how = ending if position.get("reason") else f"winner: {ending}"
        raise BadInput(
            f"the game of {position['name']} is over ({how}); play on from an earlier position"
        )


def change_tables(changes: Mapping[str, Any], base: Path | None = None) -> list[dict[str, Any]]:
    """`--set` keys as nested tables: one, unless a key has both a value and keys below it.

    A file that a key names is looked for in `base`, and then in the working folder.
    """
    tables: list[dict[str, Any]] = [{}]
    plain = {key for key, value in changes.items() if not isinstance(value, Mapping)}
    for key, value in _anchored(changes, Path(base or ""), Path()).items():
        pairs = (pair for other in tables[-1] for pair in ((other, key), (key, other)))
        if any(above in plain and f"{below}".startswith(f"{above}.") for above, below in pairs):
            tables.append({})
        tables[-1][key] = value
    return [nested(table) for table in tables]


def parse_setting(text: str) -> tuple[str, Any]:
    """`KEY=VALUE` as a key and a value: typed if it reads as TOML, else text."""
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise BadInput(f"{quoted(text)} is not a setting; write KEY=VALUE, such as prestige=5")
    return key.strip(), typed(value)


def scenario_id(source: Source) -> str:
    """What the `scenario` column calls a scenario."""
    if isinstance(source, Mapping):
        keys = {key_name(key): value for key, value in source.items()}
        if name := word(keys.get("name")):
            return _built_in().get(name) or name
        parent = keys.get("extends")
        return scenario_id(parent) if parent and isinstance(parent, str | Path) else "custom"
    if _is_path(source):
        return _stem(Path(os.fspath(source).translate(_WINDOWS_SLASHES)))
    return _built_in().get(source) or _stem(Path(f"{source}.toml"))


def to_toml(scenario: Scenario) -> str:
    """A scenario as the text of a file that loads back equal."""
    import tomlkit

    return tomlkit.dumps(_without_blanks(scenario))


def shipped_folder() -> Path:
    """Where the built-in scenarios and studies are: in the package, or else in the checkout."""
    spec = find_spec("labsim.scenarios")
    if spec and spec.origin:
        return Path(spec.origin).parent
    return Path(__file__).parents[2] / "scenarios"


def _built_in() -> Names[str]:
    printed = {id_: name for game in GAMES.values() for id_, name in game.scenarios().items()}
    aliases = {name: id_ for id_, name in reversed(printed.items())}
    return Names("scenario", {id_: id_ for id_ in printed}, aliases)


def _is_path(source: str | os.PathLike[str]) -> bool:
    return not isinstance(source, str) or bool(re.search(r"(?i)[/\\]|\.toml\s*$", source))


def _stem(path: Path) -> str:
    stem = " ".join(unicodedata.normalize("NFC", path.stem).split())[:200].strip()
    return "".join(c if c.isprintable() else "_" for c in stem) or "custom"


def _chain(source: Source, folder: Path, problems: list[Problem]) -> list[_Layer]:
    """The source and all that it extends, the source last, as far as `extends` can be followed."""
    chain = [_open(source, folder)]
    try:
        while (parent := _take_parent(child := chain[-1])) is not None:
            layer = _open(parent, child.path.parent if child.path else folder)
            if layer.path and any(seen.path and layer.path.samefile(seen.path) for seen in chain):
                loop = " \u2192 ".join(seen.label for seen in [*chain, layer])
                raise BadInput(f"makes a loop, {loop}; remove one `extends`")
            if len(chain) > MOST_EXTENDS:
                raise BadInput(f"goes too deep from {chain[0].label}; the limit is {MOST_EXTENDS}")
            chain.append(layer)
    except BadInput as error:
        problems.append(Problem("extends", str(error), chain[-1].label))
    return chain[::-1]


def _take_parent(layer: _Layer) -> Any:
    parents = [layer.keys.pop(key) for key in list(layer.keys) if key_name(key) == "extends"]
    if len(parents) > 1:
        raise BadInput("is given twice; keep one")
    return parents[0] if parents else None


def _open(source: object, folder: Path) -> _Layer:
    if isinstance(source, Mapping):
        return _Layer(_anchored(nested(source), folder), "scenario")
    if not isinstance(source, str | os.PathLike):
        raise BadInput(f"a scenario is a name, a path or a dict of keys, not {quoted(source)}")
    if not _is_path(source) and (built_in := _built_in().get(source)):
        check_signs([source])
        game = next(game for game in GAMES.values() if built_in in game.scenarios())
        if preset := game.preset(built_in):
            return _Layer(nested(preset), built_in)
        path = shipped_folder() / f"{built_in}.toml"
        return _Layer(read_toml(path), built_in, path)
    path = _locate(source, folder)
    if not (keys := read_toml(path)):
        raise BadInput(f"{path}: has no keys; a scenario needs at least `game` or `extends`")
    return _Layer(_anchored(nested(keys), path.parent), str(path), path)


def _existing(source: str | os.PathLike[str], folder: Path) -> Path | None:
    """The file meant, allowing for stray spaces, another system's slashes and no `.toml`."""
    written = os.fspath(source)
    neat = written.strip().translate(_WINDOWS_SLASHES)
    for spelling in (written, neat, f"{neat}.toml"):
        path = folder / (os.path.expanduser(spelling) if spelling[:2] == "~/" else spelling)
        if os.path.isfile(path):
            return path
    return None


def _locate(source: str | os.PathLike[str], folder: Path) -> Path:
    if path := _existing(source, folder):
        return path
    written = os.fspath(source)
    if not _is_path(source):
        if slug(written) in EXAMPLES:
            return shipped_folder() / f"{slug(written)}.toml"
        hint = nearest(written, _built_in().ids)
        raise BadInput(f"unknown scenario {quoted(written)}, and no such file; {hint}")
    path = folder / written
    if not os.path.exists(path) and (built_in := _built_in().get(slug(path.stem))):
        raise BadInput(f"{path}: no such file; for the built-in scenario write {built_in}")
    return path


def _anchored(keys: Mapping[str, Any], *folders: Path) -> dict[str, Any]:
    """With each file that a key names found in the first of these folders that has it."""
    found = dict(keys)
    for key, value in keys.items():
        if key_name(key) in FILE_KEYS and isinstance(value, str | os.PathLike):
            path = next(filter(None, (_existing(value, folder) for folder in folders)), None)
            found[key] = path or (folders[-1] / value if _is_path(value) else value)
    return found


def _game_of(chain: list[_Layer]) -> Game:
    """The game that the deepest layer names; its `tidy` refuses a layer that names another."""
    games = Names("game", GAMES, {game.name: game for game in GAMES.values()})
    named = (
        games.get(word(value))
        for layer in chain
        for key, value in layer.keys.items()
        if key_name(key) == "game"
    )
    return next(filter(None, named), next(iter(games.ids.values())))


def _changes(changes: object, label: str, base: Path | None) -> list[_Layer]:
    if not isinstance(changes, Mapping):
        raise BadInput(f"changes must be a dict such as {{'prestige': 5}}, not {quoted(changes)}")
    label = f"changes to {label}"
    if "extends" in map(key_name, nested(changes)):
        raise BadInput(f"{label}: extends: cannot be changed; name that scenario instead")
    return [_Layer(keys, label) for keys in change_tables(changes, base)]


def _tidy(game: Game, layer: _Layer, problems: list[Problem]) -> _Layer:
    try:
        return layer._replace(keys=own_difficulties.tidy(game, layer.keys, layer.label))
    except Problems as error:
        problems += error.problems
        return layer._replace(keys=dict(error.readable or {}))


def _traced(problem: Problem, layers: list[_Layer], parents: int) -> Problem:
    """Name the last layer that gives the key. The first `parents` layers are inherited."""
    for depth, layer in reversed(list(enumerate(layers))):
        if value_at(layer.keys, problem.key) is not None:
            inherited = f"{problem.source} (inherited from {layer.label})"
            return problem._replace(source=inherited if depth < parents else layer.label)
    return problem


def _without_blanks(table: Mapping[str, Any]) -> dict[str, Any]:
    inner = {k: _without_blanks(v) if isinstance(v, Mapping) else v for k, v in table.items()}
    return {key: value for key, value in inner.items() if value not in (None, {})}
