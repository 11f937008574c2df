"""`compare`, `sweep`, `cards`, `rebalance`, `sensitivity` and `reconstructions`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from labsim.cli import options
from labsim.cli.findings import print_findings
from labsim.cli.output import Output, keeping_stdout_clean

Out = Annotated[
    Path | None, Option(metavar="RUN", help="Keep the games and the result in this run folder.")
]
Rivals = Annotated[
    list[str] | None,
    Option(metavar="SCENARIO/POLICY", help="Rank just these, across scenarios. Repeat it."),
]


def _conduct(
    kind: str, scenario: list[str] | None, out: Path | None, output: Output, shared: Any, **own: Any
) -> None:
    from labsim.api.experiments import run_experiment

    with keeping_stdout_clean():
        run = run_experiment(kind, scenario, out, shared, told=output.for_people, **own)
    print_findings(run, output, kept=out is not None)


@options.playing()
def compare(
    scenario: options.Scenarios = None,
    vs: Annotated[
        list[str] | None,
        Option(
            metavar="KEY=VALUE",
            help="What B changes: a scenario key, or a side's policy. Several make one B.",
        ),
    ] = None,
    out: Out = None,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """Play A against B on the same seeds.

    For example: labsim compare lets-roll --vs prestige=5

    By default each gets 10,000 games.
    """
    _conduct("compare", scenario, out, output, shared, vs=vs)


@options.playing()
def sweep(
    scenario: options.Scenarios = None,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="KEY=VALUES", help="KEY=4..9, KEY=0..10:2 or KEY=a,b,c. Several make a grid."
        ),
    ] = None,
    chart: Annotated[
        Path | None,
        Option(metavar="FILE", help="Draw the curve or heat map, as .png, .svg or .pdf."),
    ] = None,
    out: Out = None,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """Show the win rate over one or more settings.

    For example: labsim sweep lets-roll --vary funding=5..9 --chart funding.png

    By default each point gets 2,000 games.
    """
    _conduct("sweep", scenario, out, output, shared, vary=vary, chart=chart)


@options.playing()
def cards(
    scenario: options.Scenarios = None,
    card: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="Only this card, by name or number. May be repeated.",
            show_default="all",
        ),
    ] = None,
    fdr: Annotated[
        str | None,
        Option(metavar="Q", help="The false discovery rate to hold.", show_default="0.05"),
    ] = None,
    out: Out = None,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """Measure what each Labyrinth card's event is worth, by switching it off.

    By default each card gets 2,000 games.
    """
    _conduct("cards", scenario, out, output, shared, card=card, fdr=fdr)


@options.playing()
def rebalance(
    scenario: options.Scenarios = None,
    target: Annotated[
        str | None, Option(metavar="P", help="The US win rate to reach.", show_default="0.5")
    ] = None,
    lever: Annotated[
        list[str] | None,
        Option(
            metavar="KIND | KEY=VALUES",
            help="What may change: default, any key with values as for sweep --vary, or a kind. "
            "In Labyrinth: prestige, funding, aid, besieged, troops, cells, bid. In Terror War: "
            "ep, income, ep-cap, street, street-cap, diplomacy, intel, options. May be repeated.",
            show_default="default",
        ),
    ] = None,
    tolerance: Annotated[
        str | None,
        Option(metavar="X", help="How near the target is near enough.", show_default="0.015"),
    ] = None,
    top: Annotated[
        str | None, Option(metavar="N", help="How many changes to show.", show_default="3")
    ] = None,
    out: Out = None,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """Find the smallest changes that reach a win rate.

    By default each is confirmed on 10,000 fresh games; the search scales with that number.
    """
    _conduct(
        "rebalance",
        scenario,
        out,
        output,
        shared,
        target=target,
        lever=lever,
        tolerance=tolerance,
        top=top,
    )


@options.playing()
def sensitivity(
    scenario: options.Scenarios = None,
    case: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Only this case. May be repeated.", show_default="all"),
    ] = None,
    rival: Rivals = None,
    out: Out = None,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """Show how far a reconstruction's assumed values move the win rate.

    For example: labsim sensitivity tw-historical

    With several --us policies or rivals, also whether the best of them stays the best.

    By default each end of each case gets 2,000 games. Without --case, whole reconstructions
    are played too, as by labsim reconstructions.
    """
    _conduct("sensitivity", scenario, out, output, shared, case=case, rival=rival)


@options.playing()
def reconstructions(
    scenario: options.Scenarios = None,
    count: Annotated[
        str | None, Option(metavar="N", help="How many to draw.", show_default="300")
    ] = None,
    rival: Rivals = None,
    out: Out = None,
    *,
    output: Output,
    **shared: Any,
) -> None:
    """Show the range of the win rate when all assumed values vary together.

    For example: labsim reconstructions tw-historical

    Also which assumptions matter most, and with several policies, scenarios or rivals, how
    often each is the best.

    By default each reconstruction gets 200 games.
    """
    _conduct("reconstructions", scenario, out, output, shared, count=count, rival=rival)
