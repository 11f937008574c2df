"""`Position`: a scenario's keys, with their display as text and in Jupyter."""

from __future__ import annotations

import dataclasses
from typing import Any

from labsim.core.account import Account
from labsim.games import GAMES


class Position(dict[str, Any]):
    """A dict of all a scenario's keys. It prints as text, draws in Jupyter and loads as a scenario.

    Example:
        >>> labsim.show("lets-roll")["prestige"]
        7
    """

    def __str__(self) -> str:
        return "\n\n".join(filter(None, (GAMES[self["game"]].describe(self), self.notice)))

    @property
    def notice(self) -> str | None:
        """The warning that some values are assumed, if the game is a reconstruction."""
        return GAMES[self["game"]].notice(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from labsim.reporting.jupyter import position_html

        return position_html(self, str(self))


def with_displayed_positions(account: Account) -> Account:
    """Return the account with `Position`s in place of its plain dicts."""
    return dataclasses.replace(account, _positions=tuple(map(Position, account._positions)))
