"""The stances that `search` chooses among. Each overrides some of the heuristic's weights."""

from __future__ import annotations

from typing import Final, final

from labsim.games.terror_war.rules.board import IDS, IRAN, IRAQ, PAKISTAN, SYRIA

NEVER: Final = 9999.0


@final
class Stance:
    def __init__(self, name: str, lasts: bool, weights: dict[str, float]) -> None:
        self.name = name
        self.lasts = lasts
        """For the rest of the game, rather than this turn."""
        self.weights = weights


def _for_a_turn(name: str, **weights: float) -> Stance:
    return Stance(name, False, weights)


def _for_good(name: str, **weights: float) -> Stance:
    return Stance(name, True, weights)


def _wars() -> list[Stance]:
    stances = []
    for country in (IRAQ, PAKISTAN, IRAN, SYRIA):
        key, name = f"conquer_{IDS[country]}", IDS[country].title()
        stances.append(Stance(f"conquer {name}", True, {key: 12.0, "reopen_war": 1.0}))
        stances.append(Stance(f"spare {name}", True, {key: -12.0}))
    return stances


STANCES: Final = (
    _for_a_turn("invade now", readiness=0.0, haste=NEVER),
    _for_a_turn("invade nobody yet", readiness=NEVER, haste=0.0),
    _for_a_turn("save EP", ep=6.0),
    _for_a_turn("spend EP", ep=0.0, ep_for_safety=0.0),
    _for_a_turn("raise troops", troop_spare=6.0, troop_needed=8.0, troop_owed=12.0),
    _for_a_turn("call allies", ally_needed=30.0, ally_owed=30.0),
    _for_a_turn("calm the Street", propaganda_high=30.0, propaganda_mid=30.0, propaganda_low=30.0),
    _for_a_turn("talk", negotiate=30.0, negotiate_again=30.0, court_hostile_iran=25.0),
    _for_a_turn("hunt bin Laden", kill_bin_laden=500.0),
    _for_a_turn("hunt al Qaeda", kill_al_qaeda=200.0, bribe_pakistan=10.0),
    _for_a_turn("pacify", kill_to_pacify=40.0, uav_coin=8.0, coin=30.0),
    _for_good("back freedom fighters", fighters_from=0.0, fighters_from_iran=0.0),
    _for_good("seek outright victory", fighters_from=NEVER, fighters_from_iran=NEVER),
    *_wars(),
)
