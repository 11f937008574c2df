"""Roughly what each coded event does. A printed marker's worth is among the weights."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, count
from labsim.games.labyrinth.events.data_event import DataEvent
from labsim.games.labyrinth.events.effects import Effect
from labsim.games.labyrinth.events.two_sided import ZARQAWI_RANGE
from labsim.games.labyrinth.events.us_governance import IraqiWmd
from labsim.games.labyrinth.events.us_security import FORMER_SOVIET
from labsim.games.labyrinth.players.heuristic.appraisal import NEVER, Appraisal
from labsim.games.labyrinth.players.heuristic.effect_forecasts import Outline, rules_changed
from labsim.games.labyrinth.players.heuristic.forecasts import (
    AGREEING,
    AIDING,
    ALLIED,
    ANY,
    ARMING,
    BACKLASHING,
    BEFRIENDING,
    COURTING,
    DISRUPTABLE,
    DISRUPTING,
    ESTRANGING,
    EVERYWHERE,
    HOSTILE,
    MUSLIM,
    NOT_YET_POOR,
    OCCUPIED,
    OPPOSING,
    PERSUADING,
    PLACING,
    PLOTTING,
    REMOVING,
    SHIA_MIX,
    UNDERMINING,
    WITH_BOTH,
    WITH_CELLS,
    WITH_PLOTS,
    WITH_TROOPS,
    WORSENING,
    Becomes,
    Estimate,
    InEach,
    InOne,
    Only,
    Tracks,
)
from labsim.games.labyrinth.players.heuristic.outcomes import (
    higher,
    invaded,
)
from labsim.games.labyrinth.players.heuristic.weights import Weights
from labsim.games.labyrinth.rules.board import (
    AFGHANISTAN,
    CAUCASUS,
    CENTRAL_ASIA,
    EGYPT,
    GULF_STATES,
    IRAN,
    IRAQ,
    LIBYA,
    RUSSIA,
    SCANDINAVIA,
    SCHENGEN,
    TRACK,
    UNITED_KINGDOM,
    UNITED_STATES,
    Country,
)
from labsim.games.labyrinth.rules.constants import (
    ALLY,
    HARD,
    JIHADIST,
    MAX_VALUE,
    SOFT,
    UNMARKED,
    US,
    Side,
)
from labsim.games.labyrinth.rules.event import Event
from labsim.games.labyrinth.rules.parameters import Rules

TRACKS: Final[Estimate] = Tracks()


def _cells_in(country: Country) -> Estimate:
    return InEach(PLACING, bit(country))


@final
class FreeOperation(Estimate):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.w.keep[event.operation] if side == US else -a.w.keep[event.operation]


@final
class PrestigeRoll(Estimate):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.prestige_roll()


@final
class UsPostureRoll(Estimate):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.posture_roll(UNITED_STATES)


@final
class UsGoesHard(Estimate):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.posture(UNITED_STATES, HARD)


@final
class UsGoesSoft(Estimate):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.posture(UNITED_STATES, SOFT)


@final
class UsCardLost(Estimate):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return -a.w.us_card if a.state.us_hand.size > 1 else 0.0


@final
class CardTaken(Estimate):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.w.us_card + a.w.jihadist_card if a.state.jihadist_hand.size else 0.0


@final
class Invasion(Estimate):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        country: i64 = IRAQ if isinstance(event, IraqiWmd) else LIBYA
        troops = a.state.rules.regime_change_troops
        if a.strategy.never_invades or a.state.troops_on_track < troops:
            return 0.0
        if country == a.strategy.invade:
            return -NEVER
        return higher(0.0, invaded(a, country, TRACK, troops) + a.w.regime_change)


@final
class OilPriceSpike(Estimate):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        state = a.state
        if side == US:
            spiked = state.total_resources(state.good) + count(
                state.good & state.board.oil_exporters
            )
            if spiked >= state.rules.good_resources_to_win:
                return -NEVER
        spiked = state.total_resources(state.islamist) + count(
            state.islamist & state.board.oil_exporters
        )
        joined = state.rules.solitaire or state.neighbours(state.islamist) & state.islamist != 0
        if joined and spiked >= state.rules.islamist_resources_to_win:
            return NEVER
        card = a.w.keep[MAX_VALUE] if state.discard.size else 0.0
        return card if side == US else -card


def _us(estimate: Estimate) -> Estimate:
    return Only(US, estimate)


def _jihadist(estimate: Estimate) -> Estimate:
    return Only(JIHADIST, estimate)


AN_ALLY_LOST: Final[Estimate] = InOne(ESTRANGING, MUSLIM, ALLIED)
A_DISRUPT: Final[Estimate] = InOne(DISRUPTING, EVERYWHERE, DISRUPTABLE)

FORECASTS: Final[dict[str, list[Estimate]]] = {
    "backlash": [InOne(BACKLASHING, MUSLIM, WITH_PLOTS)],
    "fsb": [InOne(REMOVING, FORMER_SOVIET, WITH_CELLS)],
    "intel-community": [FreeOperation()],
    "tony-blair": [InEach(AGREEING, bit(UNITED_KINGDOM)), InOne(COURTING, SCHENGEN, ANY, 2.0)],
    "un-nation-building": [InOne(PERSUADING, MUSLIM, OCCUPIED)],
    "back-channel": [InOne(BEFRIENDING, MUSLIM, HOSTILE), UsCardLost()],
    "enhanced-measures": [A_DISRUPT, CardTaken()],
    "iraqi-wmd": [Invasion()],
    "libyan-deal": [TRACKS, Becomes(LIBYA, UNMARKED, ALLY), InOne(AGREEING, SCHENGEN, ANY, 1.7)],
    "libyan-wmd": [Invasion()],
    "nato": [InOne(AIDING, MUSLIM, OCCUPIED)],
    "renditions": [TRACKS, A_DISRUPT],
    "moqtada-al-sadr": [_cells_in(IRAQ)],
    "amerithrax": [UsCardLost()],
    "ex-kgb": [InEach(OPPOSING, bit(CAUCASUS))],
    "heu": [InOne(ARMING, FORMER_SOVIET, WITH_CELLS)],
    "kazakh-strain": [InEach(ARMING, bit(CENTRAL_ASIA))],
    "loose-nuke": [InEach(ARMING, bit(RUSSIA))],
    "opium": [_cells_in(AFGHANISTAN)],
    "axis-of-evil": [UsGoesHard(), PrestigeRoll()],
    "leak": [UsPostureRoll(), PrestigeRoll(), AN_ALLY_LOST],
    "quagmire": [TRACKS, UsGoesSoft()],
    "regional-al-qaeda": [InEach(PLACING, bit(EGYPT), ANY, 3.0)],
    "danish-cartoons": [InEach(AGREEING, bit(SCANDINAVIA)), InEach(PLOTTING, bit(GULF_STATES))],
    "fatwa": [FreeOperation()],
    "hamas-elected": [TRACKS],
    "iran": [
        _us(InOne(REMOVING, SHIA_MIX | bit(IRAN), WITH_CELLS)),
        _jihadist(InOne(UNDERMINING, SHIA_MIX, NOT_YET_POOR)),
    ],
    "jaysh-al-mahdi": [
        _us(InOne(REMOVING, SHIA_MIX, WITH_BOTH)),
        _jihadist(InOne(WORSENING, SHIA_MIX, WITH_BOTH)),
    ],
    "zarqawi": [
        _us(TRACKS),
        _jihadist(InOne(PLACING, ZARQAWI_RANGE, WITH_TROOPS)),
        _jihadist(InOne(PLOTTING, ZARQAWI_RANGE, WITH_TROOPS)),
    ],
    "oil-price-spike": [OilPriceSpike()],
}


@final
class Forecast:
    """One card's event."""

    def __init__(self, event: Event, weights: Weights, rules: Rules) -> None:
        card = event.card
        self.event: Final = event
        self.estimates: Final = vec[Estimate](FORECASTS.get(card.like, []) if event.coded else [])
        data = event if isinstance(event, DataEvent) else None
        self.for_us: Final = Outline(data.for_us if data else vec[Effect]())
        self.for_jihadist: Final = Outline(data.for_jihadist if data else vec[Effect]())
        printed = not card.own or card.marker == card.like
        self.lasting: Final = weights.events.get(card.like, 0.0) if printed else 0.0
        markers = event.marker | self.for_us.ends | self.for_jihadist.ends
        self.alters_rules: Final = markers & rules.markers.with_rules != 0
        self.plain: Final = not (event.coded or self.alters_rules)

    def worth(self, a: Appraisal, side: Side) -> float:
        return self._plain_worth(a, side) if self.plain else self._any_worth(a, side)

    def _marker_worth(self, a: Appraisal) -> float:
        return 0.0 if a.state.in_effect(self.event.marker) else self.lasting * a.future

    def _plain_worth(self, a: Appraisal, side: Side) -> float:
        """The usual case stands apart, so that it is compiled without reference counts."""
        outline = self.for_us if side == US else self.for_jihadist
        return self._marker_worth(a) + outline.worth(a, side, self.event.number)

    def _any_worth(self, a: Appraisal, side: Side) -> float:
        event = self.event
        total = self._marker_worth(a)
        outline = self.for_us if side == US else self.for_jihadist
        if self.alters_rules:
            total += rules_changed(a, event.marker, outline.ends)
        if not event.coded:
            return total + outline.worth(a, side, event.number)
        for estimate in self.estimates:
            total += estimate.worth(a, event, side)
        return total
