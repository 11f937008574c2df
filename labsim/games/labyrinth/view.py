"""What a policy may know of a Labyrinth game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

from labsim.core.fast.bits import each
from labsim.core.game import Scenario
from labsim.core.view import Lookup, SteppingView, frozen
from labsim.games.labyrinth.data.deck import Card
from labsim.games.labyrinth.events.unassociated import Fatwa
from labsim.games.labyrinth.events.us_diplomacy import BackChannel
from labsim.games.labyrinth.players.relay import Relay
from labsim.games.labyrinth.rules.board import Board
from labsim.games.labyrinth.rules.constants import JIHADIST, POSTURES, UNASSOCIATED, US, opponent
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.scenario_files.hidden import hand_as_seen, keys_as_seen
from labsim.games.labyrinth.scenario_files.position import write_country, write_position
from labsim.input.names import slug


@dataclass(frozen=True, slots=True)
class CountryView:
    """A country of `View.countries`, as it was when it was looked up.

    Example:
        >>> seen = []
        >>> class Curious(labsim.Random):
        ...     def start(self, view):
        ...         seen.append(view.countries["afghanistan"])
        >>> _ = labsim.play("lets-roll", us=Curious())
        >>> seen[0].governance, seen[0].cells
        ('islamist', 4)
    """

    id: str
    """The id that scenario files use, such as `gulf-states`."""
    name: str
    """The printed name."""
    kind: str
    """`sunni`, `shia-mix`, `non-muslim` or `iran`."""
    resources: int
    """Its resources, Oil Price Spike included."""
    adjacent: tuple[str, ...]
    """The ids of the adjacent countries."""
    governance: str
    """`unmarked`, `good`, `fair`, `poor` or `islamist`."""
    alignment: str
    """`unmarked`, `ally`, `neutral` or `adversary`."""
    posture: str
    """`unmarked`, `hard` or `soft`."""
    troops: int
    """The number of troop cubes. NATO is among the `markers`."""
    sleepers: int
    """The number of Sleeper cells."""
    actives: int
    """The number of Active cells."""
    cadre: bool
    """Whether it has a Cadre."""
    aid: int
    """The number of Aid markers."""
    besieged: bool
    """Whether it is a Besieged Regime."""
    regime_change: str
    """Its Regime Change marker: `none`, `green` or `tan`."""
    plots: tuple[int | str, ...]
    """The value of each plot. To the US, a face-down one is `"unknown"`."""
    plots_seen: tuple[str, ...]
    """What the US has seen of each plot, as in a scenario file."""
    backlash: tuple[int | str, ...]
    """The values of the plots that Backlash has marked."""
    markers: tuple[str, ...]
    """The event markers that stand here: `nato`, `ctr` or `sadr`."""

    @property
    def cells(self) -> int:
        """The number of Sleeper and Active cells together."""
        return self.sleepers + self.actives

    @property
    def muslim(self) -> bool:
        """Whether it is a Sunni or Shia-Mix country."""
        return self.kind in ("sunni", "shia-mix")


@lru_cache(maxsize=8)
def _by_name(board: Board) -> dict[str, int]:
    return {slug(name): i for i, name in enumerate(board.names)}


def _country(state: State, side: int, country: int) -> CountryView:
    keys = write_country(state, country, face_down=side == US)
    return CountryView(
        id=state.board.ids[country],
        name=state.board.names[country],
        kind=state.board.countries[state.board.ids[country]]["kind"],
        resources=state.resources(country),
        adjacent=tuple(state.board.ids[other] for other in each(state.adjacent(country))),
        **{key: frozen(value) for key, value in keys.items()},
    )


class View(SteppingView):
    """One side's live, read-only view of a game of Labyrinth, which a policy is given.

    Every key of a scenario file, such as `events` or `reserves`, is an attribute too.

    Example:
        >>> seen = []
        >>> class Curious(labsim.Random):
        ...     def start(self, view):
        ...         seen.append((view.side, view.prestige, view.us_posture))
        >>> _ = labsim.play("lets-roll", us=Curious())
        >>> seen
        [('us', 7, 'hard')]
    """

    _relay: Relay
    _game: Match

    def __repr__(self) -> str:
        return f"<View of {self.side}: turn {self.turn}, {len(self.hand)} cards in hand>"

    @property
    def turn(self) -> int:
        """The number of the turn, from 1."""
        return self._game.state.turn

    @property
    def prestige(self) -> int:
        """US Prestige."""
        return self._game.state.prestige

    @property
    def funding(self) -> int:
        """Jihadist Funding."""
        return self._game.state.funding

    @property
    def us_posture(self) -> str:
        """The US's posture: `hard` or `soft`."""
        return POSTURES[self._game.state.us_posture()]

    @property
    def world_posture(self) -> int:
        """World Posture, from Soft 3 (-3) to Hard 3."""
        return self._game.state.world_posture()

    @property
    def gwot_penalty(self) -> int:
        """The GWOT penalty, from 0 to 3."""
        return self._game.state.gwot_penalty()

    @property
    def good_resources(self) -> int:
        """The resources of all Muslim countries with Good governance."""
        return self._game.state.total_resources(self._game.state.good)

    @property
    def islamist_resources(self) -> int:
        """The resources of all countries under Islamist Rule."""
        return self._game.state.total_resources(self._game.state.islamist)

    @property
    def troops_on_track(self) -> int:
        """The number of troops on the Troops track."""
        return self._game.state.troops_on_track

    @property
    def cells_available(self) -> int:
        """The number of cells that Funding allows to be recruited."""
        return self._game.state.available_cells()

    @property
    def countries(self) -> Mapping[str, CountryView]:
        """Each country by its id, such as `iraq`, or by its printed name."""
        make = partial(_country, self._game.state, self._relay.side)
        board = self._game.board
        return Lookup("country", board.numbers, make, _by_name(board), (self, "countries"))

    @property
    def hand(self) -> tuple[Card, ...]:
        """This side's cards; none for the solitaire Jihadist, whose pile is face down."""
        if self._relay.side == JIHADIST and self._game.rules.solitaire:
            return ()
        return self._cards(self._game.state.hand(self._relay.side).to_list())

    @property
    def opponent_hand_size(self) -> int:
        """The number of cards in the other hand."""
        return self._game.state.hand(opponent(self._relay.side)).size

    @property
    def opponent_cards(self) -> tuple[Card, ...]:
        """The cards that events have shown to be in the other hand."""
        side = self._relay.side
        return self._cards([c for c in hand_as_seen(self._game.state, side, opponent(side)) if c])

    @property
    def deck_size(self) -> int:
        """The number of cards left in the draw pile."""
        return self._game.state.deck.size

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards that both sides have played so far, in order."""
        return self._cards([entry >> 1 for entry in self._game.history.to_list()])

    @property
    def discard(self) -> tuple[Card, ...]:
        """The discard pile, in order of card number."""
        return self._cards(sorted(self._game.state.discard.to_list()))

    @property
    def removed(self) -> tuple[Card, ...]:
        """The cards removed from the game, in order of card number."""
        return self._cards(sorted(self._game.state.removed.to_list()))

    def playable(self, card: int) -> bool:
        """Say whether a card's event could occur now.

        Args:
            card: A `Card`, or its number.

        Returns:
            Whether it could, for the card's own side, or for this side if it is unassociated.

        Example:
            >>> seen = []
            >>> class Curious(labsim.Random):
            ...     def start(self, view):
            ...         seen.append(view.playable(1))  # Backlash needs a plot in a Muslim country.
            >>> _ = labsim.play("lets-roll", us=Curious())
            >>> seen
            [False]
        """
        event = self._game.events[card]
        side = self._relay.side if event.side == UNASSOCIATED else event.side
        allowed = event.enabled and event.meets_data(self._game.state, side)
        if side != self._relay.side and isinstance(event, BackChannel):
            return allowed and self.us_posture == "soft"  # The rest lies in the US hand.
        if isinstance(event, Fatwa) and card not in self.hand:  # It may lie in a hidden hand.
            state = self._game.state
            return allowed and state.us_hand.size > 0 and state.jihadist_hand.size > 0
        return event.playable(self._game, side)

    def to_dict(self) -> Scenario:
        """A copy of the position as this side knows it. It loads as a scenario."""
        game = self._game
        position = write_position(game, self._scenario)
        return position | keys_as_seen(
            position, game.state, self._relay.side, game.in_play.to_list()
        )

    def _cards(self, numbers: list[int]) -> tuple[Card, ...]:
        events = self._game.events
        return tuple([events[number].card for number in numbers])
