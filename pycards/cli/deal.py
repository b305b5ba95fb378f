"""`pycards durak deal`."""

from typing import Literal

import click

from pycards import durak
from pycards.cli import terminal
from pycards.cli.options import rule_options


@click.command()
@click.option("-n", "count", type=click.IntRange(0), default=1, show_default=True, help="How many deals.")
@click.option("--seed", type=int, help="The same seed gives the same deals everywhere.")
@click.option("--stock", type=int, help="Cards in the stock; the rest are discarded.  [default: all]")
@click.option("--format", type=click.Choice(["line", "judge"]), default="line", show_default=True)
@rule_options
def deal(
    count: int,
    seed: int | None,
    stock: int | None,
    format: Literal["line", "judge"],
    rules: durak.Rules,
    cards: str | None,
) -> None:
    """Print random deals. The holder of the lowest trump is seated first."""
    terminal.make_stdout_portable()  # another encoding may lack the suits' symbols
    try:
        for position in durak.random_deals(count, seed, rules, stock):
            print(position.text(format, cards))
    except ValueError as error:
        raise click.UsageError(str(error)) from None
