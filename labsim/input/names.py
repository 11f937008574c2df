"""Names as people type them: any letter case, spaces, underscores or punctuation."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from labsim.errors import BadInput

T = TypeVar("T")
LISTED_IN_FULL = 8
NEGATED = re.compile(r"\s*[-\u2212\u2013!^](?!.*\.(toml|py)\b)", re.IGNORECASE)
"""Text that starts with a sign that might mean "all but", and is no file's name."""


def slug(text: object) -> str:
    """`Let's Roll!` as `lets-roll`, `GULF_STATES` as `gulf-states`."""
    plain = unicodedata.normalize("NFKC", re.sub("['`\u00b4\u2018\u2019\u02bc]", "", str(text)))
    return re.sub(r"[\W_]+", "-", plain.casefold().replace("&", " and ")).strip("-")


def nearest(text: object, known: Iterable[str]) -> str:
    """Suggest what a mistyped name may have meant, as the end of an error message."""
    spellings = {slug(name): name for name in known}
    typed = slug(text)[:100]
    close = difflib.get_close_matches(typed, spellings, n=3)
    close = close or [name for name in spellings if typed and typed in name][:3]
    if close:
        return f"did you mean {' or '.join(spellings[name] for name in close)}?"
    if len(spellings) <= LISTED_IN_FULL:
        return f"choose from {', '.join(spellings.values())}"
    close = difflib.get_close_matches(typed, spellings, n=3, cutoff=0)
    return f"the nearest are {', '.join(spellings[name] for name in close)}"


def sign_fault(names: Iterable[str]) -> str:
    """An error message if a name has a minus in front, which `slug` would drop; else empty."""
    signed = next(filter(NEGATED.match, names), "").strip()
    return signed and f"{signed!r} has a sign in front, which leaves nothing out; name those wanted"


class Names(Generic[T]):
    """Finds a thing by its id, or by another name such as the printed one."""

    def __init__(self, kind: str, ids: Mapping[str, T], aliases: Mapping[str, T] | None = None):
        self.kind = kind
        self.ids = dict(ids)
        self._spellings = {slug(name): thing for name, thing in {**(aliases or {}), **ids}.items()}

    def get(self, text: object) -> T | None:
        return self._spellings.get(slug(text))

    def find(self, text: object) -> T:
        if str(text) not in self.ids and (fault := sign_fault([str(text)])):
            raise BadInput(f"{self.kind}: {fault}")
        thing = self.get(text)
        if thing is None:
            raise BadInput(f"unknown {self.kind} {text!r}; {nearest(text, self.ids)}")
        return thing
