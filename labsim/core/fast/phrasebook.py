"""Texts as numbers, so that a table's text columns can be made in bulk."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64


@final
class Phrasebook:
    """Numbers each text when it first meets it."""

    def __init__(self) -> None:
        self.texts: Final[list[str]] = []
        self.codes: Final[dict[str, int]] = {}

    def code(self, text: str) -> i64:
        code = self.codes.get(text)
        if code is None:
            code = self.codes[text] = len(self.texts)
            self.texts.append(text)
        return code
