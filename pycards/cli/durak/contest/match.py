"""`pycards durak match`."""

import contextlib
import random
from collections.abc import Callable

import click

from pycards import IllegalMoveError, InputError, durak
from pycards.cli import terminal
from pycards.cli.durak.contest.players import NamedPlayer
from pycards.cli.durak.contest.progress import progress_bar
from pycards.cli.durak.options import rule_switches
from pycards.durak.batch.resources import job_count


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.option("-n", "deals", type=click.IntRange(1), default=100, show_default=True, help="Deals, each played twice.")
@click.option("--seed", type=int, help="The same seed gives the same result, with any number of jobs.")
@click.option("--jobs", type=int, metavar="N", help="Games at once.  [default: one on each core]")
@rule_switches
def match(first: str, second: str, deals: int, seed: int | None, jobs: int | None, rules: durak.Rules) -> None:
    """Play A against B with hidden hands, each deal from both seats, and print A's score.

    A player is lowest, random, or module:function for a function of your own, which takes a durak.View and a
    random.Random and returns a move. The module may be in the current directory.
    """
    try:
        players = NamedPlayer(first), NamedPlayer(second)
        jobs = min(deals, job_count(jobs, local=True))
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    seed = random.SystemRandom().randrange(10**6) if seed is None else seed
    so_far = durak.MatchResult()

    def note(result: durak.MatchResult) -> None:
        nonlocal so_far
        so_far = result
        show(result)

    title = terminal.printable(f"{first} against {second}, {rules}, seed {seed}")
    try:
        with progress_bar(deals) as show:
            result = _play(players, deals, rules, seed, jobs, note)
    except KeyboardInterrupt:
        if so_far.games:
            print(f"{title}, stopped after {so_far.games // 2:,} of {deals:,} deals\n{so_far}")
        raise
    print(f"{title}\n{result}")


def _play(
    players: tuple[NamedPlayer, NamedPlayer],
    deals: int,
    rules: durak.Rules,
    seed: int,
    jobs: int,
    progress: Callable[[durak.MatchResult], None],
) -> durak.MatchResult:
    from concurrent.futures import BrokenExecutor  # slow to import

    from pycards.cli.durak.contest.processes import workers

    try:
        with workers(jobs) if jobs > 1 else contextlib.nullcontext() as pool:
            return durak.match(*players, deals, rules, seed, jobs=jobs, executor=pool, progress=progress)
    except BrokenExecutor:
        raise click.ClickException("a worker process died: a player crashed it, or memory ran out") from None
    except (IllegalMoveError, RuntimeError) as error:
        raise InputError(str(error)) from None
