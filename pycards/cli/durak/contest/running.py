"""Runs a match and prints its score, even if it is interrupted."""

import contextlib
from concurrent.futures import BrokenExecutor

import click

from pycards import IllegalMoveError, InputError, durak
from pycards.cli import terminal
from pycards.cli.durak.contest.players import NamedPlayer
from pycards.cli.durak.contest.processes import workers
from pycards.cli.durak.contest.progress import progress_bar


def run_match(players: tuple[NamedPlayer, NamedPlayer], deals: int, rules: durak.Rules, seed: int, jobs: int) -> None:
    title = terminal.printable(f"{players[0].name} against {players[1].name}, {rules}, seed {seed}")
    so_far = durak.MatchResult()

    def note(result: durak.MatchResult) -> None:
        nonlocal so_far
        so_far = result
        show(result)

    try:
        with workers(jobs) if jobs > 1 else contextlib.nullcontext() as pool, progress_bar(deals) as show:
            result = durak.match(*players, deals, rules, seed, jobs=jobs, executor=pool, progress=note)
    except KeyboardInterrupt:
        if so_far.games:
            print(f"{title}, stopped after {so_far.games // 2:,} of {deals:,} deals\n{so_far}")
        raise
    except BrokenExecutor:
        raise click.ClickException("a worker process died: a player crashed it, or memory ran out") from None
    except (IllegalMoveError, RuntimeError) as error:
        raise InputError(str(error)) from None
    print(f"{title}\n{result}")
