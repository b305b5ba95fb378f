"""`pycards durak play`: its options."""

import click

from pycards import durak
from pycards.cli import inputs
from pycards.cli.dialogue import converse, start_saving
from pycards.cli.options import rule_options, rules_were_given, threads_option, time_limit_option
from pycards.durak.play.session import Playing
from pycards.durak.solver import Limits


def _level(context: click.Context, option: click.Parameter, level: str | None) -> str | None:
    with inputs.refused_as(click.BadParameter):
        return None if level is None else str(durak.Bot(int(level) if level.isdecimal() else level.lower()).level)


@click.command("play")
@click.argument("file", type=inputs.FILE, default=inputs.STDIN)
@click.option("--hidden", is_flag=True, help="Hide the other hand and the stock, as in the ordinary game.")
@click.option("--level", callback=_level, metavar="[easy|medium|hard]", help="With hidden hands.  [default: hard]")
@click.option("--no-counting", is_flag=True, help="With hidden hands, keep even the rival's known cards face down.")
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
    no_counting: bool,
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
        session = Playing(durak.Game(next(durak.random_deals(1, seed, rules)), not hidden), cards or "en")
    else:
        given = rules if rules_were_given() else None
        (session,) = (Playing.open(opened, given, cards, hidden=hidden) for opened in inputs.open_each([file]))
    if level and session.game.open_hands:
        raise click.UsageError("--level needs --hidden: with open hands the computer always plays its best")
    if no_counting and session.game.open_hands:
        raise click.UsageError("--no-counting needs --hidden: with open hands every card lies face up")
    session.level = level or session.level
    session.seat = seat - 1 if seat else session.seat
    session.seed = session.seed if seed is None else seed
    session.solver, session.limits = durak.Solver(threads=threads), Limits(time_limit)
    if session.seat is None and session.level:
        session.seat = session.seat_by_lot() if file == inputs.STDIN else session.position.to_move

    if save is not None:
        start_saving(session, save)
    converse(session, counting=not no_counting)
