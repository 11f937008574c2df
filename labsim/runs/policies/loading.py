"""Policies by name, from files and modules, or as objects, ready to be sent to workers."""

from __future__ import annotations

import ast
import copy
import functools
import hashlib
import importlib.util
import io
import json
import os
import pickle
import re
import sys
import traceback
import types
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import cloudpickle

from labsim.core.game import Game
from labsim.core.networks import SUFFIX, names_networks, read_networks
from labsim.core.policy import BuiltIn, Policy, is_built_in
from labsim.core.weights import side_of
from labsim.errors import BadInput
from labsim.games import GAMES
from labsim.input.names import Names, nearest, slug
from labsim.input.paths import explain_os_error
from labsim.input.problems import Problems
from labsim.input.toml_reading import read_toml
from labsim.runs.optional_parts import check_deciding, needed
from labsim.runs.policies.own_modules import PROGRAM, OwnModules, Source
from labsim.runs.policies.stalls import watching
from labsim.runs.stdout_guard import printing_to_stderr

PolicyLike: TypeAlias = str | os.PathLike[str] | Policy | type[Policy]

FILE = re.compile(r"(?P<where>.+?\.py)(?::(?P<name>[^:]*)(?::(?P<settings>.*))?)?", re.IGNORECASE)
MODULE = re.compile(r"(?P<where>\w+(?:\.\w+)*):(?P<name>\w+)(?::(?P<settings>.*))?")
WITH_SETTINGS = re.compile(r"[^/\\]{2,}:[^/\\]*=")
HUMAN = "human"
FILE_MODULE = "labsim_policy_file"
FORMS = "NAME, NAME:param=value, WEIGHTS.toml, NETWORKS.npz, file.py:Class or package.module:Class"


