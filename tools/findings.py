"""Write reports/README.md and its charts. Every figure, and every verdict on one, is computed."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import findings_guide
import findings_labyrinth
import findings_terror_war
from findings_page import Page

import labsim
from labsim.input.names import slug

PARTS = {
    "labyrinth": findings_labyrinth,
    "guide": findings_guide,
    "terror-war": findings_terror_war,
}


def write(folder: Path, pages: Mapping[str, Page]) -> None:
    """A game without a new page keeps the part that it has."""
    file = folder / "README.md"
    old = file.read_text(encoding="utf-8") if file.exists() else ""
    parts = {text.partition("\n")[0]: text.strip() for text in re.split(r"(?m)^(?=# )", old)}
    folder.mkdir(parents=True, exist_ok=True)
    for game, page in pages.items():
        page.save_charts(folder)
        parts[PARTS[game].HEADING] = "\n\n".join([PARTS[game].HEADING, *page.blocks])
    headings = [part.HEADING for part in PARTS.values() if part.HEADING in parts]
    contents = " · ".join(f"[{each.removeprefix('# ')}](#{slug(each)})" for each in headings)
    file.write_text("\n\n".join([contents, *map(parts.get, headings)]) + "\n", encoding="utf-8")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=PARTS, help="write only this part")
    parser.add_argument("--games", type=int, help="a matchup; the experiments scale too")
    parser.add_argument("--out", type=Path, default=Path("reports"), help="the page's folder")
    parser.add_argument("--jobs", type=int, help="processes (default: all cores)")
    parser.add_argument(
        "--rollouts",
        type=int,
        default=findings_labyrinth.ROLLOUTS,
        help="the budget of Labyrinth's search; for a quick trial, add --rollouts 2 --games 5",
    )
    parser.add_argument("--us", help="the guides' player, of both sides (default: expert)")
    asked = parser.parse_args(arguments)
    pages = {}
    for game in [asked.game] if asked.game else PARTS:
        part = PARTS[game]
        games = part.GAMES if asked.games is None else asked.games
        own = {"labyrinth": {"rollouts": asked.rollouts}, "guide": {"player": asked.us}}.get(
            game, {}
        )
        try:
            pages[game] = part.compose(part.gather(asked.out, games, asked.jobs, **own))
        except labsim.BadInput as error:
            print(error, file=sys.stderr)
            return 2
    write(asked.out, pages)
    print(asked.out / "README.md")
    return 0


if __name__ == "__main__":
    sys.exit(main())
