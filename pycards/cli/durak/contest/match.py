"""`pycards durak match`."""

import random

import click

from pycards import durak
from pycards.cli.options import rule_switches
from pycards.durak.resources import job_count


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.option("-n", "deals", type=click.IntRange(1), default=100, show_default=True, help="Deals, each played twice.")
@click.option("--seed", type=int, help="The same seed gives the same result, with any number of jobs.")
@click.option("--jobs", type=int, metavar="N", help="Games at once.  [default: one on each core]")
@rule_switches
def match(first: str, second: str, deals: int, seed: int | None, jobs: int | None, rules: durak.Rules) -> None:
    """Play A against B with hidden hands, each deal from both seats, and print A's score.

    A player is bot, its level easy, medium or hard, lowest, random, or module:function for a function of your own,
    which takes a durak.View and a random.Random and returns a move. The module may be in the current directory.
    """
    # These are slow to import.
    from pycards.cli.durak.contest.players import NamedPlayer
    from pycards.cli.durak.contest.running import run_match

    try:
        players = NamedPlayer(first), NamedPlayer(second)
        jobs = min(deals, job_count(jobs, local=True))
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    run_match(players, deals, rules, random.SystemRandom().randrange(10**6) if seed is None else seed, jobs)
