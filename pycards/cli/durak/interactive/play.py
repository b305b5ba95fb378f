"""`pycards durak play`."""

import click

from pycards import InputError, durak
from pycards.cli import inputs
from pycards.cli.durak.options import rule_options, time_limit_option


@click.command()
@click.argument("file", default=inputs.STDIN)
@rule_options
@time_limit_option(2, "For each of the computer's moves; past it the computer guesses, and says so.")
@click.option("--seat", type=click.IntRange(1, 2), help="Play as the first or the second player.  [default: ask]")
@click.option("--seed", type=int, help="Of the random deal.")
def play(
    file: str, rules: durak.Rules, cards: str | None, time_limit: float, seat: int | None, seed: int | None
) -> None:
    """Play against the solver, with open hands.

    Starts from the file's first position, or from a random deal.
    """
    from pycards.cli.durak.interactive.match import Match, ask_seat  # imports rich

    position = next(durak.random_deals(1, seed, rules)) if file == inputs.STDIN else _first_in(file, rules, cards)
    human = seat - 1 if seat else ask_seat(position, cards or "en")
    if human is not None:
        Match(position, human, cards or "en", time_limit).run()


def _first_in(path: str, rules: durak.Rules, cards: str | None) -> durak.Position:
    for file in inputs.open_each([path]):
        for position in durak.read(file, rules, cards):
            return position
    raise InputError("there is no position", path)
