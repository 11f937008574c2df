"""Makers of the phrases for the words of a game's events.

In a template `{}` is the value and `{place}` the place.
A condition's phrase is a clause ("Prestige is 4 or more"), or for a country only its predicate
("has a cell"). An effect's phrase is a sentence without its full stop.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from labsim.input.allowed_values import comparison, span
from labsim.input.event_data import listed
from labsim.wording import count

Says: TypeAlias = Callable[[Any], str]
"""Words for what a condition allows."""
Does: TypeAlias = Callable[[Any, str], str]
"""Words for an effect's value, in a place such as "Iraq" or "each of them"."""

_AMOUNTS = {
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
    "!=": "not {}",
}
_COUNTS = {
    "": "exactly",
    ">=": "at least",
    "<=": "at most",
    ">": "more than",
    "<": "fewer than",
    "!=": "more or fewer than",
}


def joined(items: Iterable[str], word: str = "and") -> str:
    """As "a, b and c", each once, however many there are."""
    *first, last = dict.fromkeys(items)
    return f"{', '.join(first)} {word} {last}" if first else last


def number(template: str) -> Says:
    """Such as `number("Prestige is {}")`."""

    def amount(allowed: Any) -> str:
        sign, operand = comparison(allowed)
        if ends := span(allowed):
            return "from {} to {}".format(*ends)
        return _AMOUNTS.get(sign, "{}").format(operand)

    return lambda allowed: template.format(joined(map(amount, listed(allowed)), "or"))


def counted(template: str, noun: str) -> Says:
    """Such as `counted("has {}", "cell")`. The noun takes a regular plural."""

    def says(allowed: Any) -> str:
        items = listed(allowed)
        sign, operand = comparison(items[0])
        if len(items) > 1 or span(items[0]):
            amounts = (str(item).replace("..", " to ") for item in items)
            return template.format(f"{joined(amounts, 'or')} {noun}s")
        n = int(operand)
        if (sign, n) in (("", 0), ("<=", 0), ("<", 1)):
            return template.format(f"no {noun}s")
        if (sign, n) in ((">=", 1), (">", 0), ("!=", 0)):
            return template.format(f"at least 1 {noun}")
        return template.format(f"{_COUNTS[sign]} {count(n, noun)}")

    return says


def flag(yes: str, no: str) -> Says:
    either = {(True,): yes, (False,): no}
    return lambda allowed: either.get(tuple(set(listed(allowed))), f"({yes} or {no})")


def one_of(yes: str, no: str, names: Mapping[Any, str]) -> Says:
    """Such as `one_of("is {}", "is not {}", {"good": "Good"})`. Other values stand as they are."""

    def says(allowed: Any) -> str:
        signs, values = zip(*map(comparison, listed(allowed)), strict=True)
        text = joined((names.get(value, str(value)) for value in values), "or")
        return (no if any(signs) else yes).format(text)

    return says


def change(track: str) -> Does:
    """Such as "Prestige +1"."""
    return lambda value, place: f"{track.format(place=place)} {value:+d}"


def more_or_fewer(more: str, fewer: str, noun: str) -> Does:
    """Such as `more_or_fewer("place {} in {place}", "remove {} from {place}", "cell")`."""
    return lambda n, place: (fewer if n < 0 else more).format(count(abs(n), noun), place=place)


def by_value(sentences: Mapping[Any, str], numbers: Does | None = None) -> Does:
    """A sentence for each word or truth that an effect takes, and perhaps a phrase for numbers."""

    def does(value: Any, place: str) -> str:
        if numbers and not isinstance(value, str | bool):
            return numbers(value, place)
        return sentences[value].format(place=place)

    return does
