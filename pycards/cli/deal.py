"""`pycards durak deal`."""

from typing import Literal

import click

from pycards import durak
from pycards.cli import inputs, terminal
from pycards.cli.options import rule_options


@click.command("deal")
@click.option("-n", "count", type=click.IntRange(0), default=1, show_default=True, help="How many deals.")
@click.option("--seed", type=int, help="The same seed gives the same deals everywhere.")
@click.option("--stock", type=int, help="Cards in the stock; the rest are discarded.  [default: all]")
@click.option(
    "--lead",
    type=click.Choice(["lowest-trump", "no-trump", "dealt"]),
    default="lowest-trump",
    show_default=True,
    help="Who is seated first. With no-trump, a player who has no trump comes before the lowest.",
)
@click.option("--format", type=click.Choice(["line", "judge"]), default="line", show_default=True)
@rule_options
def command(
    count: int,
    seed: int | None,
    stock: int | None,
    lead: Literal["lowest-trump", "no-trump", "dealt"],
    format: Literal["line", "judge"],
    rules: durak.Rules,
    cards: str | None,
) -> None:
    """Print random deals."""
    terminal.make_stdout_portable()  # another encoding may lack the suits' symbols
    with inputs.refused_as(click.UsageError):
        for position in durak.random_deals(count, seed, rules, stock, lead=lead):
            print(position.text(format, cards))
