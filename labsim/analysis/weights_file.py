"""Writing trained weights into a file, beside any other sections that it has."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from labsim.engine.errors import BadInput
from labsim.engine.files import read_toml
from labsim.engine.game import Game, Tuning
from labsim.engine.names import slug

WEIGHTS_MARK = "# Weights for the `heuristic` policy, written by labsim train."


def other_sections(game: Game, side: str, path: Path | None, section: str) -> dict[str, Any]:
    """Also refuses, before any game is played, a file that cannot or must not be written."""
    if path is None:
        return {}
    if path.suffix.lower() != ".toml" or path.is_dir():
        raise BadInput(f"{path}: a weights file's name ends in .toml")
    if not path.exists():
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise BadInput(f"cannot write {path}")
        return {}
    try:
        content = read_toml(path)
        game.policy(side, "heuristic", {"weights": content})
    except BadInput:
        raise BadInput(f"{path} exists and is not a weights file; name another") from None
    return {slug(name): weights for name, weights in content.items() if slug(name) != section}


def write_weights(
    path: Path, tuning: Tuning, weights: Mapping[str, float], others: dict[str, Any]
) -> None:
    lines = [WEIGHTS_MARK]
    for section, table in sorted({**others, tuning.section: weights}.items()):
        lines += ["", f"[{section}]"]
        for key, weight in table.items():
            name = slug(key).replace("-", "_")
            setting = f"{name} = {float(weight)}"
            lines.append(f"{setting:<36}# {tuning.meanings[name]}")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_text("\n".join(lines) + "\n", encoding="utf-8")
    draft.replace(path)
