"""The question put to a policy."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import mypyc_attr

from labsim.core.policy import Option


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Decision:
    """A choice between two or more options, which the rules put to a policy's `choose`.

    labsim makes these; a policy only reads them.

    Example:
        >>> asked = []
        >>> class First(labsim.Policy):
        ...     def choose(self, view, decision):
        ...         asked.append(decision)
        ...         return decision.options[0]
        >>> _ = labsim.play("lets-roll", us=First())
        >>> asked[0].kind, asked[0].so_far
        ('card', ())
    """

    def __init__(
        self,
        kind: str,
        options: tuple[Option, ...],
        card: Any,
        answers: list[Option],
        country: str | None,
        value: int,
        unit: str | None = None,
        place: str | None = None,
        event: str | None = None,
    ) -> None:
        self.kind: Final = kind
        """What is being decided; the manual lists every kind of each game."""
        self.options: Final = options
        """The legal answers. `choose` returns one of them."""
        self.card: Final = card
        """In Labyrinth the card being played, or None."""
        self._answers: Final = answers
        """All of this side's answers in this play; the list goes on growing."""
        self._answered: Final = len(answers)
        self.country: Final = country
        """The country that the question is about, where an earlier step has fixed one."""
        self.value: Final = value
        """In Labyrinth the operations value in use, Reserves included."""
        self.unit: Final = unit
        """The id of the unit that the question is about, in a game with units."""
        self.place: Final = place
        """The id of the place that the question is about, which may be a part of `country`."""
        self.event: Final = event
        """The id of the random event being played, in a game with such events."""

    @property
    def so_far(self) -> tuple[Option, ...]:
        """This side's earlier answers in this play, or in Terror War in this step."""
        return tuple(self._answers[: self._answered])

    def __repr__(self) -> str:
        subject = self.card or self.unit or self.event or self.place
        about = "" if subject is None else f" for {subject}"
        return f"<Decision {self.kind}{about}: {', '.join([o.id for o in self.options])}>"
