"""`pycards durak analyse` and `review`."""

import io
import os

import click

from pycards import InputError, durak
from pycards.cli import inputs
from pycards.cli.options import node_limit_option, rule_options, threads_option, time_limit_option


class _Argument(io.StringIO):
    name = "<argument>"


@click.command()
@click.argument("file", default=inputs.STDIN)
@rule_options
@time_limit_option(30, "For each position; past it a move's outcome is 'unknown'.")
@node_limit_option
@threads_option(None)
def analyse(
    file: str, rules: durak.Rules, cards: str | None, time_limit: float, node_limit: int | None, threads: int
) -> None:
    """Show each move's outcome, and a line of perfect play.

    Reads the file, or standard input, in line format or judge format. A line in quotes may stand in place of FILE.

    For a line with ? for each card that you cannot see, it gives advice: each move's estimated score.

    \b
      pycards durak analyse --rules podkidnoy "C | 6H 8H TC AS | KC ??? | ??? 7C"
    """
    # These import rich.
    from pycards.cli.durak.interactive.advice import show_advice
    from pycards.cli.durak.interactive.analysis import Limits, show_analysis

    count, limits = 0, Limits(time_limit, node_limit, threads)
    is_a_line = "|" in file and not os.path.lexists(file)
    for opened in [_Argument(file)] if is_a_line else inputs.open_each([file]):
        for count, found in enumerate(durak.read_views(opened, rules, cards), 1):
            if count > 1:
                print(f"\n--- Position {count} ---\n")
            if isinstance(found, durak.View):
                show_advice(found, cards or "en", limits)
            else:
                show_analysis(found, cards or "en", limits)
        if not count:
            raise InputError("there is no position", opened.name)


@click.command()
@click.argument("file")
@click.option("--cards", type=click.Choice(["en", "lt", "ru"]), default="en", help="The card names to show.")
def review(file: str, cards: str) -> None:
    """Show a game bout by bout, with each mistake and the better move.

    FILE, or - for standard input, is a record as `play --save` writes it, or one that you type:

    \b
      rules podkidnoy
      deal C | 6H 8H AS | 9H 7D KS | 6D 7C
      8H/9H
      7D take
    """
    from pycards.cli.durak.interactive.review import show_review  # imports rich

    for opened in inputs.open_each([file]):
        show_review(durak.read_game(opened), cards)
