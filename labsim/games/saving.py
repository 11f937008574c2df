"""Writing a changed scenario to a file of its own, and losing nothing that is there."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path
from typing import Any

from labsim.core.difficulties import as_designed
from labsim.core.game import Game, Scenario
from labsim.errors import BadInput
from labsim.games.differences import changed_keys
from labsim.games.scenarios import Source, files_of, load_scenario, scenario_id, to_toml
from labsim.input.dotted_keys import patched
from labsim.input.paths import probe_writing, trying_to
from labsim.input.toml_reading import read_text
from labsim.input.toml_rewriting import replace_text

MARK = "# Saved by labsim"


def check_place(path: Path, inputs: list[Path]) -> None:
    """Refuse to replace an input, or any file but one that was saved here and not edited since."""
    with trying_to("save the scenario to", path):
        probe_writing(path)
        if not path.exists():
            return
        if any(map(path.samefile, inputs)):
            raise BadInput(f"{path} is what this starts from; name another file")
        first, _, rest = read_text(path).replace("\r\n", "\n").partition("\n")
    if (first or rest) and first != _first_line(rest):
        why = "has been edited since it was saved" if first.startswith(MARK) else "exists"
        raise BadInput(f"{path} {why}; name another file, or delete it")


def save_scenario(
    path: Path, scenario: Scenario, source: Source, base: Path | None, comments: list[str]
) -> None:
    """Write it as changes to the `source` that it was made from, or whole if they cannot say it."""
    game, start = load_scenario(source, base=base)
    inputs = files_of(source, base)
    check_place(path, inputs)
    keys = {k: v for k, v in as_designed(scenario, game.difficulty_keys).items() if k != "name"}
    if isinstance(source, str | os.PathLike):
        built_in = scenario_id(source) in game.scenarios() and inputs == files_of(
            scenario_id(source)
        )
        parent = scenario_id(source) if built_in else inputs[-1].resolve()
        changes = changed_keys(game, start, scenario)
        if _gives(game, short := patched({"extends": parent}, changes), scenario):
            keys = short | {"extends": parent if built_in else _from(path, Path(parent))}
    lines = ("".join(filter(str.isprintable, line)) for line in comments)
    text = "".join(f"# {line}\n" for line in lines) + to_toml(keys)
    with trying_to("save the scenario to", path):
        replace_text(path, f"{_first_line(text)}\n{text}")


def _gives(game: Game, keys: dict[str, Any], scenario: Scenario) -> bool:
    try:
        return not changed_keys(game, load_scenario(keys)[1], scenario)
    except BadInput:
        return False


def _from(path: Path, parent: Path) -> str:
    """A path for `extends`, which a link to the saved file could not use if it were relative."""
    if path.is_symlink() or path.resolve().drive != parent.drive:
        return parent.as_posix()
    relative = Path(os.path.relpath(parent, path.resolve().parent))
    return relative.as_posix() if relative.suffix == ".toml" else f"./{relative.as_posix()}"


def _first_line(rest: str) -> str:
    return f"{MARK} ({hashlib.sha256(rest.encode()).hexdigest()[:8]})"
