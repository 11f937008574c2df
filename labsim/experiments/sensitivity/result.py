"""How far the sensitivity cases move the win rate and the choice of policy, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from labsim.analysis.scores import SCORING
from labsim.analysis.summaries import MatchupSummary
from labsim.experiments.sensitivity import charts
from labsim.experiments.sensitivity.rows import CaseEnd, Rows, contests, end_name
from labsim.reporting.assumptions import CASES_TITLE
from labsim.reporting.blocks import Block, Bullets, Download, Gallery, Note, Section, Table
from labsim.reporting.result import Result
from labsim.reporting.win_rate_table import draws
from labsim.runs.plan.changes import BASE_VARIANT
from labsim.runs.store.experiment_record import extremes, frame, grouped
from labsim.wording import capital, count, percent, points

MOST_CHARTS = 12
METHOD = (
    "Each case moves one doubtful part of the reconstruction to a low end, meant to hurt, or a "
    "high end, meant to help, and plays the same seeds again. Some have only one end. An end can "
    "work the other way: a table may serve the enemy too, and the players were not trained for it. "
    "“Clear” allows for the number of comparisons. The cases are tried one at a time, and the "
    "printed game may differ in several ways at once, so their spread is no bound."
)
RIVALS_METHOD = (
    "A star marks the best score. The best of the baseline “holds” where it beats every rival "
    "beyond luck on the same seeds, and is “overturned” where another beats it, allowing for the "
    "number of tries."
)


class SensitivityResult(Result[CaseEnd]):
    base_key = "base"
    varies_assumptions = True

    def headline(self) -> str:
        if rivals := self._rivals():
            more = f" The sections below cover {count(len(rivals) - 1, 'other setting')} too."
            return self._describe(rivals[0]) + more * (len(rivals) > 1)
        played = grouped(self.rows, "base")
        own = max(played.values(), key=_reach)
        where = "The spread is widest in" if len(played) > 1 and _reach(own) else "In"
        return f"{where} {self._title(own)}: {_describe_spread(own, self.summary.first)}"

    def sections(self) -> Iterator[Section]:
        rivals, first = self._rivals(), self.summary.first
        for number, contest in enumerate(rivals, 1):
            stem, drawn = f"rivals-{number}", "draw_rate" in contest[0][0]
            lines = [_rivals_line(rows) for rows in zip(*contest, strict=True)]
            blocks: list[Block] = [
                *[self._describe(contest)] * (len(rivals) > 1),
                Gallery(partial(charts.draw_rivals, contest, first, stem)),
                Table.of(f"Each rival's win rate{', and after it the draws' * drawn}", lines),
                *[SCORING] * drawn,
                Note([RIVALS_METHOD]),
            ]
            yield Section(stem, f"The best in {self._place(contest)}", blocks)
        yield Section("cases", CASES_TITLE, list(self._overview()), essential=not rivals)

    def matchup_sections(self, matchup: MatchupSummary) -> Iterator[Section]:
        """At a difficulty without cases of its own, those of its scenario at another."""
        named, name, played = self.summary.named, matchup.name, grouped(self.rows, "base")
        if not (near := [named[base] for base in played if named[base].row == name.row]):
            return
        shown = name if name in near else near[0]
        own, first = played[shown.matchup], self.summary.first
        text = _describe_spread(own, first)
        ends = [row for case in charts.by_reach(own) for row in case.values() if row["significant"]]
        elsewhere = f"The cases were played {shown.at_level}. There {text}"
        blocks: list[Block] = [
            capital(text) if shown == name else elsewhere,
            Gallery(charts.draw_tornado(own, first, shown.title, "cases")),
            *([self._ends("The ends that clearly move the win rate", ends)] if ends else []),
            Note([METHOD]),
            _reasons(own),
        ]
        yield Section("cases", CASES_TITLE, blocks)

    def _overview(self) -> Iterator[Block]:
        played, first = list(grouped(self.rows, "base").values()), self.summary.first
        lines = [
            {"Matchup": self._title(own), "As it stands": percent(own[0]["us_win_rate"], 1)}
            | {"Lowest": percent(low["us_win_rate"], 1), "Highest": percent(high["us_win_rate"], 1)}
            | ({"Draws": _draws(own)} if "draw_rate" in own[0] else {})
            | {"Clear ends": f"{sum(bool(row['significant']) for row in own)} of {len(own) - 1}"}
            | {"Games each": f"{own[0]['games']:,}"}
            for own in played
            for low, high in [extremes(own)]
        ]
        yield Table.of(f"The {first} win rate over the sensitivity cases", lines)
        yield Gallery(
            *(
                partial(charts.draw_tornado, own, first, self._title(own), f"cases-{number}")
                for number, own in enumerate(played[:MOST_CHARTS], 1)
            )
        )
        if self.asked_for and not self._rivals():
            yield from (self._ends(f"{self._title(own)}: each end", own) for own in played)
        rest = "Only the first matchups are drawn; labsim.charts.tornado draws any other."
        data = Download("CSV", "cases", frame(self.rows))
        yield Note([*[rest] * (len(played) > MOST_CHARTS), METHOD, data])
        yield _reasons(self.rows)

    def _ends(self, caption: str, rows: Rows) -> Table:
        lines = [
            {"Case": end_name(row), f"{self.summary.first} wins": percent(row["us_win_rate"], 1)}
            | draws(row)
            | dict(zip(("Points", "95% interval", "Clear"), _moved(row), strict=True))
            for row in rows
        ]
        return Table.of(caption, lines)

    def _rivals(self) -> list[list[Rows]]:
        found = contests(self.rows).values() if self.asked_for else ()
        return [contest for contest in found if len(contest) > 1]

    def _describe(self, contest: list[Rows]) -> str:
        return f"In {self._place(contest)}, {_describe_best(contest)}"

    def _title(self, own: Rows) -> str:
        return self.title_of(own[0]["base"])

    def _place(self, contest: list[Rows]) -> str:
        base = contest[0][0]
        name, varied = self.summary.named[base["base"]], base["variant"] != BASE_VARIANT
        across = len({own[0]["scenario"] for own in contest}) > 1
        where = f"the contest “{base['contest'].partition('/')[0]}”" if across else name.scenario
        return f"{where} {name.at_level}" + (f" ({base['variant']})" if varied else "")


def _reach(own: Rows) -> float:
    low, high = extremes(own)
    return high["us_win_rate"] - low["us_win_rate"]


def _moved(row: CaseEnd) -> tuple[str, str, str]:
    if not row["case"]:
        return "", "", ""
    interval = f"{points(row['difference_low'])} to {points(row['difference_high'])}"
    return points(row["difference"]), interval, "yes" if row["significant"] else "no"


def _rivals_line(rivals: Sequence[CaseEnd]) -> dict[str, str]:
    line = {"Case": end_name(rivals[0])}
    for row in rivals:
        drawn = f"/{row['draw_rate']:.1%}" if "draw_rate" in row else ""
        line[row["rival"]] = f"{'*' * (row['rank'] == 1)}{row['us_win_rate']:.1%}{drawn}"
    return line | {"Favourite's lead": rivals[0]["standing"]}


def _draws(own: Rows) -> str:
    least, most = (percent(pick(row["draw_rate"] for row in own), 1) for pick in (min, max))
    return least if least == most else f"{least} to {most}"


def _reasons(rows: Rows) -> Bullets:
    return Bullets(list({f"{row['name']}.": row["why"] for row in rows if row["case"]}.items()))


def _describe_spread(own: Rows, side: str) -> str:
    """What the cases do to one matchup. It begins in lower case."""
    (base, *ends), (low, high) = own, extremes(own)
    games, cases = count(base["games"], "game"), count(len({row["case"] for row in ends}), "case")
    if not high["us_wins"]:
        text = f"the {side} wins none of {games}, as it stands or in any of {cases}."
    else:
        least, most = (f"{row['us_win_rate']:.1%} ({end_name(row)})" for row in (low, high))
        clear = sum(bool(row["significant"]) for row in ends)
        text = (
            f"the {side} wins {base['us_win_rate']:.1%} of {games} as it stands. Over {cases} that "
            f"runs from {least} to {most}; the change is clear at {clear or 'none'} of their "
            f"{count(len(ends), 'end')}."
        )
    if "draw_rate" in base:
        drawn = [row["draw_rate"] for row in own]
        moves = f", {drawn[0]:.1%} as it stands, run from {min(drawn):.1%} to {max(drawn):.1%}"
        text += f" Draws{moves}." if len(set(drawn)) > 1 else f" Draws stay at {drawn[0]:.1%}."
    return text


def _describe_best(contest: list[Rows]) -> str:
    """Whether the best of some rivals stays the best. It begins in lower case."""
    baseline, *ends = zip(*contest, strict=True)
    tied = sum(row["rank"] == 1 for row in baseline) > 1
    doubt = ", but shares that place" if tied else ", but that may be luck"
    sure = ", beyond luck" if baseline[0]["standing"] == "holds" else doubt
    seen = Counter(rivals[0]["standing"] for rivals in ends)
    text = (
        f"“{baseline[0]['favourite']}” has the best score in the baseline{sure}. It is "
        f"clearly the best at {seen['holds'] or 'none'} of the cases' {count(len(ends), 'end')}"
    )
    text += f", and at {seen['unclear']} it is too close to call." if seen["unclear"] else "."
    upsets = [
        f"{end_name(rivals[0])} (by “{min(rivals, key=lambda row: row['rank'])['rival']}”)"
        for rivals in ends
        if rivals[0]["standing"] == "overturned"
    ]
    return f"{text} It is clearly beaten at {'; '.join(upsets) or 'none'}."