@dataclass(frozen=True, eq=False)
class Player:
    """A policy, its name in the tables, and what a manifest keeps of it."""

    name: str
    policy: Policy
    record: dict[str, Any]
    """`built_in` and `settings`; or a user's `class`, with a hash of its `source` if it has one."""
    rebuild: Callable[[], Policy] | None = None
    """Makes the policy again in another process. Without it the object itself is sent."""
    modules: OwnModules = PROGRAM

    @property
    def built_in(self) -> bool:
        return "built_in" in self.record

    @property
    def human(self) -> bool:
        return "human" in self.record

    def is_same(self, other: Player) -> bool:
        """Whether both are sure to play alike. Equal code may still read other data."""
        if self.built_in or self.modules is not PROGRAM:
            same_file = self.modules.sources[:1] == other.modules.sources[:1]
            return same_file and self.record == other.record
        return self.policy is other.policy

    @functools.cached_property
    def for_workers(self) -> tuple[Callable[[], Policy], OwnModules | None]:
        """What makes the policy in another process, and the modules that it needs there."""
        if self.rebuild:
            return self.rebuild, None if self.built_in else self.modules
        file, modules = io.BytesIO(), OwnModules()
        pickler = _Pickler(file)
        try:
            pickler.dump(self.policy)
        except Exception as error:
            raise BadInput(
                f"policy {self.name} cannot be sent to worker processes ({error}); "
                "make what it holds in start(), or use jobs=1"
            ) from None
        modules.read_ahead(pickler.modules)
        return functools.partial(pickle.loads, file.getvalue()), modules

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self.name, self.record, *self.for_workers)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """A pickler that lists the modules which its pickle needs."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.modules: list[str] = []

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, types.ModuleType):
            self.modules.append(value.__name__)
        elif (module := sys.modules.get(getattr(value, "__module__", ""))) is not None:
            self.modules.append(module.__name__)
            if module.__spec__ is None and isinstance(value, type) and issubclass(value, Policy):
                cloudpickle.register_pickle_by_value(module)  # a worker could not import it
        return super().reducer_override(value)


def _unpack(
    name: str, record: dict[str, Any], rebuild: Callable[[], Policy], modules: OwnModules | None
) -> Player:
    if modules is None:
        return Player(name, rebuild(), record, rebuild)
    with modules.in_use():
        return Player(name, rebuild(), record, rebuild, modules)


@contextmanager
def playing(players: Sequence[Player]) -> Iterator[list[Policy]]:
    """The players' policies, each of which sees only its own modules while this lasts.

    Users' policies are also watched for stalls, and print to standard error.
    """
    modules = {player.modules for player in players if not player.built_in}
    with ExitStack() as stack:
        if modules:
            stack.enter_context(printing_to_stderr())
            stack.enter_context(watching())
        if own := modules - {PROGRAM}:
            stack.enter_context(next(iter(own)).in_use())
        yield [p.policy if p.built_in or len(modules) == 1 else _switching(p) for p in players]


def _switching(player: Player) -> Policy:
    """A copy of a policy that puts its own modules into `sys.modules` whenever it is called."""
    kind = type(player.policy)

    def switching(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            player.modules.switch_to()
            return method(*arguments)

        return call

    methods = {name: switching(getattr(kind, name)) for name in ("start", "choose", "finish")}
    policy = copy.copy(player.policy)
    subclass = type(kind.__name__, (kind,), {**methods, "__module__": kind.__module__})
    object.__setattr__(policy, "__class__", subclass)
    return policy


def load_player(game: Game, side: str, source: PolicyLike, base: Path | None = None) -> Player:
    """The policy that `source` names or is. Relative paths start from `base`."""
    if not (isinstance(source, str) and slug(source) in game.policy_names(side)):
        check_deciding(game, side, "a choice of policy")
    if isinstance(source, str) and slug(source) == HUMAN:
        # It prints and asks for advice, so it stands far above this layer.
        source = importlib.import_module("labsim.api.terminal.human").Human
    if isinstance(source, type) and issubclass(source, Policy):
        source = _instantiate(source, {})
    if isinstance(source, Policy):
        return _from_object(game, side, source)
    if not isinstance(source, str | os.PathLike):
        raise BadInput(f"{source!r} is not a policy; give a labsim.Policy, or one of {FORMS}")
    text, folder = os.fspath(source).strip(), base or Path()
    if text.lower().endswith((".toml", SUFFIX)) and not WITH_SETTINGS.match(text):
        read = _from_networks if names_networks(text) else _from_weights
        return read(game, side, folder / os.path.expanduser(text))
    if found := FILE.fullmatch(text):
        return _from_file(folder / os.path.expanduser(found["where"]), found)
    name, _, settings = text.partition(":")
    names = Names(f"{side} policy", {name: name for name in game.policy_names(side)})
    if names.get(name) is None and (found := MODULE.fullmatch(text)):
        return _loaded(OwnModules(str(folder.resolve())), found["where"], found["where"], found)
    name, typed = names.find(name), _settings(settings)
    typed = {slug(key).replace("-", "_"): value for key, value in typed.items()}
    if "networks" not in typed:
        return built_in_player(game, side, _label(name, typed), game.policy(side, name, typed))
    path = folder / os.path.expanduser(typed["networks"])
    label = _label(name, typed | {"networks": path.stem})
    return _with_networks(game, side, label, path, name, typed)


def sides_in_weights_file(game: Game, source: object) -> list[str]:
    """The sides that a weights file has sections for; none if it is not a weights file."""
    if not isinstance(source, str | os.PathLike) or not os.path.isfile(source):
        return []
    content = read_toml(source)
    if {"scenarios", "scenario", "game", "extends"} & set(map(slug, content)):
        return []
    named = {side_of(key) for key, value in content.items() if isinstance(value, dict)}
    return [side for side in game.sides if side in named]


def _settings(text: str | None) -> dict[str, str]:
    settings: dict[str, str] = {}
    for part in filter(str.strip, (text or "").split(",")):
        key, equals, value = (piece.strip() for piece in part.partition("="))
        if not (key and equals and value):
            raise BadInput(f"{part.strip()!r}: write a policy's settings as param=value,...")
        if key in settings:
            raise BadInput(f"the setting {key} is given twice")
        settings[key] = value
    return settings


def _label(name: str, settings: Mapping[str, Any]) -> str:
    shown = [
        f"{key}={value if isinstance(value, str | int | float) else _short_hash(value)}"
        for key, value in settings.items()
    ]
    return f"{name}:{','.join(shown)}" if shown else name


def _short_hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:6]


def _make_built_in(game_id: str, side: str, name: str, settings: Mapping[str, Any]) -> Policy:
    return GAMES[game_id].policy(side, name, settings)


def built_in_player(game: Game, side: str, label: str, policy: Policy) -> Player:
    assert isinstance(policy, BuiltIn)
    settings = json.loads(json.dumps(dict(policy.settings)))
    whole = settings | ({"networks": policy.networks} if policy.networks else {})
    rebuild = functools.partial(_make_built_in, game.id, side, policy.name, whole)
    return Player(label, policy, {"built_in": policy.name, "settings": settings}, rebuild)


def _from_weights(game: Game, side: str, path: Path) -> Player:
    weights = read_toml(path)
    try:
        policy = game.policy(side, "heuristic", {"weights": weights})
    except Problems as error:
        if other := _game_of_weights(side, weights):
            raise BadInput(f"{path}: these weights are for {other.name}, not {game.name}") from None
        raise Problems(each._replace(source=str(path)) for each in error.problems) from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    if not any(side_of(heading) == side and table for heading, table in weights.items()):
        raise BadInput(f"{path}: there are no weights for the {side} side; put them under [{side}]")
    return built_in_player(game, side, path.stem, policy)


def _from_networks(game: Game, side: str, path: Path) -> Player:
    learning = needed(game.learning, game, f"a networks file such as {path}")
    return _with_networks(game, side, path.stem, path, learning.policy, {})


def _with_networks(
    game: Game, side: str, label: str, path: Path, name: str, settings: Mapping[str, Any]
) -> Player:
    networks = read_networks(path)
    policy = game.policy(side, name, {**settings, "networks": networks})
    if side not in map(side_of, networks.sections):
        held = ", ".join(networks.sections)
        raise BadInput(f"{path}: there is no network for the {side} side, only {held}")
    return built_in_player(game, side, label, policy)


def _game_of_weights(side: str, weights: Mapping[str, Any]) -> Game | None:
    for game in GAMES.values():
        with suppress(BadInput):
            if side in game.deciding_sides and game.policy(side, "heuristic", {"weights": weights}):
                return game
    return None


def _from_object(game: Game, side: str, policy: Policy) -> Player:
    if isinstance(policy, BuiltIn) and is_built_in(policy):
        named = (
            {"networks": policy.networks.name} if policy.networks and policy.networks.name else {}
        )
        return built_in_player(
            game, side, _label(policy.name, {**policy.settings, **named}), policy
        )
    record: dict[str, Any] = {"class": type(policy).__name__}
    if getattr(policy, "_asks_a_person", False):
        needed(game.host, game, f"the policy {HUMAN}")
        record[HUMAN] = True
    return Player(_name(policy, {}), policy, record)


def _name(policy: Policy, settings: Mapping[str, Any]) -> str:
    kind = type(policy)
    if kind.choose is Policy.choose and "choose" not in vars(policy):
        raise BadInput(f"policy {kind.__name__} needs a choose(self, view, decision) method")
    # A subclass of a built-in policy must not pass for it under the inherited name.
    name = vars(policy).get("name", vars(kind).get("name"))
    return name if isinstance(name, str) and name.strip() else _label(kind.__name__, settings)


def _from_file(path: Path, found: re.Match[str]) -> Player:
    try:
        text = importlib.util.decode_source(path.read_bytes())
    except OSError as error:
        raise BadInput(f"cannot read {path}: {explain_os_error(error)}") from None
    except (SyntaxError, ValueError):
        raise BadInput(f"{path}: save this Python file as UTF-8") from None
    path = path.resolve()
    modules = OwnModules(str(path.parent))
    modules.sources.append(Source(FILE_MODULE, str(path), text))
    return _loaded(modules, FILE_MODULE, str(path), found)


def _loaded(modules: OwnModules, module: str, where: str, found: re.Match[str]) -> Player:
    """Import a module and make its policy. `where` is the module's name in error messages."""
    settings = _settings(found["settings"])
    rebuild = functools.partial(_make, module, where, found["name"], settings)
    with modules.in_use():
        policy = rebuild()
        modules.read_ahead()
    record = {"class": type(policy).__name__, "source": modules.digest(), "arguments": settings}
    record |= {} if module == FILE_MODULE else {"module": module}
    return Player(_name(policy, settings), policy, record, rebuild, modules)


