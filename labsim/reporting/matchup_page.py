"""A matchup's page. Each section opens with what its charts show, in words."""

from __future__ import annotations

from collections.abc import Iterator

import polars as pl

from labsim.analysis.card_uses import EARLY_TURN
from labsim.analysis.chances import BEHIND, DECIDED
from labsim.analysis.summaries import FEWEST_WINS, MatchupSummary
from labsim.plots import board, by_turn, endings
from labsim.plots import card_uses as uses
from labsim.reporting import assumptions
from labsim.reporting.blocks import Block, Gallery, Grid, Listing, Note, Section
from labsim.reporting.findings import verdict
from labsim.reporting.game_pages import games_to_read
from labsim.reporting.html import PageFolder
from labsim.reporting.index_page import meanings, rate_cells
from labsim.reporting.publishing import INDEX
from labsim.reporting.reproduction import reproduction
from labsim.reporting.result import Contents
from labsim.wording import count, named, percent, series


def write_matchup(contents: Contents, matchup: MatchupSummary, folder: PageFolder) -> None:
    summary, name, index = matchup.overall, matchup.name, matchup.sample.index
    results = sorted(contents.results, key=lambda each: not each.leads)
    added: list[Section | None]
    added = [section for each in results for section in each.matchup_sections(matchup)]
    wanted = contents.result.games_to_read(name.matchup) if contents.result else {}
    sections = [
        *(added or [assumptions.unplayed_cases(summary, index)]),
        *(make(matchup) for make in SECTIONS),
        games_to_read(matchup, folder, len(contents.pages), wanted),
        start(matchup),
        assumptions.rests_on(summary, [index]),
        reproduction(contents, folder),
    ]
    rate, ladder = summary.rates[name.matchup], next(row for row in summary.ladders if name in row)
    cells = [rate_cells(contents, each, folder.root, each == name) for each in ladder]
    rows = [(p if summary.others else "", [each[p] for each in cells]) for p in cells[0]]
    others = Grid(f"At each {summary.words.difficulty}", [each.level for each in ladder], rows)
    folder.page(
        INDEX,
        "matchup.html",
        game=matchup.run.manifest["game"]["name"],
        name=name,
        side=summary.first,
        rate=rate,
        record=f"{rate.wins:,} of {count(rate.games, 'game')}",
        verdict=verdict(summary, name),
        player=named(name.player) if summary.others else "",
        others=others if len(ladder) > 1 or summary.others else None,
        warnings=assumptions.shortfall(matchup.run),
        sections=list(filter(None, sections)),
    )


def ends(matchup: MatchupSummary) -> Section:
    parts = []
    for winner, games in matchup.wins.items():
        result, own = matchup.overall.result(winner), matchup.endings.filter(winner=winner)
        usual = own.sort("games", descending=True, maintain_order=True).row(0, named=True)
        if games > 1:
            share = f"{percent(usual['games'] / games)} of {games:,}"
            parts.append(f"The commonest {result} is “{usual['ending']}” ({share}).")
        elif games:
            parts.append(f"The only {result} is “{usual['ending']}”.")
        elif winner in matchup.sides:
            parts.append(f"The {matchup.sides[winner]} wins no game.")
    mean = (matchup.lengths["turns"] * matchup.lengths["share"]).sum()
    parts.append(f"A game lasts {mean:.1f} {matchup.words.turn}s on average.")
    charts = Gallery(endings.endings(matchup), endings.lengths(matchup))
    blocks: list[Block] = [" ".join(parts), charts, meanings(matchup.overall, matchup.endings)]
    return Section("endings", "How and when games end", blocks)


