"""Games made ready for a review, without a run."""

from labsim.analysis.play_review import review_plays
from labsim.runs.arguments import request
from labsim.runs.plan.planner import only_matchup

MARKS = ("mistake", "blunder")


def reenacted(scenario, game_id=0, side="us", seed=0, **settings):
    matchup = only_matchup(request(scenario, **settings))
    return matchup.game.reviewing.reenact(
        matchup.scenario,
        [player.policy for player in matchup.players],
        seed=seed,
        game_id=game_id,
        answers=None,
        side=matchup.game.sides.index(side),
    )


def judged(game, last_play, effort=0.2):
    """Its first plays. At this effort they get the trials of a play in a game of usual length."""
    for span in game.spans:
        span.move *= span.play <= last_play
        span.broken = True
    return review_plays(game, effort)[1]