def _make(module: str, where: str, name: str | None, settings: dict[str, str]) -> Policy:
    with _as_bad_input(where):
        imported = importlib.import_module(module)
    return _instantiate(_find_class(imported, where, name), settings)


def _find_class(module: types.ModuleType, where: str, name: str | None) -> type[Policy]:
    classes = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Policy)
    }
    own = [key for key, value in classes.items() if value.__module__ == module.__name__]
    name = (name or "").strip() or (own[0] if len(own) == 1 else "")
    if name in classes:
        return classes[name]
    if name and hasattr(module, name):
        raise BadInput(f"{where}: {name} is not a subclass of labsim.Policy")
    if not own:
        raise BadInput(f"{where} defines no subclass of labsim.Policy")
    if not name:
        raise BadInput(f"{where}: add :Class, one of {', '.join(own)}")
    raise BadInput(f"{where} has no class {name}; {nearest(name, own)}")


def _instantiate(kind: type[Policy], settings: Mapping[str, str]) -> Policy:
    arguments: dict[str, Any] = dict(settings)
    for key, text in settings.items():
        with suppress(ValueError, SyntaxError):
            arguments[key] = ast.literal_eval({"true": "True", "false": "False"}.get(text, text))
    with _as_bad_input(f"making {kind.__name__}"):
        return kind(**arguments)


@contextmanager
def _as_bad_input(what: str) -> Iterator[None]:
    """Report a failure of the user's code while it loads as bad input, with its line."""
    try:
        with printing_to_stderr(), watching(what.removeprefix("making ")):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == what]
        place = what + "".join(lines[-1:])
        raise BadInput(f"{place}: {type(error).__name__}: {error}") from error
