"""The position, and the primitives that change it without dice or choices."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, count, first, has, indicator, least, most
from labsim.core.fast.pile import Pile, copy_items, overwrite, zeros
from labsim.games.labyrinth.rules.board import (
    IRAQ,
    ISRAEL,
    NOWHERE,
    UNITED_STATES,
    Countries,
    Country,
)
from labsim.games.labyrinth.rules.constants import (
    ACTIVE,
    ADVERSARY,
    ALLY,
    FAIR,
    GOOD,
    HARD,
    ISLAMIST,
    JIHADIST,
    MAX_FUNDING,
    MAX_PRESTIGE,
    MAX_WORLD_POSTURE,
    NATO_TROOPS,
    NEUTRAL,
    NO_CARD,
    POOR,
    SADR,
    SLEEPER,
    SOFT,
    UNMARKED,
    US,
    WMD,
    Side,
)
from labsim.games.labyrinth.rules.markers import PATRIOT_ACT
from labsim.games.labyrinth.rules.parameters import Rules


@final
class State:
    """The position. Between two plays it is complete: it can be copied, saved and played on."""

    def __init__(self, rules: Rules) -> None:
        board = rules.board
        self.rules = rules
        """Those in force, which lasting events may have altered."""
        self.board: Final = board

        # Sequence of play
        self.turn: i64 = 1
        self.deck_pass: i64 = 1
        self.to_move: i64 = JIHADIST
        self.cards_played: i64 = 0
        self.held = False
        self.first_plot = False
        self.disrupted: i64 = 0
        self.disrupted_before: i64 = 0
        self.improved: i64 = 0
        self.improved_before: i64 = 0
        self.opening_plays: i64 = 0
        """The plays of the scenario's `opening` that are still to be made."""
        self.bound = False
        """Whether the play that is due or under way must be one of them."""

        # Tracks
        self.prestige: i64 = 1
        self.funding: i64 = 1
        self.cells_on_track: i64 = rules.cells
        self.troops_on_track: i64 = rules.troops
        self.reserves: Final = zeros(2)

        # Countries. The governance sets hold non-Muslim countries and Iran too, and the posture
        # sets hold the US.
        self.good: i64 = board.always_good
        self.fair: i64 = board.always_fair
        self.poor: i64 = 0
        self.islamist: i64 = 0
        self.ally: i64 = 0
        self.neutral: i64 = 0
        self.adversary: i64 = 0
        self.hard: i64 = bit(UNITED_STATES) | bit(ISRAEL)
        self.soft: i64 = 0
        self.regime_change: i64 = 0
        self.green: i64 = 0
        self.besieged: i64 = 0
        self.cadre: i64 = 0
        self.ctr: i64 = 0
        self.nato: i64 = 0
        self.sadr: i64 = 0
        self.sleepers: Final = zeros(board.size)
        self.actives: Final = zeros(board.size)
        self.cubes: Final = zeros(board.size)
        self.aid: Final = zeros(board.size)

        # Kept in step with the sets and counts above
        self.with_mobile_cells: i64 = 0
        self.with_cells: i64 = 0
        self.with_troops: i64 = 0
        self.with_aid: i64 = 0
        self.with_plots: i64 = 0
        self.levels: Final = vec[i64](
            [
                GOOD * indicator(board.always_good, c) + FAIR * indicator(board.always_fair, c)
                for c in range(NOWHERE + 1)
            ]
        )
        self.boxes: Final = zeros(NOWHERE + 1)
        self.pieces: Final = zeros(board.size)
        """A byte each for cells, Active cells, troops and Aid, lowest first."""
        self.touched: i64 = 0
        """The countries whose counts may have changed since the state was copied."""

        # Plot markers (plot_markers.py); the counts go by the marker's number
        self.plots: Final = Pile()
        self.available_plots: Final = zeros(WMD + 1)
        self.plots_set_aside: Final = zeros(WMD + 1)
        self.wmd_in_box: i64 = rules.wmd_from_events
        self.arsenal = True

        # Events
        self.events: i64 = 0
        self.flipped: i64 = 0
        self.oil_price_spikes: i64 = 0

        # Cards
        self.deck: Final = Pile()
        self.us_hand: Final = Pile()
        self.jihadist_hand: Final = Pile()
        self.discard: Final = Pile()
        self.removed: Final = Pile()
        self.lapsing: Final = Pile()
        self.first_plot_card: i64 = NO_CARD
        self.shown: Final = Pile()
        self.pile_shuffled = False

    def copy_from(self, other: State) -> None:
        self._copy_sets_and_tracks(other)
        overwrite(self.sleepers, other.sleepers)
        overwrite(self.actives, other.actives)
        overwrite(self.cubes, other.cubes)
        overwrite(self.aid, other.aid)
        copy_items(self.levels, other.levels, self.board.size)
        copy_items(self.boxes, other.boxes, self.board.size)
        overwrite(self.pieces, other.pieces)
        self.touched = 0
        self.copy_cards_from(other)

    def copy_cards_from(self, other: State) -> None:
        self.deck.copy_from(other.deck)
        self.us_hand.copy_from(other.us_hand)
        self.jihadist_hand.copy_from(other.jihadist_hand)
        self.discard.copy_from(other.discard)
        self.removed.copy_from(other.removed)
        self.lapsing.copy_from(other.lapsing)
        self.first_plot_card = other.first_plot_card
        self.shown.copy_from(other.shown)
        self.pile_shuffled = other.pile_shuffled

    def revert_to(self, other: State) -> None:
        """Copy all but the cards again, from a state that has not changed since it was copied."""
        self._copy_sets_and_tracks(other)
        while self.touched:
            country = first(self.touched)
            self.touched &= self.touched - 1
            self.sleepers[country] = other.sleepers[country]
            self.actives[country] = other.actives[country]
            self.cubes[country] = other.cubes[country]
            self.aid[country] = other.aid[country]
            self.levels[country] = other.levels[country]
            self.boxes[country] = other.boxes[country]
            self.pieces[country] = other.pieces[country]

    def _copy_sets_and_tracks(self, other: State) -> None:
        self.turn = other.turn
        self.deck_pass = other.deck_pass
        self.to_move = other.to_move
        self.cards_played = other.cards_played
        self.held = other.held
        self.first_plot = other.first_plot
        self.disrupted = other.disrupted
        self.disrupted_before = other.disrupted_before
        self.improved = other.improved
        self.improved_before = other.improved_before
        self.opening_plays = other.opening_plays
        self.bound = other.bound
        self.prestige = other.prestige
        self.funding = other.funding
        self.cells_on_track = other.cells_on_track
        self.troops_on_track = other.troops_on_track
        self.reserves[US] = other.reserves[US]
        self.reserves[JIHADIST] = other.reserves[JIHADIST]
        self.good = other.good
        self.fair = other.fair
        self.poor = other.poor
        self.islamist = other.islamist
        self.ally = other.ally
        self.neutral = other.neutral
        self.adversary = other.adversary
        self.hard = other.hard
        self.soft = other.soft
        self.regime_change = other.regime_change
        self.green = other.green
        self.besieged = other.besieged
        self.cadre = other.cadre
        self.ctr = other.ctr
        self.nato = other.nato
        self.sadr = other.sadr
        self.with_mobile_cells = other.with_mobile_cells
        self.with_cells = other.with_cells
        self.with_troops = other.with_troops
        self.with_aid = other.with_aid
        self.with_plots = other.with_plots
        self.plots.copy_from(other.plots)
        for marker in range(i64(1), i64(WMD + 1)):
            self.available_plots[marker] = other.available_plots[marker]
            self.plots_set_aside[marker] = other.plots_set_aside[marker]
        self.wmd_in_box = other.wmd_in_box
        self.arsenal = other.arsenal
        self.events = other.events
        if self.rules is not other.rules:
            self.rules = other.rules
        self.flipped = other.flipped
        self.oil_price_spikes = other.oil_price_spikes

    def hand(self, side: Side) -> Pile:
        return self.us_hand if side == US else self.jihadist_hand

    def open_uses(self, side: Side) -> i64:
        """The uses that neither a bar nor the opening rules out."""
        return (
            bit(self.rules.opening_use) if self.bound and side == US else self.rules.open_uses[side]
        )

    def open_countries(self) -> i64:
        """Where the opening lets the US act."""
        return self.rules.opening_countries if self.bound else i64(-1)

    # Events in effect

    def in_effect(self, markers: i64) -> bool:
        return self.events & markers != 0

    def begin_effect(self, marker: i64) -> None:
        self.events |= marker
        self.flipped &= ~marker
        if marker & self.rules.markers.with_rules:
            self._alter_rules(marker, 0)

    def end_effect(self, markers: i64) -> None:
        if self.events & markers & self.rules.markers.with_rules:
            self._alter_rules(0, markers)
        self.events &= ~markers

    def _alter_rules(self, begun: i64, ended: i64) -> None:
        self.rules = self.rules.after(begun, ended)
        self.reserves[US] = least(self.reserves[US], self.rules.max_reserves)
        self.reserves[JIHADIST] = least(self.reserves[JIHADIST], self.rules.max_reserves)

    def adjacent(self, country: Country) -> Countries:
        return self.board.adjacent(country, self.in_effect(PATRIOT_ACT))

    def neighbours(self, countries: Countries) -> Countries:
        return self.board.neighbours(countries, self.in_effect(PATRIOT_ACT))

    def closest(self, start: Country, candidates: Countries) -> Countries:
        return self.board.closest(start, candidates, self.in_effect(PATRIOT_ACT))

    # Governance and alignment (4.2)

    def unmarked_muslim(self) -> Countries:
        return self.board.muslim & ~(self.good | self.fair | self.poor | self.islamist)

    def governance(self, country: Country) -> i64:
        return self.levels[country]

    def set_governance(self, country: Country, level: i64) -> None:
        before = self.governance(country)
        if level == before:
            return
        self.levels[country] = level
        here = bit(country)
        self.touched |= here
        self.good = self.good | here if level == GOOD else self.good & ~here
        self.fair = self.fair | here if level == FAIR else self.fair & ~here
        self.poor = self.poor | here if level == POOR else self.poor & ~here
        self.islamist = self.islamist | here if level == ISLAMIST else self.islamist & ~here
        if level <= FAIR and (before == UNMARKED or level < before):
            self.improved |= here  # C19
        if has(self.good | self.islamist, country):  # 7.2.1.1, 8.4.4
            self.regime_change &= ~here
            self.green &= ~here
            self.besieged &= ~here
            self.add_aid(country, -self.aid[country])

    def alignment(self, country: Country) -> i64:
        return self.boxes[country]

    def set_alignment(self, country: Country, alignment: i64) -> None:
        self.boxes[country] = alignment
        here = bit(country)
        self.touched |= here
        self.ally = self.ally | here if alignment == ALLY else self.ally & ~here
        self.neutral = self.neutral | here if alignment == NEUTRAL else self.neutral & ~here
        self.adversary = self.adversary | here if alignment == ADVERSARY else self.adversary & ~here

    def set_regime(self, country: Country, governance: i64, alignment: i64) -> None:
        self.set_governance(country, governance)
        self.set_alignment(country, alignment)

    def regime_change_marker(self, country: Country) -> i64:
        """A country's Regime Change marker, as an index into REGIME_CHANGES."""
        return indicator(self.green, country) + 2 * indicator(
            self.regime_change & ~self.green, country
        )

    def add_aid(self, country: Country, markers: i64) -> None:
        aid = most(0, self.aid[country] + markers)
        self.aid[country] = aid
        self.with_aid = self.with_aid | bit(country) if aid else self.with_aid & ~bit(country)
        self._recount_pieces(country)

    def besiege(self, country: Country) -> None:
        self.besieged |= bit(country)

    def relieve(self, country: Country) -> None:
        self.besieged &= ~bit(country)

    def resources(self, country: Country) -> i64:
        spikes = self.oil_price_spikes * indicator(self.board.oil_exporters, country)
        return self.board.resources[country] + spikes

    def total_resources(self, countries: Countries) -> i64:
        exporters = count(countries & self.board.oil_exporters)
        return self.board.printed_resources(countries) + self.oil_price_spikes * exporters

    # Posture (4.3.2, 4.7.2)

    def posture(self, country: Country) -> i64:
        return HARD * indicator(self.hard, country) + SOFT * indicator(self.soft, country)

    def us_posture(self) -> i64:
        return HARD if has(self.hard, UNITED_STATES) else SOFT

    def set_posture(self, country: Country, posture: i64) -> None:
        here = bit(country)
        self.hard = self.hard | here if posture == HARD else self.hard & ~here
        self.soft = self.soft | here if posture == SOFT else self.soft & ~here

    def posture_balance(self) -> i64:
        """Hard countries less Soft ones, without the US and before the track's limit."""
        return count(self.hard & ~bit(UNITED_STATES)) - count(self.soft & ~bit(UNITED_STATES))

    def world_posture(self) -> i64:
        """World Posture, from Soft 3 (-3) to Hard 3."""
        return clamp(self.posture_balance(), -MAX_WORLD_POSTURE, MAX_WORLD_POSTURE)

    def world_support(self) -> i64:
        """World Posture, counted as positive where it agrees with the US."""
        return self.world_posture() if self.us_posture() == HARD else -self.world_posture()

    def gwot_penalty(self) -> i64:
        return most(0, -self.world_support())

    # Tracks (4.7)

    def add_prestige(self, change: i64) -> None:
        self.prestige = clamp(self.prestige + change, 1, MAX_PRESTIGE)

    def add_funding(self, change: i64) -> None:
        self.funding = clamp(self.funding + change, 1, MAX_FUNDING)

    def prestige_modifier(self) -> i64:
        """Prestige's modifier to War of Ideas: -1 at Low, and one more for each band above."""
        return (self.prestige - 1) // 3 - 1

    def overstretch(self) -> bool:
        return self.troops_on_track < self.rules.troops_per_box

    def low_intensity(self) -> bool:
        return self.troops_on_track >= 2 * self.rules.troops_per_box

    def funding_boxes_short(self) -> i64:
        """0 at Ample Funding, 1 at Moderate and 2 at Tight."""
        return (MAX_FUNDING - self.funding) // 3

    def available_cells(self) -> i64:
        return most(0, self.cells_on_track - self.rules.cells_per_box * self.funding_boxes_short())

    def hand_size(self, side: Side) -> i64:
        rules = self.rules
        if side == US:
            if self.low_intensity():
                return rules.hand_low_intensity
            return rules.hand_overstretch if self.overstretch() else rules.hand_war
        short = self.funding_boxes_short()
        if short == 0:
            return rules.hand_ample
        return rules.hand_moderate if short == 1 else rules.hand_tight

    # Troops (4.6)

    def troops(self, country: Country) -> i64:
        """A country's troops, NATO included (R3)."""
        return (self.pieces[country] >> 16) & 255

    def add_cubes(self, country: Country, cubes: i64) -> None:
        """Move troop cubes from the track to a country, or back if `cubes` is negative."""
        self.cubes[country] += cubes
        self.troops_on_track -= cubes
        self._recount_troops(country)

    def move_nato(self, destination: Countries) -> None:
        """To the one country of this set, or off the map."""
        origin = self.nato
        self.nato = destination
        if destination:
            self._recount_troops(first(destination))
        if origin:
            self._recount_troops(first(origin))

    def _recount_troops(self, country: Country) -> None:
        self._recount_pieces(country)
        here = bit(country)
        present = self.troops(country) > 0
        self.with_troops = self.with_troops | here if present else self.with_troops & ~here

    # Cells (4.6)

    def cells(self, country: Country) -> i64:
        """A country's cells, Sadr included (R4)."""
        return self.pieces[country] & 255

    def mobile_cells(self, country: Country) -> i64:
        return self.sleepers[country] + self.actives[country]

    def cell_kinds(self, country: Country) -> i64:
        kinds: i64 = bit(SADR) if has(self.sadr, country) else i64(0)
        if self.actives[country]:
            kinds |= bit(ACTIVE)
        if self.sleepers[country]:
            kinds |= bit(SLEEPER)
        return kinds

    def add_sleepers(self, country: Country, cells: i64) -> None:
        """Add Sleeper cells. A Cadre there stays, as it does after Travel (R8)."""
        self.sleepers[country] += cells
        self.cells_on_track -= cells
        self._recount_cells(country)

    def add_sadr(self) -> None:
        self.sadr = bit(IRAQ)
        self._recount_cells(IRAQ)

    def activate(self, country: Country, cells: i64) -> None:
        woken = least(cells, self.sleepers[country])
        self.sleepers[country] -= woken
        self.actives[country] += woken
        self._recount_pieces(country)

    def lose_cell(self, country: Country, kind: i64) -> None:
        """Remove a cell and leave no Cadre, as after a failed Jihad or Travel (4.8.4)."""
        if kind == SADR:
            self.sadr = 0
        else:
            cells = self.actives if kind == ACTIVE else self.sleepers
            cells[country] -= 1
            self.cells_on_track += 1
        self._recount_cells(country)

    def remove_cell(self, country: Country, kind: i64) -> None:
        """Remove a cell by Disrupt or event: the last one leaves a Cadre (4.8.4)."""
        self.lose_cell(country, kind)
        self.cadre |= bit(country) & ~self.with_cells

    def remove_all_cells(self, country: Country) -> None:
        while has(self.with_cells, country):
            self.remove_cell(country, first(self.cell_kinds(country)))

    def add_cadres(self, countries: Countries) -> None:
        self.cadre |= countries

    def remove_cadres(self, countries: Countries) -> None:
        self.cadre &= ~countries

    def _recount_cells(self, country: Country) -> None:
        others = self.with_mobile_cells & ~bit(country)
        self.with_mobile_cells = others | bit(country) if self.mobile_cells(country) else others
        self.with_cells = self.with_mobile_cells | self.sadr
        self._recount_pieces(country)

    def _recount_pieces(self, country: Country) -> None:
        cells = self.mobile_cells(country) + indicator(self.sadr, country)
        troops = self.cubes[country] + NATO_TROOPS * indicator(self.nato, country)
        self.touched |= bit(country)
        lower = cells | (self.actives[country] << 8)
        self.pieces[country] = lower | (troops << 16) | (self.aid[country] << 24)
