"""What a design changes in the printed game, its cards, and its file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from labsim.core.difficulties import OWN, difficulty_lines
from labsim.core.faces import Face
from labsim.games.differences import old_value
from labsim.input.dotted_keys import flatten
from labsim.input.toml_writing import inline
from labsim.reporting.blocks import Block, Bullets, Cards, File, Note, Section
from labsim.reporting.designs import MOST_DESIGNS, Design
from labsim.runs.plan.changes import NO_CHANGE, as_typed
from labsim.wording import capital, count, series, shortened

MOST_CHANGES = 60


def design_sections(designs: Sequence[Design]) -> Iterator[Section]:
    for number, design in enumerate(designs[:MOST_DESIGNS], 1):
        blocks = list(_blocks(design))
        if number == MOST_DESIGNS < len(designs):
            rest = count(len(designs) - number, "more design")
            blocks.append(Note([f"The run has {rest}; each matchup's page gives its position."]))
        title = "The design" if len(designs) == 1 else f"Design: {design.title}"
        yield Section("design" if number == 1 else f"design-{number}", title, blocks)


def _blocks(design: Design) -> Iterator[Block]:
    game, own, printed = design.game, design.scenario, design.printed
    if own.get("description") != printed.get("description"):
        yield from filter(str.strip, (own.get("description") or "").split("\n\n"))
    before = {face.id: face for face in game.faces(printed)}
    after = {face.id: face for face in game.faces(own)}
    new = [(face, "New") for id_, face in after.items() if id_ not in before]
    changed = [
        (face, _was(before[id_], face))
        for id_, face in after.items()
        if id_ in before and face.keys != before[id_].keys
    ]
    others = list(_changes(design, [face.table for face, _ in (*new, *changed)]))
    sizes = {f"new {game.words.card}": len(new), f"changed {game.words.card}": len(changed)}
    sizes["other change" if new or changed else "change"] = len(others)
    found = series(count(size, kind) for kind, size in sizes.items() if size) or "no change"
    yield f"Against the printed scenario “{printed['name']}”, “{design.title}” has {found}."
    if others:
        yield Bullets(others[:MOST_CHANGES])
    if len(others) > MOST_CHANGES:
        yield Note([f"These are the first {MOST_CHANGES}; the file has them all."])
    if new or changed:
        yield Cards([*new, *changed], game.sides)
    yield File(design.file, design.text)


def _changes(design: Design, tables: Sequence[str]) -> Iterator[tuple[str, str]]:
    """All but those within some tables."""
    game, lines = design.game, design.game.describe_changes(design.scenario)
    for subject, colon, rest in (line.partition(": ") for line in lines.values()):
        yield subject + colon.strip(), rest
    told = tuple(f"{key}." for key in (*tables, *lines, *design.varied, OWN, *NO_CHANGE))
    for key, value in design.changes.items():
        if not f"{key}.".startswith(told):
            was = old_value(game, design.printed, key)
            name = capital(game.setting_name(design.scenario, key))
            before = "confirmed" if was == value else f"was {_plain(was)}"
            yield f"{name}:", _plain(value) + ("" if was is None else f" ({before})")
    for heading, line in difficulty_lines(design.scenario):
        yield f"New {heading.lower()}:", line


def _plain(value: Any) -> str:
    if isinstance(value, list):
        comma = "; " if any(isinstance(item, list) for item in value) else ", "
        return shortened(comma.join(map(_plain, value)), 300) or "none"
    return {"true": "yes", "false": "no"}.get(text := as_typed(value), text)


def _was(before: Face, after: Face) -> str:
    """The printed values of what has changed; or the printed text, where the event is rewritten."""
    old, new = dict(flatten(before.keys)), dict(flatten(after.keys))
    keys = [key for key in old | new if old.get(key) != new.get(key)]
    if all(isinstance(old.get(key), str | int) for key in keys):
        values = (f"{key} = {shortened(inline(old[key]), 80)}" for key in keys)
        return f"Changed from: {', '.join(values)}"
    about = f"{before.about}. " * (before.about != after.about)
    return f"Changed from: {about}{before.line}"
