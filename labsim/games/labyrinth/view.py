"""What a policy may know of a Labyrinth game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Final

from labsim.core.fast.bits import each
from labsim.core.game import Scenario
from labsim.core.view import BaseView, Lookup, frozen
from labsim.games.labyrinth.data import COUNTRIES
from labsim.games.labyrinth.data.deck import Card
from labsim.games.labyrinth.events.unassociated import Fatwa
from labsim.games.labyrinth.events.us_diplomacy import BackChannel
from labsim.games.labyrinth.files.hidden import hand_as_seen, keys_as_seen
from labsim.games.labyrinth.files.position import write_country, write_position
from labsim.games.labyrinth.players.relay import Relay
from labsim.games.labyrinth.rules.board import IDS, NAMES
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.terms import JIHADIST, POSTURES, UNASSOCIATED, US, opponent
from labsim.input.names import slug


@dataclass(frozen=True, slots=True)
class CountryView:
    """A country at the moment it was looked up, under the scenario file's names."""

    id: str
    name: str
    kind: str
    """`sunni`, `shia-mix`, `non-muslim` or `iran`."""
    resources: int
    """Oil Price Spike included."""
    adjacent: tuple[str, ...]
    governance: str
    alignment: str
    posture: str
    troops: int
    sleepers: int
    actives: int
    cadre: bool
    aid: int
    besieged: bool
    regime_change: str
    plots: tuple[int | str, ...]
    """To the US, a face-down plot is `"unknown"`."""
    plots_seen: tuple[str, ...]
    backlash: tuple[int | str, ...]
    markers: tuple[str, ...]

    @property
    def cells(self) -> int:
        return self.sleepers + self.actives

    @property
    def muslim(self) -> bool:
        return self.kind in ("sunni", "shia-mix")


COUNTRY_NUMBERS: Final = {id_: i for i, id_ in enumerate(IDS)}
PRINTED_NAMES: Final = {slug(name): i for i, name in enumerate(NAMES)}


def _country(state: State, side: int, country: int) -> CountryView:
    keys = write_country(state, country, face_down=side == US)
    return CountryView(
        id=IDS[country],
        name=NAMES[country],
        kind=COUNTRIES[IDS[country]]["kind"],
        resources=state.resources(country),
        adjacent=tuple(IDS[other] for other in each(state.adjacent(country))),
        **frozen(keys),
    )


class View(BaseView):
    """One side's window on a game of Labyrinth. It is live and read-only."""

    _relay: Relay
    _game: Match

    def __repr__(self) -> str:
        return f"<View of {self.side}: turn {self.turn}, {len(self.hand)} cards in hand>"

    @property
    def turn(self) -> int:
        return self._game.state.turn

    @property
    def prestige(self) -> int:
        return self._game.state.prestige

    @property
    def funding(self) -> int:
        return self._game.state.funding

    @property
    def us_posture(self) -> str:
        return POSTURES[self._game.state.us_posture()]

    @property
    def world_posture(self) -> int:
        """From Soft 3 (-3) to Hard 3."""
        return self._game.state.world_posture()

    @property
    def gwot_penalty(self) -> int:
        return self._game.state.gwot_penalty()

    @property
    def good_resources(self) -> int:
        return self._game.state.total_resources(self._game.state.good)

    @property
    def islamist_resources(self) -> int:
        return self._game.state.total_resources(self._game.state.islamist)

    @property
    def troops_on_track(self) -> int:
        return self._game.state.troops_on_track

    @property
    def cells_available(self) -> int:
        """The cells that Funding allows to be recruited."""
        return self._game.state.available_cells()

    @property
    def countries(self) -> Mapping[str, CountryView]:
        make = partial(_country, self._game.state, self._relay.side)
        return Lookup("country", COUNTRY_NUMBERS, make, PRINTED_NAMES)

    @property
    def hand(self) -> tuple[Card, ...]:
        """Empty for the solitaire Jihadist, whose pile is face down."""
        if self._relay.side == JIHADIST and self._game.rules.solitaire:
            return ()
        return self._cards(self._game.state.hand(self._relay.side).to_list())

    @property
    def opponent_hand_size(self) -> int:
        return self._game.state.hand(opponent(self._relay.side)).size

    @property
    def opponent_cards(self) -> tuple[Card, ...]:
        """The cards that events have shown to be in the other hand."""
        side = self._relay.side
        return self._cards([c for c in hand_as_seen(self._game.state, side, opponent(side)) if c])

    @property
    def deck_size(self) -> int:
        return self._game.state.deck.size

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards that both sides have played so far, in order."""
        return self._cards([entry >> 1 for entry in self._game.history.to_list()])

    @property
    def discard(self) -> tuple[Card, ...]:
        return self._cards(sorted(self._game.state.discard.to_list()))

    @property
    def removed(self) -> tuple[Card, ...]:
        return self._cards(sorted(self._game.state.removed.to_list()))

    def playable(self, card: int) -> bool:
        """Whether a card's event could occur now, for its own side or else for this one."""
        event = self._game.events[card]
        side = self._relay.side if event.side == UNASSOCIATED else event.side
        if side != self._relay.side and isinstance(event, BackChannel):
            return event.enabled and self.us_posture == "soft"  # The rest lies in the US hand.
        if isinstance(event, Fatwa) and card not in self.hand:  # It may lie in a hidden hand.
            state = self._game.state
            return event.enabled and state.us_hand.size > 0 and state.jihadist_hand.size > 0
        return event.playable(self._game, side)

    def to_dict(self) -> Scenario:
        """The position as this side knows it. It loads as a scenario."""
        game = self._game
        position = write_position(game, self._scenario)
        return position | keys_as_seen(
            position, game.state, self._relay.side, game.in_play.to_list()
        )

    def _cards(self, numbers: list[int]) -> tuple[Card, ...]:
        events = self._game.events
        return tuple([events[number].card for number in numbers])
