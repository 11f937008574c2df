"""The heuristic's evaluation function: a position's worth to the US, over countries and tracks.

A player never adds it all up. It asks what one change would add or take away.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, clamp, count, has, indicator, least, most
from labsim.core.fast.pile import fill
from labsim.games.labyrinth.players.heuristic.appraisal_cache import AS_IT_IS, AppraisalCache
from labsim.games.labyrinth.players.heuristic.endings import DECISIVE
from labsim.games.labyrinth.players.heuristic.stakes import Stakes
from labsim.games.labyrinth.players.heuristic.weights import BALANCES, Strategy, Weights
from labsim.games.labyrinth.players.lasting_worth import Alterations
from labsim.games.labyrinth.rules.board import (
    CENTRAL_ASIA,
    PAKISTAN,
    RUSSIA,
    UNITED_STATES,
    Country,
)
from labsim.games.labyrinth.rules.constants import (
    ALLY,
    FAIR,
    GOOD,
    HARD,
    ISLAMIST,
    MAX_FUNDING,
    MAX_PRESTIGE,
    MAX_VALUE,
    POOR,
)
from labsim.games.labyrinth.rules.jihad import open_to_jihad
from labsim.games.labyrinth.rules.markers import BENAZIR_BHUTTO, FATA, PATRIOT_ACT
from labsim.games.labyrinth.rules.plot_markers import wmd_in_play
from labsim.games.labyrinth.rules.state import State

CARDS_PER_TURN: Final = 17
HIGH_PRESTIGE: Final = 7
PLOTS_NOTED: Final = 3
"""One more than this fit in a word."""
NEVER: Final = -1e9
REALS: Final = vec[float]([float(n) for n in [*range(128), *range(-128, 0)]])
SIXTHS: Final = vec[float]([pips / 6 for pips in range(7)])
WMD_SOURCES: Final = (1 << RUSSIA) | (1 << CENTRAL_ASIA)


@final
class Appraisal:
    """Values changes to a position. The "sketch" is a scratch copy of one country to alter."""

    def __init__(self, weights: Weights, strategy: Strategy, state: State) -> None:
        self.w: Final = weights
        self.strategy: Final = strategy
        self.board: Final = state.board
        self.state = state

        # Set by survey()
        self.future = 1.0
        """From 1, with all the time in the world, down to 0."""
        self.last_turn = False
        self.islamist: i64 = 0
        self.poor_countries: i64 = 0
        self.support: i64 = 0
        self.hard = True
        self.wmd: i64 = 0
        self.beside_good: i64 = 0
        self.rolled_prestige = NEVER
        self.cache: Final = AppraisalCache()
        self.setting = vec[i64]([-1] * 10)
        self.stakes: Final = Stakes(weights, state.rules)
        self.alterations: Final = Alterations(False)
        self.open_to_jihad: i64 = 0
        self.unguarded: i64 = 0
        self.poverty = 0.0
        self.decoy = 0.0

        # A sketch of one country: look() fills it in, the caller alters it, change() values it.
        self.country: i64 = 0
        self.governance: i64 = 0
        self.alignment: i64 = 0
        self.cells: i64 = 0
        self.actives: i64 = 0
        self.troops: i64 = 0
        self.aid: i64 = 0
        self.besieged = False
        self.occupied = False
        self.cadre = False
        self.size = 0.0
        self.as_it_is = 0.0
        self.if_good = 0.0
        self.if_islamist = 0.0

    def survey(self, state: State) -> bool:
        """Read what both sides can see of a position, and say if the board may have changed."""
        self.state = state
        per_deck = state.deck.size + state.discard.size + state.us_hand.size + CARDS_PER_TURN // 2
        cards = state.deck.size + (state.rules.decks - state.deck_pass) * per_deck
        deals = cards // CARDS_PER_TURN
        self.last_turn = deals == 0
        # Time is told in ninths of a turn at the very end, and in halves before that.
        hand = least(state.us_hand.size, 12)
        ninths = 9 * least(deals, 13) + (hand + 1 if self.last_turn else i64(7 if hand > 4 else 3))
        self.poor_countries = count(state.poor | state.islamist)
        self.hard = state.us_posture() == HARD
        self.support = state.posture_balance() * (1 if self.hard else -1)
        self.wmd = wmd_in_play(state)
        outdated = self.cache.changed(state)
        if state.rules is not self.stakes.rules:
            self.stakes.follow(state.rules)
            fill(self.setting, -1)
            outdated = self.board.everywhere
        if self._wmd_changed():
            self.unguarded = WMD_SOURCES & ~state.ctr
            outdated |= WMD_SOURCES | bit(UNITED_STATES)
        if self._setting_changed(ninths):
            self._reconsider(ninths)
            outdated |= self.board.muslim | state.with_troops
        self.cache.forget(outdated)
        if self._tracks_changed() or outdated or state.plots.size > PLOTS_NOTED:
            self.rolled_prestige = NEVER
            return True
        return False

    def _tracks_changed(self) -> bool:
        """Whether the tracks or plots have changed. The cache does not depend on them."""
        state = self.state
        plots: i64 = 0
        for i in range(least(state.plots.size, PLOTS_NOTED + 1)):
            plots = (plots << 13) | (2 * state.plots.at(i) + 1)
        tracks = (state.turn << 24) | (self.wmd << 16) | (state.prestige << 8) | state.funding
        changed = self._note(6, 2 * tracks + i64(self.last_turn)) | self._note(7, state.hard)
        return changed | self._note(8, state.events) | self._note(9, plots) != 0

    def _wmd_changed(self) -> bool:
        """Whether CTR or WMD changed. Nothing else bears on a non-Muslim country without troops."""
        return self._note(5, 2 * self.state.ctr + i64(self.wmd != 0)) != 0

    def _setting_changed(self, ninths: i64) -> bool:
        """Whether anything else outside a country that bears on its worth has changed."""
        state = self.state
        flags = (ninths << 8) | most(10, self.poor_countries)
        flags = 4 * flags + 2 * i64(state.arsenal) + i64(state.prestige < HIGH_PRESTIGE)
        events = state.events & (PATRIOT_ACT | FATA | BENAZIR_BHUTTO)
        changed = self._note(0, (flags << 32) | events) | self._note(1, state.good)
        changed |= self._note(2, state.islamist) | self._note(3, state.adversary)
        return changed | self._note(4, state.good & state.ally) != 0

    def _note(self, index: i64, value: i64) -> i64:
        before = self.setting[index]
        self.setting[index] = value
        return before ^ value

    def _reconsider(self, ninths: i64) -> None:
        state = self.state
        turns = real(ninths) / 9.0
        self.future = turns / (turns + abs(self.w.patience) + 0.01)
        good = self.board.printed_resources(state.good)
        self.islamist = self.board.printed_resources(state.islamist)
        self.stakes.turn_to(good, self.islamist, ninths, 1.0 / (1.0 + turns * turns * 0.25))
        self.beside_good = state.neighbours(state.good & state.ally)
        self.open_to_jihad = open_to_jihad(state) | state.islamist
        self.poverty = self.w.poor_country * real(most(0, self.poor_countries - 10))
        self.decoy = self.w.decoy if good and state.rules.solitaire else 0.0

    # Countries

    def look(self, country: Country) -> None:
        state = self.state
        self.country = country
        self.governance = state.governance(country)
        self.alignment = state.alignment(country)
        self.cells = state.cells(country)
        self.actives = state.actives[country]
        self.troops = state.troops(country)
        self.aid = state.aid[country]
        self.besieged = has(state.besieged, country)
        self.occupied = has(state.regime_change, country)
        self.cadre = has(state.cadre, country)
        if has(self.board.muslim, country):
            self._weigh_stakes(country)
        if self.cache.holds(country, AS_IT_IS):
            self.as_it_is = self.cache.recall(country, AS_IT_IS)
        else:
            self.as_it_is = self.cache.keep(country, AS_IT_IS, self._worth())

    def change(self) -> float:
        """What the sketch is worth beyond the country as it is."""
        gain = self._worth() - self.as_it_is
        if self.country == self.strategy.focus and not has(self.state.islamist, self.country):
            return gain * self.strategy.focus_factor
        return gain

    def _weigh_stakes(self, country: Country) -> None:
        """What the country adds if Good, and costs if under Islamist Rule."""
        resources = self.board.resources[country]
        entry = self.stakes.entry(resources, self.governance)
        self.if_good = self.stakes.worths[entry]
        self.if_islamist = self.stakes.worths[entry + 1]
        if country == PAKISTAN and self.state.arsenal:
            self.if_islamist += self.w.arsenal * self.future
        self.size = self.w.size[resources] * self.future

    def first_aid(self) -> float:
        """What a first Aid marker adds to the sketch."""
        if self.governance == GOOD:
            return 0.0
        aid = self.size * self.w.aid
        return aid + aid * self.w.beside_good if has(self.beside_good, self.country) else aid

    def _worth(self) -> float:
        worth = self._presence() if self.cells else -self.w.cadre if self.cadre else 0.0
        if self.governance == ISLAMIST:
            return worth - self.if_islamist
        if self.troops:
            worth += self.future * self._military()
        return worth + self._regime() if has(self.board.muslim, self.country) else worth

    def _presence(self) -> float:
        """The worth of the sketch's cells, apart from the threat of Jihad."""
        w = self.w
        country = self.country
        cost = w.cell_in[indicator(self.board.muslim, country)]
        worth = -w.cell_near_wmd if has(self.unguarded, country) else 0.0
        if self.governance == ISLAMIST:
            return worth - (cost + w.cell_in_islamist) * real(self.cells)
        if country == UNITED_STATES:
            cost += w.cell_in_us + w.cell_in_us_with_wmd if self.wmd else w.cell_in_us
        abroad = has(self.board.non_muslim, country)
        exposed = (self.alignment == ALLY) | abroad | self._garrisoned()
        worth += w.active_cell * real(self.actives * i64(exposed))
        return worth - cost * real(self.cells)

    def _garrisoned(self) -> bool:
        return self.troops >= self.state.rules.disrupt_troops

    def _military(self) -> float:
        w = self.w
        worth = w.garrison
        sheltered = self.country == PAKISTAN and self.state.in_effect(FATA) and not self.occupied
        if (self.cells or self.cadre) and self._garrisoned() and not sheltered:
            worth += w.hunting_ground + w.hunting_cell * real(least(self.cells, 4))
            worth += w.hunting_when_low if self.state.prestige < HIGH_PRESTIGE else 0.0
        if self.cells and self.governance <= FAIR and has(self.board.muslim, self.country):
            worth += w.garrison_at_risk * w.size[self.board.resources[self.country]]
        if self.occupied and self.governance != GOOD:
            worth += w.occupation
            if self.troops - self.cells < self.state.rules.regime_change_margin:
                worth -= w.quagmire
        return worth

    def _regime(self) -> float:
        """The worth of the sketch's regime, in a Muslim country not under Islamist Rule."""
        w = self.w
        state = self.state
        country = self.country
        size = self.size
        jihad = has(self.open_to_jihad, country)
        pressure = w.pressure[least(self.cells, MAX_VALUE)] if jihad else 0.0

        if self.governance == GOOD:
            worth = self.if_good
            if self.alignment == ALLY:
                pupils = self.board.links[country] & self.board.muslim
                pupils &= ~(state.good | state.adversary)
                worth += w.good_ally * size + w.good_neighbour * self.future * real(count(pupils))
            return worth * (1.0 - w.cell_in_good * pressure)

        beside_good = indicator(self.beside_good, country)
        worth = size * w.standing(self.governance, self.alignment, self.aid, beside_good)
        fair = self.governance == FAIR
        worth += real(i64(fair)) * (self.decoy - w.cell_in_fair * size * pressure)
        worth -= real(i64(self.governance == POOR)) * self.poverty
        if not jihad:
            return worth
        short = state.rules.major_jihad_margin + self.troops - self.cells
        return worth - w.risk(short, fair, self.besieged) * self.if_islamist

    # Tracks

    def prestige(self, change: i64) -> float:
        now = self.state.prestige
        then = clamp(now + change, 1, MAX_PRESTIGE)
        gain = self.future * (self.w.prestige[then] - self.w.prestige[now])
        if self.poor_countries > 12:
            danger = self.w.isolation * real(self.poor_countries - 12)
            gain += danger / real(now) - danger / real(then)
        if then == 1 and self.poor_countries >= self.state.rules.poor_islamist_countries_to_win:
            gain -= DECISIVE
        return gain

    def prestige_roll(self) -> float:
        if self.rolled_prestige == NEVER:
            self.rolled_prestige = self._prestige_roll()
        return self.rolled_prestige

    def _prestige_roll(self) -> float:
        rise = 1.0 / 6.0 if self.support < 0 else 1.0 / 3.0
        up = 0.55 * self.prestige(1) + 0.45 * self.prestige(4)
        down = 0.55 * self.prestige(-1) + 0.45 * self.prestige(-4)
        return rise * up + (1.0 - rise) * down

    def funding(self, change: i64) -> float:
        now = self.state.funding
        then = clamp(now + change, 1, MAX_FUNDING)
        return self.future * (self.w.funding[now] - self.w.funding[then])

    def troops_on_track(self, change: i64) -> float:
        now = self.state.troops_on_track
        return self.future * (self._track(now + change) - self._track(now))

    def _track(self, cubes: i64) -> float:
        worth = self.w.troop_on_track * real(cubes)
        box = self.state.rules.troops_per_box
        if cubes < 2 * box and not self.last_turn:
            worth -= self.w.war + self.w.overstretch if cubes < box else self.w.war
        return worth

    def scarcity(self, change: i64) -> float:
        """The worth of a change in the number of cells on the map.

        With two players, 0 is a US win.
        """
        state = self.state
        if state.rules.solitaire:
            dry_now = state.cells_on_track == 0
            if dry_now == (state.cells_on_track <= change):
                return 0.0
            return self.future * (self.w.dry_track if dry_now else -self.w.dry_track)
        now = state.rules.cells - state.cells_on_track + count(state.sadr)
        if now + change <= 0:
            return DECISIVE
        return self.w.few_cells / real(now + change) - self.w.few_cells / real(most(now, 1))

    def world(self, change: i64) -> float:
        """The worth of a change in the countries that agree with the US, less those that do not."""
        gain = (
            self.w.support[self.support + change + BALANCES]
            - self.w.support[self.support + BALANCES]
        )
        return self.future * gain

    def agreement(self, country: Country) -> i64:
        """1 if the country has the US's posture, -1 if it has the other, and 0 if unmarked."""
        hardness = indicator(self.state.hard, country) - indicator(self.state.soft, country)
        return hardness if self.hard else -hardness

    def posture(self, country: Country, posture: i64) -> float:
        if country == UNITED_STATES:
            return 0.0 if (posture == HARD) == self.hard else self.us_switch()
        return self.world((1 if (posture == HARD) == self.hard else -1) - self.agreement(country))

    def chance_of_agreeing(self, country: Country) -> float:
        rules = self.state.rules
        modifier: i64 = rules.us_posture_modifier if country == UNITED_STATES else i64(0)
        hard = chance_at_least(rules.hard_posture_roll - modifier)
        return hard if self.hard else 1.0 - hard

    def posture_roll(self, country: Country) -> float:
        agrees = self.chance_of_agreeing(country)
        if country == UNITED_STATES:
            return (1.0 - agrees) * self.us_switch()
        now = self.agreement(country)
        return agrees * self.world(1 - now) + (1.0 - agrees) * self.world(-1 - now)

    def us_switch(self) -> float:
        hardness = self.future * (self.w.hard + self.w.hard_against_islamist * real(self.islamist))
        return self.world(-2 * self.support) + (-hardness if self.hard else hardness)


def real(number: i64) -> float:
    """An integer from -128 to 127 as a float. Compiled, a table is faster than `float`."""
    return REALS[number]


def chance_at_least(roll: i64) -> float:
    return SIXTHS[clamp(7 - roll, 0, 6)]


def chance_of(successes: i64, dice: i64, each_die: float) -> float:
    """The binomial chance of exactly this many."""
    chance = 1.0
    for i in range(successes):
        chance *= each_die * real(dice - i) / real(i + 1)
    for _i in range(dice - successes):
        chance *= 1.0 - each_die
    return chance
