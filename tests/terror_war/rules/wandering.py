"""Games of chance moves, under any mix of rules, that reach the corners of the game."""

import random

from labsim.core.fast.bits import count, has
from labsim.core.fast.random_streams import run_key
from labsim.games.terror_war.data import DIFFICULTIES
from labsim.games.terror_war.data.components import CASES
from labsim.games.terror_war.players.random_player import RandomPlayer
from labsim.games.terror_war.rules import board
from labsim.games.terror_war.rules import questions as q
from labsim.games.terror_war.rules.match import Match
from labsim.games.terror_war.rules.player import Player
from labsim.games.terror_war.rules.set_up import printed_opening
from tests.terror_war.rules.support import FIRST_STRATEGIES, rules_and_events

OPTIONAL_RULES = (
    *("full_intel", "demobilization", "strong_diplomacy", "uncertain_bin_laden", "terror_nukes"),
)
RARE_TURNS = {
    "rulings.invasion_cap_restarts": False,
    "rulings.withdrawal_after_one_roll": True,
    "rolls.regime_change.min": 2,
}
EAGER = (q.JOIN, q.COIN, q.TRY_CHANGE, q.CANCEL_EVENT, q.PAY_ENERGY)


class Campaigner(Player):
    """Moves at random too, but mostly towards conquest, pacification and bin Laden."""

    def choose(self, game, question, options):
        everything = options.to_list()
        liked = [option for option in everything if self._likes(game, question, option)]
        among = liked if liked and game.stream.below(12) else everything
        return among[game.stream.below(len(among))]

    def _likes(self, game, question, option):
        if question is q.MOVE:
            return self._likes_move(game, option - q.PLACE)
        if question is q.DECLARE:
            return option - q.PLACE in (board.AFGHANISTAN, board.IRAQ)
        if question is q.STATION_MARKER:
            return has(board.HIDEOUTS | game.state.hostile, option - q.PLACE)
        if question is q.INTELLIGENCE:
            return option in (q.FIND_BIN_LADEN, q.ASSASSINATE, q.START_INSURGENCY)
        if question is q.PURCHASE:
            return option in (q.RESERVES, q.BRITISH, q.UAV) or (
                option == q.DONE and game.state.ep < 3
            )
        if question is q.DEMOBILIZE:
            return option == q.DONE
        if question is q.ADVANCE:
            return (option == q.NO) == bool(game.state.troops_at(game.place))
        return option == q.YES if question in EAGER else option != q.DONE

    def _likes_move(self, game, place):
        """An empty objective of the first front, or else that front."""
        state = game.state
        fronts = state.hostile & state.invaded or state.hostile
        fronts = fronts if state.year < 2005 or state.invaded & fronts else 0
        fronts = fronts & -fronts or state.restive & ~state.pacified
        if not has(fronts, board.region_of(place)):
            return False
        others = ~(1 << game.unit)
        country = board.region_of(place)
        bare = state.free_objectives(country) & ~state.occupied_objectives(country, others)
        return has(bare, place) if count(bare) else place == country


def mixed_rules(number):
    """The first few are the plain rules."""
    if number < 2 * len(FIRST_STRATEGIES):
        return {}
    draw = random.Random(number)
    return {
        "difficulty": draw.choice(DIFFICULTIES),
        "sensitivity": draw.choice(sorted(CASES)),
        "options.ep_cap_delta": draw.choice((0, 0, -3)),
        "options.street_cap_delta": draw.choice((0, 0, -4)),
        **({"options.diplomacy": "roll"} if draw.random() < 0.2 else {}),
        **{f"options.{rule}": True for rule in OPTIONAL_RULES if draw.random() < 0.3},
        **{key: value for key, value in RARE_TURNS.items() if draw.random() < 0.25},
    }


def wander(number, game_ids):
    """The numbered mix of scenario, rules and player, set up for one game after another."""
    rules, events = rules_and_events(mixed_rules(number))
    turn, scenario = divmod(number, len(FIRST_STRATEGIES))
    opening = printed_opening(rules, q.WORDS.index(FIRST_STRATEGIES[scenario]))
    match = Match(rules, events, RandomPlayer() if turn % 3 == 1 else Campaigner())
    for game_id in game_ids:
        opening.begin(match, run_key(number), game_id)
        yield match
