"""What the rules count as a game goes on. Each is an index into `Match.tallies`."""

from typing import Final

from mypy_extensions import i64

TALLIES: Final[dict[str, str]] = {}
"""Each tally's column and meaning, in order."""


def _tally(column: str, meaning: str) -> i64:
    TALLIES[column] = meaning
    return len(TALLIES) - 1


def _attempts(column: str, meaning: str) -> i64:
    """Two tallies: `Match.attempt` counts the successes in the one after the attempts."""
    _tally(column, meaning)
    return _tally(f"{column}_won", "of those, the successes") - 1


CHOSEN_CHANGES: Final = _tally("strategy_changes", "changes of strategy by choice")
FORCED_CHANGES: Final = _tally("forced_changes", "changes of strategy forced by events")

EP_EARNED: Final = _tally("ep_earned", "EP received, before losses and the cap")
EP_WASTED: Final = _tally("ep_wasted", "EP lost at the cap")
EP_LOST_TO_OIL: Final = _tally("ep_lost_oil", "EP lost to oil")
EP_LOST_TO_TERROR: Final = _tally("ep_lost_terror", "EP lost to terror strikes")
EP_LOST_TO_GULF_WAR: Final = _tally("ep_lost_gulf_war", "EP lost to the Gulf War")
EP_ON_UNITS: Final = _tally("ep_units", "EP spent on units and markers")
EP_ON_UPGRADES: Final = _tally("ep_upgrades", "EP spent on upgrades")
EP_ON_ENERGY: Final = _tally("ep_energy", "EP spent on energy independence")
EP_ON_COIN: Final = _tally("ep_counterinsurgency", "EP spent on counterinsurgency")
EP_ON_BRIBES: Final = _tally("ep_bribes", "EP spent on bribes")
EP_ON_REGIME_CHANGE: Final = _tally("ep_regime_change", "EP spent on regime change")
EP_ON_INSURGENCY: Final = _tally("ep_insurgency", "EP spent on friendly insurgencies")
EP_ON_RECOVERY: Final = _tally("ep_recovery", "EP spent on mending a Broken Force")

DO_RECEIVED: Final = _tally("do_received", "DO received")
DO_UNUSED: Final = _tally("do_unused", "DO left at the end of a turn")
DO_ON_DECLARING: Final = _tally("do_declarations", "DO spent on declaring countries Hostile")
DO_ON_PROPAGANDA: Final = _tally("do_propaganda", "DO spent on propaganda")
DO_ON_NEGOTIATION: Final = _tally("do_negotiations", "DO spent on negotiations")
DO_ON_BRIBES: Final = _tally("do_bribes", "DO spent on bribes")
DO_ON_REGIME_CHANGE: Final = _tally("do_regime_change", "DO spent on regime change")
DO_ON_ALLIES: Final = _tally("do_allies", "DO spent on calling allies")
DO_ON_BASING: Final = _tally("do_basing", "DO spent on basing rights")
DO_ON_ALLIANCE: Final = _tally("do_iranian_alliance", "DO spent on allying Iran")
DO_ON_TURKEY: Final = _tally("do_turkey", "DO spent on bringing Turkey in")
DO_ON_EVENTS: Final = _tally("do_events", "DO spent on random events")

REVEALS: Final = _attempts("reveals", "attempts to reveal an insurgent")
SEARCHES: Final = _attempts("searches", "searches for bin Laden")
ASSASSINATIONS: Final = _attempts("assassinations", "attempts to assassinate bin Laden")
DRAINS: Final = _attempts("drains", "attempts to drain al Qaeda's EP")
TALKS_AIDED: Final = _attempts("talks_aided", "attempts to aid negotiations")
COIN_AIDED: Final = _attempts("coin_aided", "attempts to aid counterinsurgency")
INSURGENCIES_BACKED: Final = _attempts("insurgencies_backed", "attempts at a friendly insurgency")
SABOTAGES: Final = _attempts("sabotages", "attempts to sabotage Iran's nuclear facility")
INTERCEPTIONS: Final = _attempts("interceptions", "markers' attempts to stop a strike or event")

STREET_BY_INVASION: Final = _tally("street_invasions", "the Street's change from invasions")
STREET_BY_PACIFICATION: Final = _tally("street_pacifications", "its change from pacification")
STREET_BY_PROPAGANDA: Final = _tally("street_propaganda", "its change from propaganda")
STREET_BY_TERROR: Final = _tally("street_terror", "its change from terror strikes")
STREET_BY_EVENTS: Final = _tally("street_events", "its change from all else")

AL_QAEDA_RECRUITS: Final = _tally("al_qaeda_recruits", "al Qaeda units recruited")
TALIBAN_RECRUITS: Final = _tally("taliban_recruits", "Taliban units recruited")
KILLED_IN_BATTLE: Final = _tally("killed_in_battle", "insurgents killed in battle")
KILLED_BY_COIN: Final = _tally("killed_by_coin", "insurgents killed by counterinsurgency")
KILLED_BY_AIR: Final = _tally("killed_by_air", "insurgents killed by air, fleet and CIA strikes")
KILLED_BY_UAV: Final = _tally("killed_by_uav", "insurgents killed by the UAV")
KILLED_BY_PAKISTAN: Final = _tally("killed_by_pakistan", "Taliban killed by a bribed Pakistan")

BATTLES_FOUGHT: Final = _tally("battles", "battles fought, by anyone")
BATTLE_COLUMNS: Final = _tally("battle_columns", "the sum of their columns, as the West sees them")
WESTERN_LOSSES: Final = _tally("western_losses", "Western units lost in battle")
ENEMY_LOSSES: Final = _tally("enemy_losses", "enemy units lost in battle")
US_STRIKES: Final = _attempts("strikes", "strikes by US air units, fleets, the UAV and the CIA")
LEADERSHIP_STRIKES: Final = _attempts("leadership_strikes", "UAV strikes at the leadership")
COIN_ROLLS: Final = _tally("coin_rolls", "counterinsurgency rolls")
COIN_MODIFIERS: Final = _tally("coin_modifiers", "the sum of their modifiers")
COIN_DESTROYS: Final = _tally("coin_destroys", "those that came up destroy")
COIN_PACIFIES: Final = _tally("coin_pacifies", "those that came up pacify")

TERROR_STRIKES: Final = _tally("terror_strikes", "terror strikes attempted")
TERROR_SUCCESSES: Final = _tally("terror_successes", "those that succeeded")
TERROR_BACKFIRES: Final = _tally("terror_backfires", "those that backfired")

EVENTS_ROLLED: Final = _tally("events_rolled", "random events rolled")
EVENTS_VOID: Final = _tally("events_void", "those that could not occur")
EVENTS_CANCELLED: Final = _tally("events_cancelled", "those that the US headed off")
PERILS: Final = _tally("perils", "rolls of a die that could have lost the game at once")
FATAL_FACES: Final = _tally("fatal_faces", "the faces of those dice that would have, of 6 each")
