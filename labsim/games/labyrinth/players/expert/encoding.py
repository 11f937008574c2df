"""A position as the value network's inputs, and how they differ from those of another."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, count, first, has, indicator, least, most
from labsim.core.fast.pile import zeros
from labsim.games.labyrinth.players.expert import features as f
from labsim.games.labyrinth.players.expert.event_notes import (
    UNMEASURED,
    UNSEEN,
    WORTHLESS,
    effect_of,
    prestige_of,
    support,
    support_of,
    worth_of,
)
from labsim.games.labyrinth.rules.board import (
    COUNTRY_COUNT,
    MOROCCO,
    MUSLIM,
    PAKISTAN,
    POSTURE_BOXES,
    RESOURCES,
    SCHENGEN,
    UNITED_STATES,
    Countries,
    Country,
)
from labsim.games.labyrinth.rules.card_play import triggers
from labsim.games.labyrinth.rules.constants import (
    FAIR,
    HARD,
    JIHADIST,
    MAX_VALUE,
    MAX_WORLD_POSTURE,
    POOR,
    UNASSOCIATED,
    UNMARKED,
    US,
    WMD,
    Side,
    opponent,
)
from labsim.games.labyrinth.rules.deployment import regime_change_targets, surplus
from labsim.games.labyrinth.rules.jihad import (
    cells_short,
    major_jihad_targets,
    open_to_jihad,
    successes_for_revolution,
)
from labsim.games.labyrinth.rules.markers import AL_ANBAR, BENAZIR_BHUTTO, FATA, MARKER_IDS
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.plot_markers import (
    BACKLASH,
    Plot,
    could_be,
    country_of,
    face_up,
    marker_of,
    wmd_in_play,
)
from labsim.games.labyrinth.rules.recruit import recruit_number
from labsim.games.labyrinth.rules.sequence import play_is_due
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.rules.us_operations import disrupt_targets, garrisoned, local_modifier

# Each input has a slot. These are the first slots of each kind.
SLOTS_OF_A_COUNTRY: Final = 7
MOST_PLOTS: Final = 8
MOST_CARDS: Final = 16
PLOT_SLOTS: Final = COUNTRY_COUNT * SLOTS_OF_A_COUNTRY
MARKER_SLOTS: Final = PLOT_SLOTS + 2 * MOST_PLOTS
CARD_SLOTS: Final = MARKER_SLOTS + 32
HAND_SLOTS: Final = CARD_SLOTS + 3 * MOST_CARDS
VICTORY_SLOTS: Final = HAND_SLOTS + 7
OPINION_SLOTS: Final = VICTORY_SLOTS + 9
FORCE_SLOTS: Final = OPINION_SLOTS + 7
SLOTS: Final = FORCE_SLOTS + 10

MARKERS: Final[i64] = len(MARKER_IDS)
SETS: Final = 16


@final
class Encoding:
    """The inputs of a base position as one side sees it. It reads nothing that the side cannot see.

    `compare` finds what differs in another position, and `rebase` makes that one the base.
    """

    def __init__(self, side: Side) -> None:
        self.side: Final = side
        self.rows: Final = zeros(SLOTS)
        self.notes: Final = zeros(256)
        """What is known of each card, by its number."""

        # What differs: the slots, and for each its old row and its new one
        self.changes: i64 = 0
        self.slots: Final = zeros(SLOTS + 1)
        self.swaps: Final = zeros(2 * SLOTS + 2)

        # Enough of the base, and of the position compared, to tell which countries differ
        self.sets: Final = zeros(SETS)
        self.new_sets: Final = zeros(SETS)
        self.pieces: Final = vec[i64]([-1] * COUNTRY_COUNT)
        self.occupied: i64 = bit(COUNTRY_COUNT) - 1
        self.moved: i64 = 0
        """The bits of `State.pieces` that differ in any country."""
        self.markers: i64 = 0
        self.new_markers: i64 = 0

        self.again: i64 = 0
        """1 if this side has another play to come in the Action Phase."""

    def compare(self, game: Match, with_hand: bool) -> None:
        state = game.state
        self.changes = 0
        self.again = i64(state.to_move == self.side and play_is_due(state))
        regimes = self._compare_countries(state)
        regimes = self._compare_markers(state) or regimes
        if state.plots.size or self.rows[PLOT_SLOTS]:
            self._read_plots(state)
        if with_hand:
            self._read_hand(game)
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
            self._read_victory(game, rest, dealt)
        opinion = self._differs(13, state.hard | (state.prestige << COUNTRY_COUNT))
        if opinion | self._differs(14, state.soft) | (self.moved >> 24) or broadly:
            self._read_opinion(state, rest)
        wmd = wmd_in_play(state)
        supplies = (
            state.funding | (wmd << 4) | (state.wmd_in_box << 10) | (i64(state.arsenal) << 16)
        )
        supplies = self._differs(15, supplies | (state.us_posture() << 17))
        if supplies | (self.moved & 0xFFFFFF) or broadly:
            self._read_forces(state, rest, wmd)
        self._put(SLOTS - 1, self._alerts(game) if state.plots.size else self._phase(state))

    def rebase(self, state: State) -> None:
        for i in range(self.changes):
            self.rows[self.slots[i]] = self.swaps[2 * i + 1]
        for i in range(i64(SETS)):
            self.sets[i] = self.new_sets[i]
        for i in range(i64(COUNTRY_COUNT)):
            self.pieces[i] = state.pieces[i]
        self.occupied = state.with_cells | state.with_troops | state.with_aid
        self.markers = self.new_markers

    def _put(self, slot: i64, row: i64) -> None:
        old = self.rows[slot]
        if old != row:
            at = self.changes
            self.slots[at] = slot
            self.swaps[2 * at] = old
            self.swaps[2 * at + 1] = row
            self.changes = at + 1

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
        regimes = changed != 0
        changed |= self._differs(9, state.hard & state.with_cells)
        changed |= self._differs(10, state.neighbours(state.good & state.ally) & MUSLIM)
        if self._differs(11, state.events & (AL_ANBAR | BENAZIR_BHUTTO | FATA)):
            changed |= MUSLIM
        moved: i64 = 0
        countries = self.occupied | state.with_cells | state.with_troops | state.with_aid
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
            self._read_country(state, first(changed), exposed)
            changed &= changed - 1
        return regimes

    def _read_country(self, state: State, country: Country, exposed: Countries) -> None:
        slot = country * SLOTS_OF_A_COUNTRY
        cells = state.cells(country)
        actives = state.actives[country]
        troops = state.troops(country)
        present = has(state.with_cells | state.cadre, country)
        governance = state.governance(country)
        level = (governance if governance != UNMARKED else i64(POOR)) - 1
        self._put(slot, f.WHO_HAS_CELLS.two(country, cells) * i64(present))
        row = f.TROOPS.four(level, troops - 1, (cells + 1) // 2, indicator(state.ally, country))
        self._put(slot + 1, row * i64(troops > 0))
        if not has(MUSLIM, country):
            hard = indicator(state.hard & state.with_cells, country)
            roll = recruit_number(state, country) - 1
            row = f.CELLS_ABROAD.five(level, hard, cells, actives, roll)
            self._put(slot + 2, row * i64(present))
            return

        size = RESOURCES[country] - 1
        besieged = indicator(state.besieged, country)
        reach = indicator(exposed, country) * (1 + i64(garrisoned(state, country)))
        self._put(slot + 2, f.CELLS.four(level, reach, cells, actives) * i64(present))
        row = f.THREAT.five(size, level, cells_short(state, country), besieged, troops)
        self._put(slot + 3, row * indicator(state.with_cells & open_to_jihad(state), country))
        green = indicator(state.green, country)
        row = f.OCCUPATION.four(level - 1, surplus(state, country) + 5, green, size)
        self._put(slot + 4, row * indicator(state.regime_change, country))

        # An unmarked country takes the rows of an Islamist Ally, which it cannot be mistaken for.
        box = state.alignment(country) - 1
        if governance == UNMARKED:
            level = POOR
        modifier = local_modifier(state, country)
        if has(state.fair & state.ally, country):
            modifier -= state.rules.shift_to_good_modifier
        if has(state.islamist | (state.good & state.ally), country):
            modifier = 0
        self._put(slot + 5, f.PROSPECTS.five(size, level, box, modifier, besieged))
        row = f.WHO_STANDS_HOW.three(country - MOROCCO, level, box)
        self._put(slot + 6, row * i64(governance != UNMARKED))

    # Markers and plots

    def _compare_markers(self, state: State) -> bool:
        others = i64(state.flipped != 0) | (count(state.ctr) << 1) | (i64(state.nato != 0) << 3)
        others |= (i64(state.sadr != 0) << 4) | (least(state.oil_price_spikes, 3) << 5)
        markers = state.events | (others << MARKERS)
        self.new_markers = markers
        changed = markers ^ self.markers
        while changed:
            marker = first(changed)
            changed &= changed - 1
            self._put(MARKER_SLOTS + marker, f.MARKER.one(marker) * indicator(markers, marker))
        return markers != self.markers

    def _read_plots(self, state: State) -> None:
        for i in range(i64(MOST_PLOTS)):
            row: i64 = 0
            stake: i64 = 0
            if i < state.plots.size:
                plot = state.plots.at(i)
                country = country_of(plot)
                level = state.governance(country)
                place = 3 + clamp(level, 1, POOR)
                if has(MUSLIM, country):
                    aid = state.aid[country]
                    stake = f.PLOT_STAKE.four(RESOURCES[country] - 1, level - 1, aid, self.again)
                else:
                    place = level + 2 * indicator(SCHENGEN, country)
                    place *= i64(country != UNITED_STATES)
                known = self._known_of(state, plot)
                row = f.PLOT.four(place, known, state.troops(country), self.again)
            self._put(PLOT_SLOTS + 2 * i, row)
            self._put(PLOT_SLOTS + 2 * i + 1, stake)

    def _known_of(self, state: State, plot: Plot) -> i64:
        """0 under Backlash, or the marker, or 5 if face down, or 6 if it could then be a WMD."""
        if plot & BACKLASH:
            return 0
        if self.side == JIHADIST or face_up(state, plot):
            return marker_of(plot)
        return 5 + i64(has(could_be(state, plot), WMD) and wmd_in_play(state) > 0)

    # The hand

    def _read_hand(self, game: Match) -> None:
        state = game.state
        hand = state.hand(self.side)
        high: i64 = 0
        harmless: i64 = 0
        worst: i64 = WORTHLESS
        best: i64 = WORTHLESS
        harm_to_prestige: i64 = 0
        harm_to_support: i64 = 0
        help_to_prestige: i64 = 0
        help_to_support: i64 = 0
        for i in range(i64(MOST_CARDS)):
            slot = CARD_SLOTS + 3 * i
            if i >= hand.size and not self.rows[slot]:
                break
            row: i64 = 0
            worth_row: i64 = 0
            effect_row: i64 = 0
            if i < hand.size:
                event = game.events[hand.at(i)]
                note = self.notes[event.number]
                row = f.DRAWN_CARD.first
                if note != UNSEEN:
                    hostile = triggers(game, event, self.side)
                    owner = self.side if event.side == UNASSOCIATED else event.side
                    live = event.playable(game, owner)
                    kind = 2 * i64(hostile) + i64(live) if event.enabled else i64(0)
                    row = f.CARD.three(event.ops - 1, kind, (hand.size + 1) // 3)
                    high += i64(event.ops == MAX_VALUE)
                    harmless += i64(event.ops == MAX_VALUE and not (hostile and live))
                    if live and note != UNMEASURED:
                        worth = worth_of(note)
                        worth_row = f.CARD_WORTH.three(worth, event.ops - 1, i64(hostile))
                        worst = least(worst, worth) if hostile else worst
                        best = most(best, worth)
                        effect_row = f.CARD_EFFECT.four(
                            effect_of(note), i64(hostile), (worth + 2) // 5, (hand.size + 1) // 3
                        )
                        harm_to_prestige += prestige_of(note) * i64(hostile)
                        harm_to_support += support_of(note) * i64(hostile)
                        help_to_prestige += prestige_of(note) * i64(not hostile)
                        help_to_support += support_of(note) * i64(not hostile)
            self._put(slot, row)
            self._put(slot + 1, worth_row)
            self._put(slot + 2, effect_row)

        moment = i64(2) if state.held and self.side == US else self.again
        spared = not (game.rules.us_plays_every_card if self.side == US else state.first_plot)
        reserves = state.reserves[self.side]
        others = state.hand(opponent(self.side)).size
        self._put(HAND_SLOTS, f.HANDS.three(hand.size, others, moment))
        self._put(HAND_SLOTS + 1, f.HAND_VALUE.three(high, harmless, self.again))
        self._put(HAND_SLOTS + 2, f.WORST_CARD.three(worst, hand.size - 1, i64(spared)))
        self._put(HAND_SLOTS + 3, f.BEST_CARD.two(best - WORTHLESS, self.again))
        self._put(HAND_SLOTS + 4, f.RESERVES.four(reserves, hand.size - high, high, self.again))
        size = (hand.size + 1) // 3
        row = f.PENDING_HARM.three(harm_to_prestige + 3, harm_to_support + 2, size)
        self._put(HAND_SLOTS + 5, row * i64(harm_to_prestige != 0 or harm_to_support != 0))
        row = f.PENDING_HELP.three(help_to_prestige + 3, help_to_support + 2, size)
        self._put(HAND_SLOTS + 6, row * i64(help_to_prestige != 0 or help_to_support != 0))

    # All the rest

    def _read_victory(self, game: Match, rest: i64, dealt: i64) -> None:
        state = game.state
        rules = game.rules
        slot: i64 = VICTORY_SLOTS
        row = f.RULES.five(
            rules.plots_per_success - 1,
            rules.cells_per_recruit - 1,
            6 - rules.major_jihad_margin,
            i64(rules.us_plays_every_card),
            i64(rules.jihad_loses_cells),
        )
        self._put(slot, row)
        self._put(slot + 1, f.RULES_OF_HANDS.two(rules.hand_war - 6, rules.hand_moderate - 6))

        later_passes = rules.decks - state.deck_pass
        cards = state.deck.size + later_passes * most(0, len(game.events) - state.removed.size - 9)
        deals = cards // dealt
        self._put(slot + 2, f.CLOCK.two(least(deals, 4 + deals // 2), rest))
        spare = (cards - deals * dealt) * 9 // dealt
        self._put(slot + 3, f.LAST_DEALS.two(deals, spare) * i64(deals < 3))

        good = state.total_resources(state.good)
        islamist = state.total_resources(state.islamist)
        against = islamist if deals else state.total_resources(state.islamist | state.green)
        needed = rules.final_resource_ratio * against + 1
        if rules.solitaire:
            needed = most(needed, rules.solitaire_good_resources)
        stage = least(deals, 2) + i64(deals > 3) + i64(deals > 6)
        self._put(slot + 4, f.FINAL_COUNT.three(good - needed + 8, stage, rest))
        us_gap = rules.good_resources_to_win - good - 1
        gap = rules.islamist_resources_to_win - islamist - 1
        self._put(slot + 5, f.GOOD_RESOURCES.two(us_gap, (deals + 1) // 2))
        joined = state.islamist != 0 and (
            rules.solitaire or state.neighbours(state.islamist) & state.islamist != 0
        )
        self._put(
            slot + 6, f.RESOURCE_RACE.three(us_gap // 2, gap, i64(islamist > 0) + i64(joined))
        )
        near = state.total_resources(state.fair & state.ally)
        self._put(slot + 7, f.NEAR_GOOD.two(near, us_gap // 2))
        fair = count(MUSLIM & (state.good | state.fair))
        self._put(slot + 8, f.FAIR_COUNTRIES.one(rules.fair_good_countries_to_win - fair - 1))

    def _read_opinion(self, state: State, rest: i64) -> None:
        rules = state.rules
        slot: i64 = OPINION_SLOTS
        hard = state.us_posture() == HARD
        backing = support(state)
        self._put(slot, f.PRESTIGE.two(state.prestige - 1, -backing))
        modifier = state.prestige_modifier() - state.gwot_penalty() + 5 - rules.war_of_ideas_roll
        scope = state.total_resources(state.ally & ~state.good)
        self._put(slot + 1, f.WAR_OF_IDEAS.two(modifier + 4, (scope + 1) // 3))
        self._put(slot + 2, f.WORLD.two(backing + 6, i64(hard)))
        untested = count(POSTURE_BOXES & ~state.hard & ~state.soft)
        opposed = count(POSTURE_BOXES & (state.soft if hard else state.hard))
        self._put(slot + 3, f.UNTESTED.two(untested // 3, opposed // 2))
        backed = i64(backing >= MAX_WORLD_POSTURE)
        row = f.TURN_END.four((state.prestige - 1) % 3, i64(state.islamist != 0), backed, rest)
        self._put(slot + 4, row)
        poor = rules.poor_islamist_countries_to_win - count(state.poor | state.islamist)
        self._put(slot + 5, f.ISOLATION.two(poor, state.prestige // 2))

        faces: i64 = 0
        gap = rules.good_resources_to_win - state.total_resources(state.good)
        countries = state.fair & state.ally if gap <= 4 else i64(0)
        while countries:
            country = first(countries)
            countries &= countries - 1
            if state.resources(country) >= gap:
                faces = most(faces, 2 + modifier + local_modifier(state, country))
        coming = self.again + i64(state.us_hand.size > 0)
        self._put(slot + 6, f.WINNING_ROLL.two(faces, coming) * i64(faces > 0))

    def _read_forces(self, state: State, rest: i64, wmd: i64) -> None:
        rules = state.rules
        slot: i64 = FORCE_SLOTS
        self._put(slot, f.FUNDING.two(state.funding - 1, rest))
        sites = state.with_cells | state.cadre
        sure = sites & (state.islamist | state.regime_change) != 0
        roll = i64(2) if sure else i64(sites & state.poor != 0)
        cards = (state.jihadist_hand.size + 2) // 3
        self._put(slot + 1, f.RECRUITS.three(state.available_cells(), roll, cards))
        cells = rules.cells - state.cells_on_track
        self._put(slot + 2, f.CELLS_ON_MAP.two(cells, count(state.with_cells) // 3))
        troops = state.troops_on_track * 5 // rules.troops_per_box
        self._put(slot + 3, f.TROOPS_ON_TRACK.two(troops, rest))
        prize = state.total_resources(state.islamist)
        possible = i64(regime_change_targets(state) != 0)
        self._put(slot + 4, f.INVASION.three(prize, possible, count(state.regime_change)))

        good = state.good & MUSLIM
        beside = good & state.neighbours(state.with_cells) if good else i64(0)
        within = state.total_resources(good & state.with_cells)
        row = f.EXPOSURE.two((state.total_resources(beside) + 1) // 2, (within + 1) // 2)
        self._put(slot + 5, row)
        near = i64(state.adjacent(UNITED_STATES) & state.with_cells != 0)
        row = f.WMD_THREAT.four(wmd, state.cells(UNITED_STATES), state.actives[UNITED_STATES], near)
        self._put(slot + 6, row)
        short = cells_short(state, PAKISTAN) if state.arsenal else i64(6)
        self._put(slot + 7, f.ARSENAL.two(short, state.wmd_in_box))
        self._put(slot + 8, self._revolution(state))

    def _phase(self, state: State) -> i64:
        reserves = state.reserves[opponent(self.side)]
        disrupted = i64(state.disrupted != 0)
        return f.PHASE.four(i64(state.first_plot), reserves, disrupted, i64(state.improved != 0))

    def _alerts(self, game: Match) -> i64:
        state = game.state
        deadly: i64 = 0
        for i in range(state.plots.size):
            plot = state.plots.at(i)
            if country_of(plot) == UNITED_STATES:
                known = self._known_of(state, plot)
                deadly += i64(known == WMD or known == 6)
        hand = state.us_hand
        alerts = least(hand.size, MAX_VALUE)
        if self.side == US:
            alerts = self.again
            for i in range(hand.size * self.again):
                seen = self.notes[hand.at(i)] != UNSEEN
                if seen and game.events[hand.at(i)].ops + state.reserves[US] >= MAX_VALUE:
                    alerts = 2
        return f.ALERTS.four(deadly, state.plots.size - deadly, alerts, self.again)

    def _revolution(self, state: State) -> i64:
        """The row for the most dangerous Major Jihad, if one is possible."""
        targets = major_jihad_targets(state)
        gap = state.rules.islamist_resources_to_win
        gap -= state.total_resources(state.islamist) if targets else i64(0)
        worst: i64 = -1
        while targets:
            country = first(targets)
            targets &= targets - 1
            wins = state.resources(country) >= gap and (
                state.rules.solitaire
                or state.neighbours(state.islamist | bit(country)) & state.islamist != 0
            )
            ease = most(0, 4 - successes_for_revolution(state, country))
            worst = most(
                worst, least(ease, 3) + 4 * i64(wins and state.governance(country) >= FAIR)
            )
        if worst < 0:
            return 0
        return f.REVOLUTION.four(worst & 3, worst >> 2, state.jihadist_hand.size, self.again)
