"""`pycards durak check`: the standalone checker, as a command."""

import contextlib

import click

from pycards import InputError
from pycards.cli import inputs, terminal
from pycards.cli.options import max_moves_option
from pycards.cli.progress import Bar
from pycards.durak import checker


@click.command("check")
@click.argument("file", type=inputs.FILE, default=inputs.STDIN)
@max_moves_option
def command(file: str, max_moves: int) -> None:
    """Check that a strategy proves its outcome, without the solver.

    Reads what 'pycards durak prove' wrote, from the file or standard input, and plays it out against every reply. The
    exit status is 0 if it is a proof, 1 if it has a hole, and 2 if the file is no strategy.
    """
    bar, caption = None, ""

    def show(progress: str) -> None:
        """No bar is drawn before there is progress, since `prove` may be drawing its own behind a pipe."""
        nonlocal bar, caption
        caption = progress
        bar = bar or ending.enter_context(contextlib.closing(Bar(lambda: (0, None, caption), delay=1)))

    for opened in inputs.open_each([file]):
        try:
            with contextlib.ExitStack() as ending:
                report = checker.check(opened, max_moves, show)
        except checker.BadFile as error:
            raise InputError(error.args[1], opened.name, error.args[0]) from None
        except checker.Hole as hole:
            terminal.write_stderr(f"{hole}\n")
            raise click.exceptions.Exit(1) from None
        print(report)
