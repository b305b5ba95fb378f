"""`pycards cartel`: the console game's options. The modules that import rich wait until `--help` is ruled out."""

import random
import re

import click

from pycards import cartel

MAX_SIDE = 100
MAX_BARONS = 1000


def _check_target(context: click.Context, option: click.Parameter, target: int | None) -> int | None:
    try:
        cartel.Game(target=target)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return target


def _read_marks(context: click.Context, option: click.Parameter, text: str | None) -> list[str] | None:
    from pycards.cli.cartel.marks import split_marks

    if text == "":
        raise click.BadParameter("give a character for each baron, like AB")
    try:
        return None if text is None else split_marks(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _check_played_by(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not re.fullmatch("[hcHC]+", text):
        raise click.BadParameter("give a letter for each baron, h for a human or c for the computer, like hcc")
    return text


@click.command("cartel")
@click.option("--barons", type=click.IntRange(1, MAX_BARONS), metavar="N", help="How many play.")
@click.option("--rows", type=click.IntRange(1, MAX_SIDE), metavar="N", help="The board's height.")
@click.option("--columns", type=click.IntRange(1, MAX_SIDE), metavar="N", help="The board's width.")
@click.option("--marks", callback=_read_marks, metavar="ABC", help="A character for each baron.")
@click.option(
    "--played-by", callback=_check_played_by, metavar="hcc", help="For each baron, h for a human or c for the computer."
)
@click.option("-y", "--defaults", is_flag=True, help="Take the default for each question that no option answers.")
@click.option("--target", type=int, callback=_check_target, help="The money that wins.  [default: suits the board]")
@click.option("--seed", type=int, help="Make the computer's random choices, if it has any, the same each time.")
def command(
    barons: int | None,
    rows: int | None,
    columns: int | None,
    marks: list[str] | None,
    played_by: str | None,
    defaults: bool,
    target: int | None,
    seed: int | None,
) -> None:
    """Play cartel, in which drug barons compete for a city.

    The game asks for what the options leave open. By default you play the computer on a board of 8 by 8.
    """
    from pycards.cli.cartel.play import Match
    from pycards.cli.cartel.setup import Setup

    counts = {"--barons": barons, "--marks": len(marks or ""), "--played-by": len(played_by or "")}
    barons = _agreed_count({option: count for option, count in counts.items() if count})
    try:
        cartel.Game(rows or MAX_SIDE, columns or MAX_SIDE, barons or 1)
    except ValueError as error:
        raise click.UsageError(str(error)) from None

    print("Cartel: drug barons compete for the city of Brno.")
    setup = Setup(barons, rows, columns, marks, played_by, target, takes_defaults=defaults)
    game = setup.ask_game()
    Match(game, setup.ask_barons(game.players), cartel.DEFAULT_STRATEGY, random.Random(seed)).play()


def _agreed_count(counts: dict[str, int]) -> int | None:
    """The number of barons, from those options that tell it."""
    if len(set(counts.values())) > 1:
        told = ", ".join(f"{option} gives {count}" for option, count in counts.items())
        raise click.UsageError(f"the options disagree on the number of barons: {told}")
    return max(counts.values(), default=None)
