"""An event that is written as data, whether it is printed or a designer's own."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.games.labyrinth.data.deck import Card
from labsim.games.labyrinth.events import effects as e
from labsim.games.labyrinth.events.effects import Effect, carry_out_effects
from labsim.games.labyrinth.events.steps import no_plot_site
from labsim.games.labyrinth.rules.conditions import Condition
from labsim.games.labyrinth.rules.constants import US, Side
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.match import NO_CHOICE, Match
from labsim.games.labyrinth.rules.plot_markers import ANY_MARKER, available_markers
from labsim.games.labyrinth.rules.questions import PLACE_PLOT
from labsim.games.labyrinth.rules.state import State

# What becomes of the first cell or plot that an event places
NOTHING_PLACED: Final = 0
PLACED: Final = 1
NO_PLOT_SITE: Final = 2


@final
class DataEvent(Event):
    def __init__(
        self,
        card: Card,
        marker: i64,
        requires: list[Condition],
        effects: list[list[Effect]],
        choices: list[Effect],
    ) -> None:
        """`effects` has a list for each side, and `choices` every CHOOSE that is in them."""
        super().__init__(card, marker, requires)
        self.for_us: Final = vec[Effect](effects[0])
        self.for_jihadist: Final = vec[Effect](effects[1])
        self.choices: Final = vec[Effect](choices)
        self.places_cells = _most(self.for_jihadist, e.PLACE_CELLS) > 0
        self.plots = _most(self.for_jihadist, e.PLACE_PLOTS)

    def occur(self, game: Match, side: Side) -> None:
        carry_out_effects(game, side, self.for_us if side == US else self.for_jihadist, 0)

    def needs_cells(self, game: Match) -> bool:
        return self.places_cells and self._may_place_cells(game.state, self.for_jihadist)

    def _may_place_cells(self, state: State, effects: vec[Effect]) -> bool:
        for effect in effects:
            if effect.kind == e.IF:
                holds = effect.condition.holds(state, self.number)
                found = self._may_place_cells(state, effect.then if holds else effect.otherwise)
            else:
                found = effect.kind == e.PLACE_CELLS or self._may_place_cells(state, effect.then)
                found = found or self._may_place_cells(state, effect.otherwise)
            if found:
                return True
        return False

    def lacks_plot_site(self, game: Match) -> bool:
        return self.plots > 0 and self._placement(game.state, self.for_jihadist) == NO_PLOT_SITE

    def _placement(self, state: State, effects: vec[Effect]) -> i64:
        """Cells come first in 9.4.2.1, as in Zarqawi. What hangs on a die is not foreseen (E2)."""
        for i in range(i64(len(effects))):
            effect = effects[i]
            found: i64 = NOTHING_PLACED
            if effect.kind == e.PLACE_CELLS:
                found = PLACED
            elif effect.kind == e.PLACE_PLOTS:
                found = PLACED if available_markers(state) else NO_PLOT_SITE
            elif effect.kind == e.CHOOSE and effect.question is PLACE_PLOT:
                sites = effect.filter.select(state, ~state.islamist)
                found = NO_PLOT_SITE if no_plot_site(state, sites, ANY_MARKER) else PLACED
            elif effect.kind == e.IF:
                holds = effect.condition.holds(state, self.number)
                found = self._placement(state, effect.then if holds else effect.otherwise)
            elif effect.kind <= e.EACH:
                found = self._placement(state, effect.then)
            if found != NOTHING_PLACED:
                return found
        return NOTHING_PLACED


def _most(effects: vec[Effect], kind: i64) -> i64:
    """The largest amount of any effect of this kind."""
    found: i64 = 0
    for effect in effects:
        own = effect.amount if effect.kind == kind else i64(0)
        found = max(found, own, _most(effect.then, kind), _most(effect.otherwise, kind))
    return found


def choice_under_way(game: Match) -> Effect | None:
    """The CHOOSE that a player is being asked about, if it is one."""
    event = game.event
    if game.choice == NO_CHOICE or not isinstance(event, DataEvent):
        return None
    return event.choices[game.choice]
