"""Measure whether a policy plays a Labyrinth event more often when the event is made better.

Each setting of each printed card is played at a plainly poor and a plainly good value, on the
same seeds of the four scenarios, with further copies of the card in the deck. A game stops when
the side first plays the card while its event is playable, so that the two values are judged in
like positions. The US plays solitaire, and the Jihadists play against `heuristic`.

    python tools/card_response.py heuristic
"""

import argparse
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from labsim.games import GAMES
from labsim.games.labyrinth.data import CARDS
from labsim.games.labyrinth.logs.recorder import Recorder
from labsim.games.labyrinth.rules.constants import EVENT, JIHADIST, SIDES, US
from labsim.games.labyrinth.rules.markers import SADDAM_CAPTURED
from labsim.games.labyrinth.rules.match import Match
from labsim.games.labyrinth.rules.player import Watcher
from labsim.games.labyrinth.rules.questions import USE, Question
from labsim.games.labyrinth.rules.state import State
from labsim.games.labyrinth.seating import Seating
from labsim.games.scenarios import load_scenario

LABYRINTH = GAMES["labyrinth"]
COPIES = 8
FEWEST_PLAYS = 10
SIGMAS = 2.0

# A setting's poor and good value: for the US on the tracks, and else for the side that plays it
TRACKS = {"prestige": (-4, 4), "us_prestige": (-4, 4), "funding": (5, -5), "min_prestige": (12, 1)}
AMOUNTS = {
    "cells": (0, 5),
    "aid": (0, 4),
    "draws": (0, 4),
    "discards": (0, 4),
    "plots": (0, 3),
    "countries": (0, 4),
    "dice": (0, 6),
    "roll": (7, 1),
    "operation": (1, 3),
}
MORE_IS_WORSE = {
    US: {"danish-cartoons.plots", "hamas-elected.discards"},
    JIHADIST: {"musharraf.cells", "tora-bora.cells", "darfur.aid"},
}
# Settings of the other side's half of an event, or with no bearing on the choice
IRRELEVANT = {
    US: {
        *("gaza-withdrawal.cells", "iran.dice", "zarqawi.cells", "hambali.plots", "ksm.plots"),
        *("zawahiri.prestige", "zawahiri.prestige_if_islamist"),
        *("bin-ladin.prestige", "bin-ladin.prestige_if_islamist", "us-election.prestige"),
    },
    JIHADIST: {
        *("gaza-withdrawal.funding", "hizballah.cells", "iran.cells", "jaysh-al-mahdi.cells"),
        *("kurdistan.aid", "zarqawi.prestige", "zawahiri.funding", "bin-ladin.funding"),
        *("bin-ladin.us_prestige", "hambali.cells", "hambali.draws", "ksm.draws", "saleh.aid"),
        *("quagmire.max_prestige", "us-election.prestige"),
    },
}

# Changes without which a setting would hardly ever count
NO_HAVEN = {"countries.afghanistan.governance": "poor", "events": []}
OPENINGS: dict[tuple[int, str], Mapping[str, object]] = {
    (US, "zawahiri.funding"): NO_HAVEN,
    (US, "bin-ladin.funding"): NO_HAVEN,
    (US, "bin-ladin.us_prestige"): NO_HAVEN,
    (JIHADIST, "fres.cells_if_captured"): {"events": ["saddam-captured"]},
}


@dataclass(frozen=True)
class Trial:
    side: int
    card: str
    setting: str

    def __str__(self) -> str:
        return f"{SIDES[self.side]:9}{self.card + '.' + self.setting:38}"

    def values(self) -> tuple[int, int]:
        """The poor value and the good one."""
        kind = self.setting.partition("_if_")[0]
        if self.card == "hizb-ut-tahrir":  # The troops give the change its sign.
            return 0, 6
        poor, good = (TRACKS | AMOUNTS)[kind]
        against = f"{self.card}.{self.setting}" in MORE_IS_WORSE[self.side]
        swapped = against or (kind in TRACKS and self.side == JIHADIST)
        return (good, poor) if swapped else (poor, good)

    def applies(self, state: State) -> bool:
        """Of two settings such as `funding` and `funding_if_islamist`, whether this one counts."""
        conditions = {"islamist": state.islamist != 0, "captured": state.in_effect(SADDAM_CAPTURED)}
        if "_if_" in self.setting:
            return conditions[self.setting.partition("_if_")[2]]
        settings = CARDS[self.card]["event"]
        return not any(met for c, met in conditions.items() if f"{self.setting}_if_{c}" in settings)


