"""Writing trained weights into a file, which keeps its other sections, comments and layout."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

import tomlkit
from tomlkit.items import InlineTable, Table

from labsim.core.game import Game, Tuning
from labsim.errors import BadInput
from labsim.input.paths import probe_writing, trying_to
from labsim.input.spelling import key_name, word
from labsim.input.toml_reading import read_toml
from labsim.input.toml_rewriting import open_document, replace_text

WEIGHTS_MARK = "# Weights for the `heuristic` policy, written by labsim train."
COMMENT_COLUMN = 36


def check_writable(game: Game, side: str, path: Path) -> None:
    """Refuse a file that cannot or must not be written."""
    if path.suffix.lower() != ".toml" or os.path.isdir(path):
        raise BadInput(
            f"{path}: a weights file's name ends in .toml, and a networks file's in .npz"
        )
    with trying_to("write the weights to", path):
        probe_writing(path)
    try:
        if path.exists():
            game.policy(side, "heuristic", {"weights": read_toml(path)})
    except BadInput as error:
        raise BadInput(f"{path} exists and is not a weights file; name another\n{error}") from None


def write_weights(path: Path, tuning: Tuning, weights: Mapping[str, float]) -> None:
    """Set the weights of one section. One that the file lacks is added with its meaning."""
    document = open_document(path) if path.exists() else tomlkit.parse(f"{WEIGHTS_MARK}\n")
    heading = {word(name): name for name in document}.get(tuning.section, tuning.section)
    table = document.setdefault(heading, tomlkit.table())
    spellings = {key_name(key): key for key in table}
    # Comments at a table's end are about the next one, so they stay below what is added.
    body, below = table.value.body if isinstance(table, Table) else [], []
    while spellings and body and body[-1][0] is None:
        below.append(body.pop())
    for name, weight in weights.items():
        table[spellings.get(name, name)] = float(weight)
        if name not in spellings and not isinstance(table, InlineTable):
            table[name].comment(tuning.meanings[name])
            table[name].trivia.comment_ws = " ".ljust(COMMENT_COLUMN - len(f"{name} = {weight}"))
    body += reversed(below)
    with trying_to("write the weights to", path):
        replace_text(path, tomlkit.dumps(document))
