"""`pycards cartel`: the console game's options."""

import random

import click

from pycards import cartel


def _check_target(context: click.Context, option: click.Parameter, target: int | None) -> int | None:
    try:
        cartel.Game(target=target)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return target


@click.command("cartel")
@click.option("--target", type=int, callback=_check_target, help="The money that wins.  [default: suits the board]")
@click.option("--seed", type=int, help="Make the computer's random choices, if it has any, the same each time.")
def command(target: int | None, seed: int | None) -> None:
    """Play cartel, in which drug barons compete for a city."""
    # These import rich, which `pycards --help` should not wait for.
    from pycards.cli.cartel import play, setup

    print("Cartel: drug barons compete for the city of Brno.")
    game = setup.ask_game(target)
    barons = setup.ask_barons(game.players)
    play.Match(game, barons, cartel.DEFAULT_STRATEGY, random.Random(seed)).play()
