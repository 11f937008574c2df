"""The key by which a scenario bars the US from purchases, actions and strategies."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, NamedTuple

from labsim.games.terror_war.data.names import STRATEGY_NAMES
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.state import State
from labsim.input.field_types import Choice, Key, ListOf, Table


class Barrable(NamedTuple):
    name: str
    column: str = ""
    """The column of `games` that counts it."""


_BOUGHT: Final = {
    "regular": "regulars",
    "marine": "Marines",
    "ranger": "Rangers",
    "reserves": "reserves",
    "air": "air units",
    "fleet": "fleets",
    "sof": "SOF",
    "cia": "CIA markers",
    "uav": "the UAV",
    "british": "British forces",
    "british-sof": "British SOF",
    "canadian": "Canadians",
    "australian": "Australian SOF",
}
WORDS: Final = {
    **{word: Barrable(f"buying {name}") for word, name in _BOUGHT.items()},
    "upgrade": Barrable("upgrading units", "ep_upgrades"),
    "reveal": Barrable("revealing insurgents", "reveals"),
    "find-bin-laden": Barrable("searching for bin Laden", "searches"),
    "assassinate": Barrable("assassinating bin Laden"),
    "drain": Barrable("draining al Qaeda's EP", "drains"),
    "aid-talks": Barrable("aiding negotiations", "talks_aided"),
    "aid-coin": Barrable("aiding counterinsurgency", "coin_aided"),
    "start-insurgency": Barrable("backing an insurgency", "insurgencies_backed"),
    "sabotage": Barrable("sabotage", "sabotages"),
    "propaganda": Barrable("propaganda", "do_propaganda"),
    "negotiate": Barrable("negotiation", "do_negotiations"),
    "bribe": Barrable("bribery", "do_bribes"),
    "regime-change": Barrable("regime change", "do_regime_change"),
    "call-ally": Barrable("calling allies", "do_allies"),
    "basing": Barrable("asking for bases", "do_basing"),
    "iranian-alliance": Barrable("allying with Iran", "do_iranian_alliance"),
    "turkey-joins": Barrable("bringing Turkey in", "do_turkey"),
    "strike": Barrable("striking with the UAV"),
    "leadership-strike": Barrable("striking at the leadership", "leadership_strikes"),
    "support-battle": Barrable("UAV support in battle"),
    "support-coin": Barrable("UAV support of counterinsurgency"),
    **{
        id_: Barrable(f"changing to {STRATEGY_NAMES[id_]}")
        for id_ in ("small-axis", "withdrawal", "freedom-fighters", "global-posture")
    },
}
"""Those that are an answer."""
OFFERS: Final = {
    q.TRY_CHANGE: Barrable("changing strategy by choice", "strategy_changes"),
    q.COIN: Barrable("counterinsurgency", "coin_rolls"),
    q.PAY_ENERGY: Barrable("paying for energy by choice"),
    q.HELP_RECOVERY: Barrable("mending a Broken Force", "ep_recovery"),
    q.CANCEL_EVENT: Barrable("heading off events"),
    q.HELP_ACCORD: Barrable("helping the peace accord"),
    q.NUCLEAR_STRIKE: Barrable("a nuclear strike"),
}
"""Those that are a yes to a question."""
BARS: Final = {**WORDS, **{question.kind: each for question, each in OFFERS.items()}}
BARRED: Final = Key(
    Table({"us": ListOf(Choice("use", BARS), repeats=False)}, "side"),
    {"us": []},
    "The purchases, actions and later strategies that the US may not choose.",
)


def bar(state: State, uses: Iterable[str]) -> None:
    barred = set(uses)
    state.barred_words = sum(1 << q.WORDS.index(word) for word in barred & WORDS.keys())
    state.barred_offers = sum(1 << each.index for each in OFFERS if each.kind in barred)
