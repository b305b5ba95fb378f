"""`pycards durak play`."""

import random
from pathlib import Path

import click

from pycards import InputError, durak
from pycards.cli import inputs
from pycards.cli.dialogue import HiddenDialogue, OpenDialogue, ask_seat
from pycards.cli.options import rule_options, rules_were_given, threads_option, time_limit_option
from pycards.durak.play.saving import SaveFile
from pycards.durak.play.session import Session
from pycards.durak.solver import Limits


def _level(context: click.Context, option: click.Parameter, level: str | None) -> str | None:
    with inputs.refused_as(click.BadParameter):
        return None if level is None else str(durak.Bot(int(level) if level.isdecimal() else level.lower()).level)


@click.command("play")
@click.argument("file", type=inputs.FILE, default=inputs.STDIN)
@click.option("--hidden", is_flag=True, help="Hide the other hand and the stock, as in the ordinary game.")
@click.option("--level", callback=_level, metavar="[easy|medium|hard]", help="With hidden hands.  [default: hard]")
@click.option(
    "--save", type=inputs.FILE, metavar="FILE", help="Keep the game's record in this new file, after every move."
)
@rule_options
@time_limit_option(2, "For each of the computer's moves with open hands; past it the computer guesses, and says so.")
@threads_option(None)
@click.option(
    "--seat",
    type=click.IntRange(1, 2),
    help="Play as the first or the second player.  [default: ask, or with hidden hands draw lots]",
)
@click.option("--seed", type=int, help="Of the random deal, and of the computer's play with hidden hands.")
def command(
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
    if file == inputs.STDIN:
        session = Session(durak.Game(next(durak.random_deals(1, seed, rules)), not hidden), cards or "en")
    else:
        given = rules if rules_were_given() else None
        (session,) = (Session.open(opened, given, cards, hidden=hidden) for opened in inputs.open_each([file]))
    if level and session.game.open_hands:
        raise click.UsageError("--level needs --hidden: with open hands the computer always plays its best")
    session.level = level or session.level
    session.seat = seat - 1 if seat else session.seat
    session.seed = session.seed if seed is None else seed
    session.solver, session.limits = durak.Solver(threads=threads), Limits(time_limit)
    if session.seat is None and session.level:
        by_lot = int(2 * random.Random(f"seat {session.seed}").random())
        session.seat = by_lot if file == inputs.STDIN else session.game.position.to_move

    resumed_from = file if session.is_resumed else None
    save_file = None if save is None else _save_file(save, session.record(), resumed_from)
    if session.seat is None:
        session.seat = ask_seat(session.game.position, session.cards)
    if session.seat is not None:
        (HiddenDialogue if session.level else OpenDialogue)(session, save_file, resumed_from).run()


def _save_file(name: str, record: str, resumed_from: str | None) -> SaveFile:
    """Only the record that the game goes on from may be replaced."""
    if name in ("", inputs.STDIN):
        raise click.UsageError("--save needs the name of a file")
    try:
        is_resumed = resumed_from is not None and Path(name).exists() and Path(name).samefile(resumed_from)
        return SaveFile(name, record, may_replace=is_resumed)
    except FileExistsError:
        raise InputError("the file exists: choose another name, or go on with `play FILE --save FILE`", name) from None
    except OSError as error:
        raise InputError(f"the game cannot be saved here: {error.strerror}", name) from None