def tracks(matchup: MatchupSummary) -> Section | None:
    if not matchup.run.tracks:
        return None
    turn = matchup.words.turn
    title = f"The tracks, {turn} by {turn}"
    if not matchup.has_turns:
        why = (
            "This run kept only how each game ended (--log games). With --log turns this page also "
            "shows the tracks, the chance of winning, the map and early play."
        )
        return Section("tracks", title, [why])
    reached = matchup.tracks.filter(pl.col("track") == matchup.run.tracks[0].column)
    going = reached.group_by("turn").agg(pl.col("still_going").sum()).sort("turn").rows()[1:]
    going = going[:: -(-len(going) // 8) or 1]
    left = series((f"{games:,} after {turn} {n}" for n, games in going if games), 9)
    method = (
        "Games are split by how they came out. Each point counts only the games that reach that "
        f"{turn}, and a game's last point is the position in which it ended, so a line can bend "
        "just because some games have dropped out of it. It stops when few are left."
    )
    charts = Gallery(*(by_turn.track(matchup, track) for track in matchup.run.tracks))
    note = Note([method, f"Games still going: {left or f'none after {turn} 1'}."])
    return Section("tracks", title, [*_widest_gap(matchup), charts, note])


def _widest_gap(matchup: MatchupSummary) -> Iterator[str]:
    """The track on which wins and losses are furthest apart early on, for its length."""
    early = matchup.tracks.filter(pl.col("turn") == EARLY_TURN, pl.col("games") >= FEWEST_WINS)
    means = {(track, won): mean for track, won, mean in early["track", "winner", "mean"].rows()}
    pairs = {
        track: [means[track.column, side] for side in matchup.sides]
        for track in matchup.run.tracks
        if all((track.column, side) in means for side in matchup.sides)
    }
    if pairs:
        track = max(pairs, key=lambda t: abs(pairs[t][0] - pairs[t][1]) / (t.high - t.low))
        first, second = map(matchup.wins_of, matchup.sides)
        yield (
            f"After {matchup.words.turn} {EARLY_TURN}, wins and losses are furthest apart in "
            f"{track.name}: {pairs[track][0]:.1f} on average in {first}, "
            f"against {pairs[track][1]:.1f} in {second}."
        )


def chances(matchup: MatchupSummary) -> Section | None:
    title = "The chance of winning"
    if not (matchup.has_turns and matchup.run.tracks):
        return None
    if not matchup.contested:
        side = min(matchup.sides, key=lambda side: matchup.wins[side])
        why = (
            f"Estimating it takes at least {FEWEST_WINS} wins for each side, and the "
            f"{matchup.sides[side]} has {matchup.wins[side] or 'none'}."
        )
        return Section("chances", title, [why])
    forecast, turn = matchup.forecast, matchup.words.turn
    result = "the chance of the result" if matchup.run.has_draws else "the winner's chance"
    turns = forecast.deciding_turns()
    decided, over = ((turns[f"{what}_by_now"] < 0.5).sum() for what in ("decided", "ended"))
    when = f"by the end of {turn} {decided}" if decided else "at the set-up"
    parts = [
        f"Half of the games are decided {when}, in that {result} never again drops "
        f"below {percent(DECIDED)}; half are over by the end of {turn} {over}."
    ]
    for row in forecast.comebacks().filter(pl.col("below") == BEHIND[-1]).to_dicts():
        if row["games_behind"]:
            parts.append(
                f"In {count(row['games_behind'], 'game')} the {matchup.sides[row['side']]} has at "
                f"some point a chance below {percent(row['below'])}, and it still wins "
                f"{percent(row['comeback_rate'])} of them."
            )
    kinds = by_turn.chances, by_turn.decided, by_turn.comebacks, by_turn.calibration
    note = (
        f"The chance is a statistical estimate from the tracks after each {turn}, for these "
        "players. It sees neither the map nor anything face down, so a game may be lost before it "
        "can tell. No game is rated by a model that has seen it."
    )
    if matchup.run.has_draws:
        note += " Each side's chance is that of an outright win; what they leave is a draw's."
    charts = Gallery(*(chart(matchup) for chart in kinds))
    return Section("chances", title, [" ".join(parts), charts, Note([note])])


def countries(matchup: MatchupSummary) -> Section | None:
    if not (matchup.has_turns and matchup.run.game.fates):
        return None
    turn = matchup.words.turn
    note = (
        "The schematic is labsim's own; a line joins adjacent countries. The board is seen after "
        f"each {turn}, so a change that is undone within one {turn} is missed. A country that "
        "starts in a state counts only if it leaves that state and returns."
    )
    charts = Gallery(board.country_map(matchup), board.countries(matchup), board.stakes(matchup))
    return Section("map", "The map", [board.most_often(matchup), charts, Note([note])])


def spending(matchup: MatchupSummary) -> Section | None:
    if not matchup.spenders:
        return None
    parts, words = [], matchup.words
    times = pl.col("per_game") * pl.col("games")
    for side, side_name in matchup.spenders.items():
        own = matchup.uses.filter(pl.col("side") == side, times > 0)
        totals = own.group_by("use").agg(times.sum()).sort("per_game", "use", descending=True)
        every = totals["per_game"].sum()
        if top := [f"{use} ({percent(some / every)})" for use, some in totals.head(3).rows()]:
            parts.append(f"The {side_name} most often chooses {series(top)}.")
    charts = [uses.card_uses(matchup, side) for side in matchup.spenders]
    note = words.uses_note
    if matchup.has_turns and matchup.contested:
        charts += [uses.early_play(matchup, side) for side in matchup.spenders]
        note += (
            f" Early play compares games that outlast {words.turn} {EARLY_TURN}. It is no "
            "advice: a side does what its means and position allow, and those also decide who "
            "wins. “Clear” allows for the number of comparisons."
        )
    blocks: list[Block] = [" ".join(parts), Gallery(*charts), Note([note])]
    return Section("uses", f"How the {words.spent} are spent", blocks)


def start(matchup: MatchupSummary) -> Section | None:
    if matchup.run.manifest["signature"] != matchup.run.game.signature:
        return None  # another version's scenario may have other keys
    position = matchup.run.game.describe(matchup.stored["scenario"])
    return Section("start", "The starting position", [Listing(position)])


SECTIONS = (ends, tracks, chances, countries, spending)
