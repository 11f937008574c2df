"""The question put to a policy."""

from __future__ import annotations

from typing import Any, Final, final

from labsim.engine.policy import Option


@final
class Decision:
    """A choice between two or more options."""

    def __init__(
        self,
        kind: str,
        options: tuple[Option, ...],
        card: Any,
        so_far: tuple[Option, ...],
        country: str | None,
        value: int,
    ) -> None:
        self.kind: Final = kind
        """What is being decided; docs/policies.md lists every kind."""
        self.options: Final = options
        self.card: Final = card
        """The card being played, or None."""
        self.so_far: Final = so_far
        """This side's earlier answers in this play."""
        self.country: Final = country
        """The country that the question is about, where an earlier step has fixed one."""
        self.value: Final = value
        """The operations value in use, Reserves included."""

    def __repr__(self) -> str:
        card = "" if self.card is None else f" for {self.card}"
        return f"<Decision {self.kind}{card}: {', '.join([o.id for o in self.options])}>"
