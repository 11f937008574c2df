"""The recorded answers of users' policies in one game, so that a replay need not run their code."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import final

from mypy_extensions import i64

from labsim.core.fast.pile import Pile
from labsim.core.tables import Answers
from labsim.errors import ReplayError


@final
class Tape:
    """One game's answers, a byte each, and its notes. Both sides may share a tape."""

    def __init__(self, side_names: Sequence[str]) -> None:
        self.side_names = side_names
        self.choices = Pile()
        self.notes: list[tuple[int, int, str]] = []
        """Each with the side that wrote it and the number of choices made by then."""
        self.position: i64 = 0

    def clear(self) -> None:
        self.choices.clear()
        self.notes.clear()
        self.position = 0

    def save(self) -> Answers:
        return Answers(
            bytes(self.choices.to_list()), json.dumps(self.notes) if self.notes else None
        )

    def load(self, answers: Answers) -> None:
        self.clear()
        for choice in answers.choices:
            self.choices.add(choice)
        self.notes = [(side, at, text) for side, at, text in json.loads(answers.notes or "[]")]

    def add_note(self, side: int, text: str) -> str:
        """Keep a note, and give its line in the game's story."""
        self.notes.append((side, self.choices.size, text))
        return self._line(side, text)

    def due_notes(self) -> list[str]:
        """In a replay, the lines of the notes written before the next answer. Each comes once."""
        lines = []
        while self.notes and self.notes[0][1] <= self.position:
            side, _at, text = self.notes.pop(0)
            lines.append(self._line(side, text))
        return lines

    def next_answer(self, play: i64) -> i64:
        if self.position == self.choices.size:
            raise ReplayError(f"the stored answers run out at play {play}")
        self.position += 1
        return self.choices.at(self.position - 1)

    def check_spent(self, play: i64) -> None:
        if self.position < self.choices.size:
            raise ReplayError(f"the game ended at play {play}, before its stored answers did")

    def _line(self, side: int, text: str) -> str:
        return f"{self.side_names[side]} note: {text}"


def illegal_answer(kind: str, play: i64) -> ReplayError:
    return ReplayError(f"the stored answer to '{kind}' in play {play} is not legal")
