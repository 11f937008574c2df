"""`labsim.review`: which plays of a game gave its chance away, and which were only luck."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import polars as pl

from labsim.analysis.play_review import Judged, review_plays
from labsim.api.position import with_displayed_positions
from labsim.api.run import Run
from labsim.api.studies import as_run, check_page_file
from labsim.core.account import Account
from labsim.core.game import Game, Reviewing
from labsim.core.reenactment import Reenactment
from labsim.errors import BadInput
from labsim.input.paths import trying_to
from labsim.reporting.html import render
from labsim.reporting.review_text import ReviewText, turning_points
from labsim.reporting.writing import write_review
from labsim.runs.arguments import PathLike
from labsim.runs.hosted_game import open_game
from labsim.runs.optional_parts import RECONSTRUCTION, check_deciding, needed, side_named
from labsim.runs.progress import mention_slow_engine, notify
from labsim.runs.saved_game import is_saved_game
from labsim.runs.store.replay import stored_game
from labsim.wording import count, series

LEAST_EFFORT, MOST_EFFORT = 0.01, 100
COLUMNS = {
    **dict.fromkeys(("play", "turn"), pl.Int64()),
    **dict.fromkeys(("side", "move", "best"), pl.String()),
    **dict.fromkeys(("chance", "loss", "loss_low", "loss_high", "luck"), pl.Float64()),
    "verdict": pl.String(),
}


@dataclass(frozen=True, repr=False, eq=False)
class Review:
    """The result of `labsim.review`. Print it for its findings.

    Losses and luck are in points of the chance to win, and `chance` is a share.

    Attributes:
        plays: A row for each `play` of the side: its `move`, the `best` that was found, the
            `chance` before it, its `loss` with a 95% interval, the `luck` after it and a `verdict`.
        turning_points: The three rows with the most luck and marked loss.
        players: The mean `loss` of the `player`, then of built-in ones in the same positions.
        luck: That of the whole game, with the set-up and the first deal.
        side: Whose plays these are.
        account: The game itself.

    Example:
        >>> found = labsim.review(run, 17, effort=0.02)
        >>> found.players["player"].to_list(), len(found.turning_points)
        (['expert', 'heuristic', 'expert'], 3)
    """

    plays: pl.DataFrame
    turning_points: pl.DataFrame
    players: pl.DataFrame
    luck: float
    side: str
    account: Account
    _text: ReviewText

    def __repr__(self) -> str:
        text = self._text
        turning = (
            f"{row['play']}. {row['move']}: {text.remark(row)}" for row in turning_points(text.rows)
        )
        losses = series(f"{row['player']} {row['loss']:.2f}" for row in text.players)
        lines = [self.account.verdict, text.headline(), *turning, f"Mean losses: {losses}."]
        return "\n".join([*lines, *filter(None, [self.account.notice])])

    def _repr_html_(self) -> str:
        return render("notebook_review.html", text=self._text, folder=None)


class Played(NamedTuple):
    """A game to review, from either source."""

    game: Game
    account: Account
    side: str
    player: str
    reenact: Callable[[], Reenactment]
    asides: Sequence[str] = ()


def review(
    game: Run | PathLike,
    game_id: int | None = None,
    matchup: str | int | None = None,
    *,
    side: str | None = None,
    out: PathLike | None = None,
    effort: float = 1.0,
    progress: bool = True,
) -> Review:
    """Judge each play of one side in a game, by what it could know, and measure its luck apart.

    Args:
        game: The file of a game that `labsim play` has saved, or a run. No user's code is run.
        game_id: In a run, which game, from 0.
        matchup: In a run, which matchup, as in `Run`; by default the first.
        side: Whose plays to judge. The default is a person's or your own policy's, else the US's.
        out: An HTML file to write, in which the game can be watched with the review's marks.
        effort: A multiple of the usual trials, from 0.01 to 100. 4 halves the noise.
        progress: `False` hides the progress bar.

    Returns:
        A row for each play, the turning points, and the mean loss beside built-in players'.

    Example:
        >>> found = labsim.review(run, 17, effort=0.02, out="game-17.html")
        >>> found.plays.select("play", "side").row(0)
        (3, 'us')
    """
    if type(effort) not in (int, float) or not LEAST_EFFORT <= effort <= MOST_EFFORT:
        raise BadInput(
            f"effort: expected a number from {LEAST_EFFORT} to {MOST_EFFORT}, got {effort!r}"
        )
    page = None if out is None else _page_file(out)
    if not isinstance(game, Run | str | os.PathLike):
        raise BadInput(f"review takes a saved game's file or a run, not a {type(game).__name__}")
    if not is_saved_game(game):
        played = _in_run(game, game_id, matchup, side)
    elif game_id is None and matchup is None:
        played = _saved(game, side)
    else:
        raise BadInput(
            f"{os.fspath(game)} is one saved game; a game's id and matchup are for a run"
        )

    reenactment, word = played.reenact(), played.game.words.play
    if not any(span.move for span in reenactment.spans):
        raise BadInput(f"there is nothing to review: {played.side} has made no {word} in this game")
    mention_slow_engine()
    opening_luck, judged = review_plays(reenactment, effort, progress)
    text = _in_words(played, judged, opening_luck)
    if page:
        with trying_to("write the review to", page):
            write_review(text, page)
        if progress:
            notify(f"Page: {page}")
    marked = [pl.lit(True).alias(RECONSTRUCTION)] if played.account.notice else []
    return Review(
        plays=pl.DataFrame(text.rows, COLUMNS).with_columns(marked),
        turning_points=pl.DataFrame(turning_points(text.rows), COLUMNS).with_columns(marked),
        players=pl.DataFrame(text.players).with_columns(marked),
        luck=text.luck,
        side=played.side,
        account=played.account,
        _text=text,
    )


def _page_file(out: PathLike) -> Path:
    page = Path(os.path.expanduser(out))
    if page.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"out: expected a file whose name ends in .html, got {page}")
    with trying_to("write the review to", page):
        check_page_file(page)
    return page


def _reviewing(game: Game) -> Reviewing:
    return needed(game.reviewing, game, "labsim review")


def _side(game: Game, asked: str | None, own: Sequence[str], players: object) -> str:
    """`own` are the sides that a person or a user's policy played."""
    choosing = game.deciding_sides[:1] if players == 1 else game.deciding_sides
    side = (
        side_named(game, asked) if asked else next((s for s in own if s in choosing), choosing[0])
    )
    check_deciding(game, side, f"side={side}")
    if side not in choosing:
        raise BadInput(f"side={side}: in a solitaire game it follows the rulebook's flowchart")
    return side


