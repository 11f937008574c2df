"""Jihadist events that place cells."""

from __future__ import annotations

from typing import final

from labsim.core.fast.bits import bit, count, has
from labsim.games.labyrinth.events.steps import move_tracks, spread_cells
from labsim.games.labyrinth.rules.board import (
    AFGHANISTAN,
    CENTRAL_ASIA,
    CHINA,
    INDIA,
    INDONESIA_MALAYSIA,
    IRAN,
    IRAQ,
    PAKISTAN,
    PHILIPPINES,
    SOMALIA,
    UNITED_KINGDOM,
    Countries,
)
from labsim.games.labyrinth.rules.cards import discard_at_random, draw
from labsim.games.labyrinth.rules.constants import FAIR, JIHADIST, US, Side
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.markers import (
    ANBAR_AWAKENING,
    GTMO,
    INDO_PAKISTANI_TALKS,
    MORO_TALKS,
    RENDITIONS,
    SADDAM_CAPTURED,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.questions import PLACE_CELL
from labsim.games.labyrinth.rules.state import State


@final
class AlIttihadAlIslami(Event):
    def occur(self, game: Match, side: Side) -> None:
        game.place_cells(SOMALIA, self.cells)


@final
class AnsarAlIslam(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.governance(IRAQ) >= FAIR

    def occur(self, game: Match, side: Side) -> None:
        game.place_cells(game.ask(JIHADIST, PLACE_CELL, bit(IRAQ) | bit(IRAN)), self.cells)


@final
class Fres(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return has(game.state.with_troops, IRAQ)

    def occur(self, game: Match, side: Side) -> None:
        captured = game.state.in_effect(SADDAM_CAPTURED)
        game.place_cells(IRAQ, self.cells_if_captured if captured else self.cells)


@final
class MoqtadaAlSadr(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return has(game.state.with_troops, IRAQ)

    def occur(self, game: Match, side: Side) -> None:
        game.state.add_sadr()


@final
class UyghurJihad(Event):
    def occur(self, game: Match, side: Side) -> None:
        game.test(CHINA)
        game.place_cells(CHINA if has(game.state.soft, CHINA) else CENTRAL_ASIA, self.cells)


@final
class AbuSayyaf(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return not game.state.in_effect(MORO_TALKS)

    def occur(self, game: Match, side: Side) -> None:
        game.place_cells(PHILIPPINES, self.cells)


@final
class AlAnbar(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return not game.state.in_effect(ANBAR_AWAKENING)

    def occur(self, game: Match, side: Side) -> None:
        game.place_cells(IRAQ, self.cells)


@final
class DetaineeRelease(Event):
    def targets(self, state: State) -> Countries:
        return state.disrupted | state.disrupted_before

    def condition(self, game: Match, side: Side) -> bool:
        return self.targets(game.state) != 0 and not game.state.in_effect(GTMO | RENDITIONS)

    def occur(self, game: Match, side: Side) -> None:
        game.place_cells(game.ask(JIHADIST, PLACE_CELL, self.targets(game.state)), self.cells)
        draw(game, JIHADIST, self.draws)


@final
class Homegrown(Event):
    def occur(self, game: Match, side: Side) -> None:
        game.place_cells(UNITED_KINGDOM, self.cells)


@final
class IslamicJihadUnion(Event):
    def occur(self, game: Match, side: Side) -> None:
        spread_cells(game, bit(CENTRAL_ASIA) | bit(AFGHANISTAN), self.cells)


@final
class JemaahIslamiya(Event):
    def occur(self, game: Match, side: Side) -> None:
        game.place_cells(INDONESIA_MALAYSIA, self.cells)


@final
class LashkarETayyiba(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return not game.state.in_effect(INDO_PAKISTANI_TALKS)

    def occur(self, game: Match, side: Side) -> None:
        spread_cells(game, bit(PAKISTAN) | bit(INDIA), self.cells)


@final
class Opium(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return has(game.state.with_cells, AFGHANISTAN)

    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        game.place_cells(AFGHANISTAN, self.cells)
        if has(state.islamist, AFGHANISTAN):
            everyone = game.rules.opium_ignores_funding  # C14
            game.place_cells(
                AFGHANISTAN, state.cells_on_track if everyone else state.available_cells()
            )


@final
class Fata(Event):
    def occur(self, game: Match, side: Side) -> None:
        game.place_cells(PAKISTAN, self.cells)


@final
class ForeignFighters(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return game.state.regime_change != 0

    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        country = game.ask(JIHADIST, PLACE_CELL, state.regime_change)
        game.place_cells(country, self.cells)
        if state.aid[country]:
            state.add_aid(country, -1)
        else:
            state.besiege(country)


@final
class Kashmir(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return not game.state.in_effect(INDO_PAKISTANI_TALKS)

    def occur(self, game: Match, side: Side) -> None:
        game.shift_toward_adversary(PAKISTAN)
        game.place_cells(PAKISTAN, self.cells)


@final
class LebanonWar(Event):
    def occur(self, game: Match, side: Side) -> None:
        discard_at_random(game, US, self.discards)
        move_tracks(game, self)
        game.place_cells(game.ask(JIHADIST, PLACE_CELL, game.board.shia_mix), self.cells)


@final
class RegionalAlQaeda(Event):
    def condition(self, game: Match, side: Side) -> bool:
        return count(game.state.unmarked_muslim()) >= self.countries

    def occur(self, game: Match, side: Side) -> None:
        cells = self.cells_if_islamist if game.state.islamist else self.cells
        unmarked = game.state.unmarked_muslim()
        game.targets.clear()
        for _i in range(self.countries):
            game.targets.add(game.ask(JIHADIST, PLACE_CELL, unmarked & ~game.targets.as_set()))
        if game.rules.solitaire:
            for i in range(game.targets.size):
                game.place_cells(game.targets.at(i), cells)
        else:
            spread_cells(game, game.targets.as_set(), cells)


@final
class Taliban(Event):
    def occur(self, game: Match, side: Side) -> None:
        state = game.state
        region = bit(AFGHANISTAN) | bit(PAKISTAN)
        state.besiege(AFGHANISTAN)
        spread_cells(game, region, self.cells)
        game.add_prestige(self.prestige_if_islamist if state.islamist & region else self.prestige)
