"""Roughly what each event does. Its lasting effects are among the weights."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from labsim.core.fast.bits import bit, count, has
from labsim.games.labyrinth.events.two_sided import ZARQAWI_RANGE
from labsim.games.labyrinth.events.us_diplomacy import peace_process_possible
from labsim.games.labyrinth.events.us_governance import HORN_OF_AFRICA, IRAQ_AND_SYRIA, IraqiWmd
from labsim.games.labyrinth.events.us_security import AROUND_ISRAEL, FORMER_SOVIET, WIRETAPPED
from labsim.games.labyrinth.players.heuristic.appraisal import NEVER, Appraisal
from labsim.games.labyrinth.players.heuristic.endings import DECISIVE, down_to_one_cell
from labsim.games.labyrinth.players.heuristic.forecasts import (
    AGREEING,
    AIDING,
    ALLIED,
    ANY,
    ARMING,
    BACKLASHING,
    BEFRIENDING,
    BESIDE_SAUDI_ARABIA,
    BESIEGING,
    BLOCKING,
    CLEARING,
    COURTING,
    DISAGREEING,
    DISRUPTABLE,
    DISRUPTING,
    ESTRANGING,
    EVERYWHERE,
    FALLEN,
    HIZBALLAH_RANGE,
    HOSTILE,
    IMPROVING,
    INSURGENT,
    JUST_DISRUPTED,
    JUST_IMPROVED,
    MUSLIM,
    NEAR_TROOPS,
    NOT_YET_POOR,
    OCCUPIED,
    OPPOSING,
    PERSUADING,
    PLACING,
    PLOT_SITES,
    PLOTTING,
    POSTURE_BOXES,
    RELIEVING,
    REMOVING,
    SHIA_MIX,
    UNDER_SIEGE,
    UNDERMINING,
    WITH_BOTH,
    WITH_CELLS,
    WITH_FRIENDLY_PLOTS,
    WITH_PLOTS,
    WITH_TROOPS,
    WORSENING,
    Becomes,
    Effect,
    InEach,
    InOne,
    Only,
    Tracks,
)
from labsim.games.labyrinth.players.heuristic.outcomes import (
    CHANCE_OF_FAIR,
    aid_added,
    becoming,
    besieged,
    higher,
    improved,
    invaded,
    shifted,
)
from labsim.games.labyrinth.players.heuristic.weights import Weights
from labsim.games.labyrinth.rules.board import (
    AFGHANISTAN,
    BENELUX,
    CAUCASUS,
    CENTRAL_ASIA,
    CHINA,
    EGYPT,
    FRANCE,
    GERMANY,
    GULF_STATES,
    INDIA,
    INDONESIA_MALAYSIA,
    IRAN,
    IRAQ,
    ISRAEL,
    JORDAN,
    LEBANON,
    LIBYA,
    PAKISTAN,
    PHILIPPINES,
    RUSSIA,
    SAUDI_ARABIA,
    SCANDINAVIA,
    SCHENGEN,
    SERBIA,
    SOMALIA,
    SUDAN,
    SYRIA,
    TRACK,
    TURKEY,
    UNITED_KINGDOM,
    UNITED_STATES,
    YEMEN,
    Country,
)
from labsim.games.labyrinth.rules.constants import (
    ADVERSARY,
    ALLY,
    FAIR,
    HARD,
    ISLAMIST,
    JIHADIST,
    MAX_FUNDING,
    MAX_VALUE,
    NEUTRAL,
    POOR,
    SOFT,
    UNMARKED,
    US,
    Side,
)
from labsim.games.labyrinth.rules.event import Event

TRACKS: Final[Effect] = Tracks()


def _cells_in(country: Country) -> Effect:
    return InEach(PLACING, bit(country))


@final
class PeaceProcess(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return TRACKS.worth(a, event, side) if peace_process_possible(a.state) else 0.0


@final
class WithoutIslamistRule(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return 0.0 if a.state.islamist else TRACKS.worth(a, event, side)


@final
class FreeOperation(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.w.keep[event.operation] if side == US else -a.w.keep[event.operation]


@final
class PrestigeRoll(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.prestige_roll()


@final
class UsPostureRoll(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.posture_roll(UNITED_STATES)


@final
class UsGoesHard(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.posture(UNITED_STATES, HARD)


@final
class UsGoesSoft(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.posture(UNITED_STATES, SOFT)


@final
class UsCardLost(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return -a.w.us_card if a.state.us_hand.size > 1 else 0.0


@final
class CardTaken(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return a.w.us_card + a.w.jihadist_card if a.state.jihadist_hand.size else 0.0


@final
class CellSpent(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return DECISIVE if down_to_one_cell(a.state) else 0.0


@final
class BenazirBhutto(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        return improved(a, PAKISTAN) if has(a.state.poor, PAKISTAN) else 0.0


@final
class Invasion(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        country: i64 = IRAQ if isinstance(event, IraqiWmd) else LIBYA
        troops = a.state.rules.regime_change_troops
        if a.strategy.never_invades or a.state.troops_on_track < troops:
            return 0.0
        if country == a.strategy.invade:
            return -NEVER
        return higher(0.0, invaded(a, country, TRACK, troops) + a.w.regime_change)


@final
class Wahhabism(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        governance = a.state.governance(SAUDI_ARABIA)
        return a.funding(i64(MAX_FUNDING) if governance == ISLAMIST else governance)


@final
class HizbUtTahrir(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        if a.state.low_intensity():
            return a.funding(-event.funding)
        return a.funding(event.funding) if a.state.overstretch() else 0.0


@final
class FormerSovietUnion(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        fair = CHANCE_OF_FAIR * becoming(a, CENTRAL_ASIA, FAIR, NEUTRAL)
        return fair + (1.0 - CHANCE_OF_FAIR) * becoming(a, CENTRAL_ASIA, POOR, NEUTRAL)


@final
class Leader(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        if side == US:
            return a.funding(event.funding) + a.prestige(event.us_prestige)
        return a.prestige(event.prestige_if_islamist if a.state.islamist else event.prestige)


@final
class Darfur(Effect):
    def worth(self, a: Appraisal, event: Event, side: Side) -> float:
        if a.state.prestige >= event.min_prestige:
            return shifted(a, SUDAN, -1) + aid_added(a, SUDAN, event.aid)
        return shifted(a, SUDAN, 1) + besieged(a, SUDAN, True)


@final
class OilPriceSpike(Effect):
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


def _us(effect: Effect) -> Effect:
    return Only(US, effect)


def _jihadist(effect: Effect) -> Effect:
    return Only(JIHADIST, effect)


ANY_POSTURE: Final[Effect] = InOne(AGREEING, POSTURE_BOXES, DISAGREEING)
AN_ALLY_LOST: Final[Effect] = InOne(ESTRANGING, MUSLIM, ALLIED)
A_DISRUPT: Final[Effect] = InOne(DISRUPTING, EVERYWHERE, DISRUPTABLE)
HAMBALI_RANGE: Final = (1 << INDONESIA_MALAYSIA) | (1 << PAKISTAN) | (1 << PHILIPPINES)

FORECASTS: Final[dict[str, list[Effect]]] = {
    "backlash": [InOne(BACKLASHING, MUSLIM, WITH_PLOTS)],
    "moro-talks": [TRACKS],
    "sanctions": [TRACKS],
    "special-forces": [InOne(REMOVING, EVERYWHERE, NEAR_TROOPS)],
    "abbas": [PeaceProcess()],
    "al-azhar": [TRACKS],
    "anbar-awakening": [TRACKS, InOne(AIDING, IRAQ_AND_SYRIA, WITH_TROOPS)],
    "covert-action": [InOne(BEFRIENDING, MUSLIM, HOSTILE, 0.5)],
    "ethiopia-strikes": [InOne(IMPROVING, HORN_OF_AFRICA, FALLEN)],
    "euro-islam": [WithoutIslamistRule(), InEach(AGREEING, bit(BENELUX))],
    "fsb": [InOne(REMOVING, FORMER_SOVIET, WITH_CELLS)],
    "intel-community": [FreeOperation()],
    "kemalist-republic": [Becomes(TURKEY, FAIR, ALLY)],
    "king-abdullah": [TRACKS, Becomes(JORDAN, FAIR, ALLY)],
    "lets-roll": [TRACKS, InOne(BLOCKING, EVERYWHERE, WITH_FRIENDLY_PLOTS), ANY_POSTURE],
    "mossad-and-shin-bet": [InEach(CLEARING, AROUND_ISRAEL, WITH_CELLS)],
    "predator": [InOne(REMOVING, MUSLIM, WITH_CELLS)],
    "quartet": [TRACKS],
    "saddam-captured": [TRACKS, InEach(AIDING, bit(IRAQ))],
    "sharia": [InOne(RELIEVING, MUSLIM, UNDER_SIEGE)],
    "tony-blair": [InEach(AGREEING, bit(UNITED_KINGDOM)), InOne(COURTING, SCHENGEN, ANY, 2.0)],
    "un-nation-building": [InOne(PERSUADING, MUSLIM, OCCUPIED)],
    "wiretapping": [
        TRACKS,
        InEach(CLEARING, WIRETAPPED, WITH_CELLS),
        InEach(BLOCKING, WIRETAPPED, WITH_PLOTS),
    ],
    "back-channel": [InOne(BEFRIENDING, MUSLIM, HOSTILE), UsCardLost()],
    "benazir-bhutto": [BenazirBhutto()],
    "enhanced-measures": [A_DISRUPT, CardTaken()],
    "hijab": [TRACKS, InEach(IMPROVING, bit(TURKEY)), InEach(AGREEING, bit(FRANCE))],
    "indo-pakistani-talks": [Becomes(PAKISTAN, UNMARKED, ALLY), InEach(AGREEING, bit(INDIA))],
    "iraqi-wmd": [Invasion()],
    "libyan-deal": [TRACKS, Becomes(LIBYA, UNMARKED, ALLY), InOne(AGREEING, SCHENGEN, ANY, 1.7)],
    "libyan-wmd": [Invasion()],
    "mass-turnout": [InOne(IMPROVING, MUSLIM, OCCUPIED)],
    "nato": [InOne(AIDING, MUSLIM, OCCUPIED)],
    "renditions": [TRACKS, A_DISRUPT],
    "safer-now": [TRACKS, UsPostureRoll(), ANY_POSTURE],
    "sistani": [InOne(IMPROVING, SHIA_MIX, INSURGENT)],
    "al-ittihad-al-islami": [_cells_in(SOMALIA)],
    "ansar-al-islam": [_cells_in(IRAQ)],
    "fres": [_cells_in(IRAQ)],
    "ieds": [TRACKS],
    "moqtada-al-sadr": [_cells_in(IRAQ)],
    "uyghur-jihad": [_cells_in(CHINA)],
    "vieira-de-mello-slain": [TRACKS],
    "abu-sayyaf": [_cells_in(PHILIPPINES)],
    "al-anbar": [_cells_in(IRAQ)],
    "amerithrax": [UsCardLost()],
    "detainee-release": [TRACKS, InOne(PLACING, EVERYWHERE, JUST_DISRUPTED)],
    "ex-kgb": [InEach(OPPOSING, bit(CAUCASUS))],
    "gaza-war": [TRACKS],
    "hariri-killed": [InEach(WORSENING, bit(SYRIA)), Becomes(SYRIA, UNMARKED, ADVERSARY)],
    "heu": [InOne(ARMING, FORMER_SOVIET, WITH_CELLS)],
    "homegrown": [_cells_in(UNITED_KINGDOM)],
    "islamic-jihad-union": [_cells_in(CENTRAL_ASIA), _cells_in(AFGHANISTAN)],
    "jemaah-islamiya": [_cells_in(INDONESIA_MALAYSIA)],
    "kazakh-strain": [InEach(ARMING, bit(CENTRAL_ASIA))],
    "lashkar-e-tayyiba": [_cells_in(PAKISTAN), _cells_in(INDIA)],
    "loose-nuke": [InEach(ARMING, bit(RUSSIA))],
    "opium": [_cells_in(AFGHANISTAN)],
    "schroeder-and-chirac": [TRACKS, InEach(OPPOSING, bit(GERMANY) | bit(FRANCE))],
    "abu-ghurayb": [TRACKS, AN_ALLY_LOST],
    "al-jazeera": [InOne(ESTRANGING, BESIDE_SAUDI_ARABIA | bit(SAUDI_ARABIA), WITH_TROOPS)],
    "axis-of-evil": [UsGoesHard(), PrestigeRoll()],
    "fata": [_cells_in(PAKISTAN)],
    "foreign-fighters": [InOne(PLACING, MUSLIM, OCCUPIED), InOne(BESIEGING, MUSLIM, OCCUPIED)],
    "kashmir": [InEach(ESTRANGING, bit(PAKISTAN)), _cells_in(PAKISTAN)],
    "leak": [UsPostureRoll(), PrestigeRoll(), AN_ALLY_LOST],
    "lebanon-war": [TRACKS, _cells_in(IRAQ)],
    "martyrdom-operation": [CellSpent(), InOne(PLOTTING, EVERYWHERE, PLOT_SITES)],
    "quagmire": [TRACKS, UsGoesSoft()],
    "regional-al-qaeda": [InEach(PLACING, bit(EGYPT), ANY, 3.0)],
    "saddam": [TRACKS],
    "taliban": [TRACKS, _cells_in(AFGHANISTAN), _cells_in(PAKISTAN)],
    "itjihad-jihadist": [InOne(WORSENING, MUSLIM, JUST_IMPROVED)],
    "wahhabism": [Wahhabism()],
    "danish-cartoons": [InEach(AGREEING, bit(SCANDINAVIA)), InEach(PLOTTING, bit(GULF_STATES))],
    "fatwa": [FreeOperation()],
    "gaza-withdrawal": [_us(TRACKS), _jihadist(_cells_in(ISRAEL))],
    "hamas-elected": [TRACKS],
    "hizb-ut-tahrir": [HizbUtTahrir()],
    "kosovo": [TRACKS, InEach(OPPOSING, bit(SERBIA))],
    "former-soviet-union": [FormerSovietUnion()],
    "hizballah": [
        _us(InOne(REMOVING, HIZBALLAH_RANGE, WITH_CELLS)),
        _jihadist(Becomes(LEBANON, POOR, NEUTRAL)),
    ],
    "iran": [
        _us(InOne(REMOVING, SHIA_MIX | bit(IRAN), WITH_CELLS)),
        _jihadist(InOne(UNDERMINING, SHIA_MIX, NOT_YET_POOR)),
    ],
    "jaysh-al-mahdi": [
        _us(InOne(REMOVING, SHIA_MIX, WITH_BOTH)),
        _jihadist(InOne(WORSENING, SHIA_MIX, WITH_BOTH)),
    ],
    "kurdistan": [
        _us(InEach(AIDING, bit(IRAQ))),
        _jihadist(InOne(WORSENING, bit(TURKEY) | bit(IRAQ))),
    ],
    "musharraf": [InEach(REMOVING, bit(PAKISTAN)), Becomes(PAKISTAN, POOR, ALLY)],
    "tora-bora": [TRACKS, InOne(REMOVING, MUSLIM, INSURGENT), PrestigeRoll()],
    "zarqawi": [
        _us(TRACKS),
        _jihadist(InOne(PLACING, ZARQAWI_RANGE, WITH_TROOPS)),
        _jihadist(InOne(PLOTTING, ZARQAWI_RANGE, WITH_TROOPS)),
    ],
    "zawahiri": [Leader()],
    "bin-ladin": [Leader()],
    "darfur": [Darfur()],
    "gtmo": [PrestigeRoll()],
    "hambali": [
        _us(TRACKS),
        _us(InOne(REMOVING, HAMBALI_RANGE, WITH_CELLS)),
        _jihadist(InOne(PLOTTING, HAMBALI_RANGE, WITH_CELLS)),
    ],
    "ksm": [
        _us(TRACKS),
        _us(InEach(BLOCKING, EVERYWHERE, WITH_FRIENDLY_PLOTS)),
        _jihadist(InOne(PLOTTING, EVERYWHERE, PLOT_SITES)),
    ],
    "oil-price-spike": [OilPriceSpike()],
    "saleh": [
        _us(Becomes(YEMEN, UNMARKED, ALLY)),
        _us(InEach(AIDING, bit(YEMEN))),
        _jihadist(InEach(ESTRANGING, bit(YEMEN))),
        _jihadist(InEach(BESIEGING, bit(YEMEN))),
    ],
    "us-election": [UsPostureRoll()],
}


@final
class Forecast:
    """One card's event."""

    def __init__(self, event: Event, weights: Weights) -> None:
        self.event: Final = event
        self.effects: Final = vec[Effect](FORECASTS.get(event.card.like, []))
        self.lasting = weights.events.get(event.card.like, 0.0)

    def worth(self, a: Appraisal, side: Side) -> float:
        total = 0.0 if a.state.in_effect(self.event.marker) else self.lasting * a.future
        for effect in self.effects:
            total += effect.worth(a, self.event, side)
        return total