class Played(Exception):
    """Stops a game, and says whether the card was played for its event."""


class FirstPlay(Watcher):
    def __init__(self, trial: Trial) -> None:
        self.trial = trial

    def answered(
        self, game: Match, side: int, question: Question, answer: int, forced: bool
    ) -> None:
        if question is USE and side == self.trial.side and game.depth == 0:
            event = game.events[game.card]
            wanted = event.card.id == self.trial.card and self.trial.applies(game.state)
            if wanted and event.playable(game, side):
                raise Played(answer == EVENT)


def trials() -> Iterator[Trial]:
    for side in (US, JIHADIST):
        for card, printed in CARDS.items():
            if printed["side"] in (SIDES[side], "unassociated"):
                for setting in printed.get("event", {}):
                    if f"{card}.{setting}" not in IRRELEVANT[side]:
                        yield Trial(side, card, setting)


def choices(trial: Trial, value: int, policy: str, games: int, seed: int) -> list[bool]:
    """For each game in which the card was played while playable, whether for its event."""
    name, _, settings = policy.partition(":")
    options = dict(pair.split("=") for pair in settings.split(",") if pair)
    own = LABYRINTH.policy(SIDES[trial.side], name, options)
    if trial.side == US:
        policies = [own, LABYRINTH.policy("jihadist", "flowchart", {})]
    else:
        policies = [LABYRINTH.policy("us", "heuristic", {}), own]
    key = f"{trial.card}.{trial.setting}"
    changes = {
        f"cards.{key}": value,
        f"cards.{trial.card}.copies": COPIES,
        **OPENINGS.get((trial.side, key), {}),
    }
    scenarios = list(LABYRINTH.scenarios())
    found = []
    for index, scenario in enumerate(scenarios):
        seating = Seating(LABYRINTH.seat(load_scenario(scenario, changes)[1], policies), seed)
        game = seating.match(*(seating.player(side, policies[side]) for side in (US, JIHADIST)))
        recorder = Recorder(game, seating.opening, False, False)
        game.watch(FirstPlay(trial), False)
        for game_id in range(index, games, len(scenarios)):
            try:
                recorder.play(seating.key, game_id)
            except Played as played:
                found.append(played.args[0])
    return found


def verdict(poor: list[bool], good: list[bool]) -> str:
    if min(len(poor), len(good)) < FEWEST_PLAYS:
        return "too few plays"
    gain = sum(good) / len(good) - sum(poor) / len(poor)
    if gain <= 0:
        return "not more"
    pooled = sum(poor + good) / len(poor + good)
    error = math.sqrt(pooled * (1 - pooled) * (1 / len(poor) + 1 / len(good)))
    return "more" if gain > SIGMAS * error else "more, within luck"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("policy", help="a built-in policy, such as search:rollouts=50")
    parser.add_argument("--games", type=int, default=80, help="for each value of each setting")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--side", choices=SIDES[:2], help="only this side")
    parser.add_argument("--card", action="append", choices=CARDS, metavar="ID", help="only these")
    args = parser.parse_args()

    results: dict[str, list[str]] = {}
    print(f"{'side':9}{'setting':38}{'poor: event/plays':>20}{'good: event/plays':>20}")
    for trial in trials():
        if args.side in (None, SIDES[trial.side]) and trial.card in (args.card or CARDS):
            values = trial.values()
            poor, good = (choices(trial, v, args.policy, args.games, args.seed) for v in values)
            cells = "".join(
                f"{value:>10}: {f'{sum(found)}/{len(found)}':8}"
                for value, found in zip(values, (poor, good), strict=True)
            )
            results.setdefault(verdict(poor, good), []).append(f"{trial}{cells}")
            print(f"{trial}{cells}  {verdict(poor, good)}", flush=True)
    print(f"\nPlayed more when better: {len(results.pop('more', []))} settings")
    for kind, rows in sorted(results.items()):
        print(f"\n{kind.capitalize()}: {len(rows)}", *rows, sep="\n")


if __name__ == "__main__":
    main()
