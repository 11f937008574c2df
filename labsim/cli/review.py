"""The command `labsim review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import labsim
from labsim.cli import options
from labsim.cli.output import Output


def review(
    game: Annotated[
        Path, Argument(metavar="FILE | RUN", help="A game saved by `labsim play`, or a run folder.")
    ],
    game_id: Annotated[
        int | None, Argument(metavar="GAME_ID", help="In a run; games count from 0.")
    ] = None,
    matchup: Annotated[
        str | None, Option(metavar="M", help="Its id, or enough of it to tell: anaconda/potent.")
    ] = None,
    side: Annotated[
        str | None,
        Option(metavar="SIDE", help="Whose plays to judge.", show_default="yours, else us"),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write a page on which to watch the game.")
    ] = None,
    effort: Annotated[
        float, Option(metavar="X", help="So many times the trials; 4 halves the noise.")
    ] = 1.0,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Tell which plays of a game gave its chance away, and which were only luck."""
    from labsim.reporting.blocks import Block
    from labsim.reporting.terminal import print_blocks

    output = Output(json, csv)
    found = labsim.review(game, game_id, matchup, side=side, out=out, effort=effort)
    text = found._text
    if not output.for_people:
        output.rows(found.plays.to_dicts())
        output.notes(found.account.notice)
        return
    account, verdict = found.account, f"{found.account.verdict} {text.headline()}"
    blocks: list[Block] = [account.title, account.notice or "", text.table(), verdict]
    for section in text.sections(False):
        blocks += [section.title, *section.blocks]
    print_blocks(blocks)
