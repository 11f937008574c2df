"""A card or random event as a player reads it, and as a designer changes it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from labsim.errors import BadInput
from labsim.input.names import Names, slug
from labsim.input.spelling import number_in


@dataclass(frozen=True, repr=False)
class Face:
    """A card or random event in words, from `labsim.show(scenario, card=...)`. Print it to read it.

    Example:
        >>> face = labsim.show("lets-roll", card="sanctions", set={"cards.sanctions.funding": -3})
        >>> face.numbers, face.text.splitlines()[-1]
        ((6, 7), 'Funding -3.')
    """

    id: str
    """Its id, which all copies share."""
    name: str
    """Its title."""
    about: str
    """A line on what kind it is, such as "US event, 2 ops, cards 6 and 7"."""
    text: str
    """What it needs and does, a line for each step. Steps within a step are indented."""
    table: str
    """The dotted key of its table in a scenario file."""
    keys: Mapping[str, Any] = field(default_factory=dict)
    """What that table would hold to make it just as it is."""
    numbers: tuple[int, ...] = ()
    """The numbers of its copies."""
    side: str | None = None
    """The side that it belongs to, if any."""
    value: int | None = None
    """The number in its corner."""
    notice: str | None = None
    """The game's `notice`. A game leaves it out: it is added for whoever reads the card."""

    @property
    def line(self) -> str:
        """The text on one line, with the steps within a step in brackets."""
        line, depth = "", 0
        for each in self.text.splitlines():
            indent = (len(each) - len(each.lstrip())) // 2
            line += f"{']' * (depth - indent)} {'[' * (indent - depth)}{each.lstrip()}"
            depth = indent
        return line.lstrip() + "]" * depth

    def __str__(self) -> str:
        heading = f"{self.name} ({self.id})\n{self.about}"
        return "\n\n".join(filter(None, (heading, self.text, self.notice)))

    def __repr__(self) -> str:
        return f"<Face of {self.name}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def find_face(faces: Sequence[Face], wanted: object, noun: str = "card") -> Face:
    """By its id, its name or the number of a copy."""
    if (number := number_in(wanted)) is not None:
        if found := [face for face in faces if number in face.numbers]:
            return found[0]
        raise BadInput(f"no {noun} has the number {wanted}; `labsim list {noun}s` gives their ids")
    ids = {face.id: face for face in faces}
    namesakes = [face.id for face in faces if slug(face.name) == slug(wanted)]
    if len(namesakes) > 1 and slug(wanted) not in ids:
        raise BadInput(f"several {noun}s have that name; write {' or '.join(namesakes)}")
    return Names(noun, ids, {face.name: face for face in faces}).find(wanted)
