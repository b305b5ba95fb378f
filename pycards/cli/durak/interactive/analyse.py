"""`pycards durak analyse`."""

import click

from pycards import InputError, durak
from pycards.cli import inputs
from pycards.cli.durak.options import node_limit_option, rule_options, time_limit_option


@click.command()
@click.argument("file", default=inputs.STDIN)
@rule_options
@time_limit_option(30, "For each position; past it a move's outcome is 'unknown'.")
@node_limit_option
def analyse(file: str, rules: durak.Rules, cards: str | None, time_limit: float, node_limit: int | None) -> None:
    """Show each move's outcome, and a line of perfect play.

    Reads the file, or standard input, in line format or judge format.
    """
    from pycards.cli.durak.interactive.analysis import show_analysis  # imports rich

    count = 0
    for opened in inputs.open_each([file]):
        for count, position in enumerate(durak.read(opened, rules, cards), 1):
            if count > 1:
                print(f"\n--- Position {count} ---\n")
            show_analysis(position, cards or "en", time_limit, node_limit)
        if not count:
            raise InputError("there is no position", opened.name)
