"""Finding which of the value network's inputs differ between two positions."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import count, first, indicator, least
from labsim.core.fast.pile import zeros
from labsim.games.labyrinth.players.expert import features as f
from labsim.games.labyrinth.players.expert.country_inputs import read_country, read_plots
from labsim.games.labyrinth.players.expert.hand_inputs import read_hand
from labsim.games.labyrinth.players.expert.inputs import MARKER_SLOTS, PLOT_SLOTS, SLOTS, Inputs
from labsim.games.labyrinth.players.expert.track_inputs import (
    alerts_row,
    phase_row,
    read_forces,
    read_opinion,
    read_victory,
)
from labsim.games.labyrinth.rules.board import MOST_COUNTRIES
from labsim.games.labyrinth.rules.constants import JIHADIST, MAX_VALUE, US, Side
from labsim.games.labyrinth.rules.markers import (
    AL_ANBAR,
    BENAZIR_BHUTTO,
    FATA,
    MARKER_IDS,
    PRINTED_MARKERS,
)
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.parameters import Rules
from labsim.games.labyrinth.rules.plot_markers import wmd_in_play
from labsim.games.labyrinth.rules.sequence import play_is_due
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.us_operations import disrupt_targets

MARKERS: Final[i64] = len(MARKER_IDS)
SETS: Final = 16


@final
class Encoding(Inputs):
    """The inputs of a base position as one side sees it. It reads nothing that the side cannot see.

    `compare` finds what differs in another position, and `rebase` makes that one the base.
    """

    def __init__(self, side: Side, stand_ins: list[int]) -> None:
        super().__init__(side, stand_ins)

        # Enough of the base, and of the position compared, to tell which countries differ
        self.sets: Final = zeros(SETS)
        self.new_sets: Final = zeros(SETS)
        self.pieces: Final = vec[i64]([-1] * MOST_COUNTRIES)
        self.occupied: i64 = -1
        self.moved: i64 = 0
        """The bits of `State.pieces` that differ in any country."""
        self.markers: i64 = 0
        self.new_markers: i64 = 0
        self.rules: Rules | None = None
        self.new_rules: Rules | None = None

    def compare(self, game: Match, with_hand: bool) -> None:
        state = game.state
        bound = state.bound
        state.bound = False  # An opening narrows the targets of one play, not the position's.
        self.changes = 0
        self.again = i64(state.to_move == self.side and play_is_due(state))
        if self.new_rules is not state.rules:
            self.new_rules = state.rules
        regimes = self._compare_countries(state)
        regimes = self._compare_markers(state) or regimes
        if state.plots.size or self.rows[PLOT_SLOTS]:
            read_plots(self, state)
        if with_hand:
            read_hand(self, game)
        left = state.us_hand.size + state.jihadist_hand.size
        rest: i64 = i64(left > 2) + i64(left > 8)
        dealt = state.hand_size(US) + state.hand_size(JIHADIST)
        cards = rest | (self.again << 2) | (dealt << 3) | (state.deck.size << 10)
        cards |= (state.deck_pass << 20) | (state.removed.size << 24)
        cards |= (state.jihadist_hand.size << 34) | (i64(state.us_hand.size > 0) << 44)
        cards |= state.oil_price_spikes << 45

        # Each part is read only if something that it depends on has changed.
        broadly = self._differs(12, cards) != 0 or regimes
        if broadly:
            read_victory(self, game, rest, dealt)
        opinion = self._differs(13, state.hard | (state.prestige << MOST_COUNTRIES))
        if opinion | self._differs(14, state.soft) | (self.moved >> 24) or broadly:
            read_opinion(self, state, rest)
        wmd = wmd_in_play(state)
        supplies = (
            state.funding | (wmd << 4) | (state.wmd_in_box << 10) | (i64(state.arsenal) << 16)
        )
        supplies = self._differs(15, supplies | (state.us_posture() << 17))
        if supplies | (self.moved & 0xFFFFFF) or broadly:
            read_forces(self, state, rest, wmd)
        self.put(SLOTS - 1, alerts_row(self, game) if state.plots.size else phase_row(self, state))
        state.bound = bound

    def rebase(self, state: State) -> None:
        for i in range(self.changes):
            self.rows[self.slots[i]] = self.swaps[2 * i + 1]
        for i in range(i64(SETS)):
            self.sets[i] = self.new_sets[i]
        for i in range(state.board.size):
            self.pieces[i] = state.pieces[i]
        self.occupied = state.with_cells | state.with_troops | state.with_aid
        self.markers = self.new_markers
        self.rules = self.new_rules

    # Countries

    def _differs(self, index: i64, members: i64) -> i64:
        self.new_sets[index] = members
        return members ^ self.sets[index]

    def _compare_countries(self, state: State) -> bool:
        """Says whether more than pieces differ."""
        changed = self._differs(0, state.good | state.fair) | self._differs(1, state.ally)
        changed |= self._differs(2, state.good | state.poor) | self._differs(3, state.adversary)
        changed |= self._differs(4, state.islamist) | self._differs(5, state.besieged)
        changed |= self._differs(6, state.regime_change) | self._differs(7, state.green)
        changed |= self._differs(8, state.cadre)
        if state.rules is not self.rules:
            changed = state.board.everywhere
        regimes = changed != 0
        changed |= self._differs(9, state.hard & state.with_cells)
        changed |= self._differs(10, state.neighbours(state.good & state.ally) & state.board.muslim)
        if self._differs(11, state.events & (AL_ANBAR | BENAZIR_BHUTTO | FATA)):
            changed |= state.board.muslim
        moved: i64 = 0
        countries = self.occupied & state.board.everywhere
        countries |= state.with_cells | state.with_troops | state.with_aid
        while countries:
            country = first(countries)
            countries &= countries - 1
            pieces = state.pieces[country] ^ self.pieces[country]
            changed |= i64(pieces != 0) << country
            moved |= pieces
        self.moved = moved
        present = state.with_cells | state.cadre
        exposed: i64 = disrupt_targets(state, MAX_VALUE) if changed & present else i64(0)
        while changed:
            read_country(self, state, first(changed), exposed)
            changed &= changed - 1
        return regimes

    # Markers

    def _compare_markers(self, state: State) -> bool:
        others = i64(state.flipped != 0) | (count(state.ctr) << 1) | (i64(state.nato != 0) << 3)
        others |= (i64(state.sadr != 0) << 4) | (least(state.oil_price_spikes, 3) << 5)
        markers = (state.events & PRINTED_MARKERS) | (others << MARKERS)
        self.new_markers = markers
        changed = markers ^ self.markers
        while changed:
            marker = first(changed)
            changed &= changed - 1
            self.put(MARKER_SLOTS + marker, f.MARKER.one(marker) * indicator(markers, marker))
        return markers != self.markers
