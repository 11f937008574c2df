"""The numbers by which options are picked, and the other words that name one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

from labsim.core.policy import Option
from labsim.input.names import NEGATED, slug

SHORTEST_BEGINNING: Final = 3


def numbered(options: Sequence[Option]) -> dict[str, Option]:
    """The options by their numbers in the list, none of which is another option's id.

    Amounts go by themselves, and 1 is then the least.
    """
    if all(option.id.isdigit() and not option.card for option in options):
        amounts = {option.id: option for option in options}
        return amounts if "1" in amounts else {"1": options[0], **amounts}
    numbers = [str(number) for number in range(1, len(options) + 1)]
    own = {option.id: option for option in options if option.id in numbers}
    others = (option for option in options if option.id not in numbers)
    return {number: own.get(number) or next(others) for number in numbers}


def named(text: str, options: Sequence[Option], aliases: Mapping[str, Option]) -> Option | None:
    """The option of this number, id, label or alias."""
    words = {slug(option.label): option for option in reversed(options)} | dict(aliases)
    words |= {option.id[0]: option for option in options if option.id in ("yes", "no")}
    words |= numbered(options) | {option.id: option for option in options}
    return None if NEGATED.match(text) else words.get(slug(text))


def begun(text: str, options: Sequence[Option]) -> Option | None:
    """The one option whose id or label begins so."""
    if len(start := slug(text)) < SHORTEST_BEGINNING or start.isdigit() or NEGATED.match(text):
        return None
    found = [o for o in options if o.id.startswith(start) or slug(o.label).startswith(start)]
    return found[0] if len({option.label for option in found}) == 1 else None