def _in_run(
    source: Run | PathLike, game_id: int | None, matchup: str | int | None, asked: str | None
) -> Played:
    if not isinstance(source, Run) and not os.path.exists(os.path.expanduser(source)):
        raise BadInput(f"{os.fspath(source)}: there is no such saved game or run")
    run = as_run(source)._holding(matchup)
    game, reviewing = run.game, _reviewing(run.game)
    if game_id is None:
        raise BadInput(f"{run.path} is a run; say which of its games to review, counting from 0")
    stored = stored_game(run, game_id, matchup)
    own = [side for side, policy in zip(game.sides, stored.policies, strict=True) if not policy]
    side = _side(game, asked, own, stored.scenario.get("players"))
    reenact = partial(
        reviewing.reenact,
        stored.scenario,
        stored.policies,
        seed=run.seed,
        game_id=game_id,
        answers=stored.answers,
        side=game.sides.index(side),
    )
    return Played(game, with_displayed_positions(stored.account), side, stored.names[side], reenact)


def _saved(path: PathLike, asked: str | None) -> Played:
    hosted = open_game(path)
    saved, game = hosted.saved, hosted.game
    reviewing = _reviewing(game)
    side = _side(game, asked, saved.people, saved.scenario.get("players"))
    account = whole = hosted.account()
    reenact = partial(
        reviewing.reenact,
        saved.scenario,
        [None] * len(game.sides),
        seed=saved.seed,
        game_id=saved.game_id,
        answers=hosted.answers(),
        side=game.sides.index(side),
    )
    asides = []
    if saved.table:
        reenact = partial(reviewing.reenact_account, whole)
        asides.append("Beside a printed game, choices after a play's first die are not judged.")
    if helps := [f"{name} {count(n, 'time')}" for name, n in saved.helps.items() if n]:
        asides.append(f"The game was played with {series(helps)}.")
    if len(saved.people) > 1 and not asked:
        asides.append(f"For the other player, give side={saved.people[1]}.")
    if not hosted.outcome:  # It may go on, so its secrets are kept.
        account = open_game(path, [side]).account()
    account = with_displayed_positions(account)
    return Played(game, account, side, saved.players[side]["name"], reenact, asides)


def _in_words(played: Played, judged: Sequence[Judged], opening_luck: float | None) -> ReviewText:
    rows = [_row(play, played.side) for play in judged]
    losses = [(played.player, fmean(play.loss.size for play in judged))]
    losses += ((name, fmean(play.others[name] for play in judged)) for name in judged[0].others)
    return ReviewText(
        played.game,
        played.account,
        played.side,
        _reviewing(played.game).judge,
        rows,
        [{"player": name, "loss": round(100 * loss, 3)} for name, loss in losses],
        _points(opening_luck),
        played.asides,
    )


def _row(play: Judged, side: str) -> dict[str, Any]:
    loss, margin = play.loss.size, play.loss.margin(0.025)
    return {
        "play": play.play,
        "turn": play.turn,
        "side": side,
        "move": play.move,
        "best": play.best,
        "chance": round(play.chance, 4),
        "loss": _points(max(loss, 0)),
        "loss_low": _points(loss - margin),
        "loss_high": _points(loss + margin),
        "luck": _points(play.luck),
        "verdict": play.verdict,
    }


def _points(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 2) + 0.0
