"""`pycards durak match`."""

import contextlib
import functools
import importlib
import multiprocessing
import operator
import os
import random
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from typing import Any

import click

from pycards import IllegalMoveError, InputError, durak
from pycards.cli import inputs, progress
from pycards.cli.options import rule_switches
from pycards.durak.play.match import job_count
from pycards.durak.play.players import Player
from pycards.text import printable, quote

_MOST_PROCESSES_ON_WINDOWS = 61


@click.command("match")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@click.option("-n", "deals", type=click.IntRange(1), default=100, show_default=True, help="Deals, each played twice.")
@click.option("--seed", type=int, help="The same seed gives the same result, with any number of jobs.")
@click.option(
    "--jobs", type=int, metavar="N", help="Games at once.  [default: one on each core, or 1 with a player of your own]"
)
@rule_switches
def command(first: str, second: str, deals: int, seed: int | None, jobs: int | None, rules: durak.Rules) -> None:
    """Play A against B with hidden hands, each deal from both seats, and print A's score.

    A player is bot, its level easy, medium or hard, lowest, random, or module:function for a function of your own,
    which takes a durak.View and a random.Random and returns a move. The module may be in the current directory.
    """
    with inputs.refused_as(click.UsageError):
        jobs = min(deals, job_count([_find(first), _find(second)], jobs))
    seed = random.SystemRandom().randrange(10**6) if seed is None else seed
    title, start = printable(f"{first} against {second}, {rules}, seed {seed}"), time.monotonic()
    so_far = durak.MatchResult()

    def note(result: durak.MatchResult) -> None:
        nonlocal so_far
        so_far = result

    def state() -> tuple[int, int, str]:
        done, (low, high) = so_far.games // 2, so_far.interval
        score = f", {so_far.score:.1%} ({low:.1%} to {high:.1%})" if done else ""
        return done, deals, f"{done:,} of {deals:,} deals{score}{progress.time_left(done, deals, start)}"

    try:
        with _processes(jobs) as pool, contextlib.closing(progress.Bar(state)):
            durak.match(_Named(first), _Named(second), deals, rules, seed, jobs=jobs, executor=pool, progress=note)
    except KeyboardInterrupt:
        if so_far.games:
            print(f"{title}, stopped after {so_far.games // 2:,} of {deals:,} deals\n{so_far}")
        raise
    except BrokenExecutor:
        raise click.ClickException("a worker process died: a player crashed it, or memory ran out") from None
    except (IllegalMoveError, RuntimeError) as error:
        raise InputError(str(error)) from None
    print(f"{title}\n{so_far}")


class _Named:
    """Only its name goes to another process, which finds the player again. So the player need not be picklable."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, view: durak.View, rng: random.Random) -> durak.Move:
        return _find(self.name)(view, rng)

    def __repr__(self) -> str:
        return self.name


def _built_in() -> dict[str, Player]:
    levels = {level: durak.Bot(level) for level in durak.Bot.LEVELS}
    return {"bot": durak.Bot(), **levels, "lowest": durak.lowest_card, "random": durak.random_move}


@functools.cache
def _find(name: str) -> Player:
    if player := _built_in().get(name):
        return player
    module, _, function = name.rpartition(":")
    if not (module and function):
        raise ValueError(f"a player is {', '.join(_built_in())} or module:function, not {quote(name)}")
    if "/" in module or os.sep in module:
        raise ValueError(f"give the module's name, not its path, and run this in its directory: {quote(module, 60)}")
    if "" not in sys.path:
        sys.path.insert(0, "")  # the current directory, as for `python -m`
    try:
        found: Player = operator.attrgetter(function)(importlib.import_module(module.removesuffix(".py")))
    except (Exception, SystemExit) as error:  # the module is the user's, and may fail in any way
        raise ValueError(f"{name} cannot be loaded: {type(error).__name__}: {error}") from None
    if not callable(found):
        raise ValueError(f"{name} is not a function")
    return found


class _Pool(ProcessPoolExecutor):
    """Python 3.11's pool prints a traceback if a worker ends while a cancelled task waits. So none can be cancelled."""

    def submit(self, task: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        future = super().submit(task, *arguments, **options)
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextlib.contextmanager
def _processes(count: int) -> Iterator[Executor | None]:
    """Threads would run Python on one core. These leave Ctrl-C to this process, and end with it, even in mid-move."""
    if count == 1:
        yield None
        return
    count = min(count, _MOST_PROCESSES_ON_WINDOWS) if sys.platform == "win32" else count
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)  # nothing is sent: the workers wait for it to close
    with _Pool(count, context, _follow, (lifeline.poll,)) as pool, held:
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # the workers inherit this, for the time that they start
        try:
            for _ in range(count):
                pool.submit(int)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield pool


def _follow(wait: Callable[[None], bool]) -> None:
    def end_with_parent() -> None:
        with contextlib.suppress(OSError):  # which is how Windows reports the closing
            wait(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
