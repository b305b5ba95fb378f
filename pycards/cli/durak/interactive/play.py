"""`pycards durak play`."""

import random
from typing import TYPE_CHECKING

import click

from pycards import InputError, durak
from pycards.cli import inputs
from pycards.cli.options import rule_options, threads_option, time_limit_option

if TYPE_CHECKING:
    from pycards.cli.durak.interactive.saving import SaveFile
    from pycards.cli.durak.interactive.sitting import Sitting


def _level(context: click.Context, option: click.Parameter, level: str | None) -> str | None:
    try:
        return None if level is None else str(durak.Bot(int(level) if level.isdecimal() else level.lower()).level)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("file", default=inputs.STDIN)
@click.option("--hidden", is_flag=True, help="Hide the other hand and the stock, as in the ordinary game.")
@click.option("--level", callback=_level, metavar="[easy|medium|hard]", help="With hidden hands.  [default: hard]")
@click.option("--save", metavar="FILE", help="Keep the game's record in this new file, after every move.")
@rule_options
@time_limit_option(2, "For each of the computer's moves with open hands; past it the computer guesses, and says so.")
@threads_option(None)
@click.option(
    "--seat",
    type=click.IntRange(1, 2),
    help="Play as the first or the second player.  [default: ask, or with hidden hands draw lots]",
)
@click.option("--seed", type=int, help="Of the random deal, and of the computer's play with hidden hands.")
def play(
    file: str,
    hidden: bool,
    level: str | None,
    save: str | None,
    rules: durak.Rules,
    cards: str | None,
    time_limit: float,
    threads: int,
    seat: int | None,
    seed: int | None,
) -> None:
    """Play against the computer, with open or hidden hands.

    Starts from a random deal or from the file's first position. If the file is a saved game, goes on with that.

    The game that most people know is --hidden --rules podkidnoy.
    """
    # These import rich.
    from pycards.cli.durak.interactive.hidden_match import HiddenMatch
    from pycards.cli.durak.interactive.open_match import OpenMatch, ask_seat
    from pycards.cli.durak.interactive.sitting import Sitting, read_sitting

    if file == inputs.STDIN:
        sitting = Sitting(durak.Game(next(durak.random_deals(1, seed, rules)), not hidden), cards=cards or "en")
    else:
        sitting = read_sitting(file, rules, cards, hidden)
    if seat:
        sitting.seat = seat - 1

    if not sitting.game.open_hands:
        seed = random.getrandbits(64) if seed is None else seed
        sitting.level = level or sitting.level or durak.Bot.LEVELS[-1]
        if sitting.seat is None:
            by_lot = int(2 * random.Random(f"seat {seed}").random())
            sitting.seat = by_lot if file == inputs.STDIN else sitting.game.position.to_move
        HiddenMatch(sitting, _save_file(save, sitting), seed).run()
        return
    if level:
        raise click.UsageError("--level needs --hidden: with open hands the computer always plays its best")
    save_file = _save_file(save, sitting)
    if sitting.seat is None:
        sitting.seat = ask_seat(sitting.game.position, sitting.cards)
    if sitting.seat is not None:
        OpenMatch(sitting, save_file, time_limit, threads).run()


def _save_file(name: str | None, sitting: "Sitting") -> "SaveFile | None":
    """Only the record that the game goes on from may be replaced."""
    from pathlib import Path  # not at the top, where it would slow every start

    from pycards.cli.durak.interactive.saving import SaveFile

    if name is None:
        return None
    if name in ("", inputs.STDIN):
        raise click.UsageError("--save needs the name of a file")
    try:
        is_resumed = (
            sitting.resumed_from is not None and Path(name).exists() and Path(name).samefile(sitting.resumed_from)
        )
        return SaveFile(name, sitting.record(), may_replace=is_resumed)
    except FileExistsError:
        raise InputError("the file exists: choose another name, or go on with `play FILE --save FILE`", name) from None
    except OSError as error:
        raise InputError(f"the game cannot be saved here: {error.strerror}", name) from None
