"""The `pycards` command: finds the subcommand, and turns every way of ending into a message and an exit status.

This package is the only code that prints or prompts. Of the rest, it uses only the names in a module's `__all__`.
"""

import contextlib
import functools
import gc
import os
import pkgutil
import sys
from collections.abc import Iterator
from typing import Any, NoReturn

import click

import pycards
from pycards.cli import menu, terminal
from pycards.text import printable

DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130

# Each command is `command` in the module of its name, imported only when it is called for.
GAMES = ("cartel", "durak", "juch")
DURAK_COMMANDS = ("analyse", "check", "deal", "follow", "match", "play", "prove", "review", "solve")


class LazyGroup(click.Group):
    def __init__(self, *arguments: Any, names: tuple[str, ...], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._names = names

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._names:
            return None
        return self.commands.get(cmd_name) or pkgutil.resolve_name(f"{__name__}.{cmd_name}:command")


class TopGroup(LazyGroup):
    """Chooses its own exit statuses."""

    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        with _own_exit_statuses():
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> None:
        with _own_exit_statuses():
            super().invoke(ctx)


@click.group(
    cls=TopGroup,
    names=GAMES,
    commands=[LazyGroup("durak", names=DURAK_COMMANDS, help="Solve, prove, deal, analyse, play or follow Durak.")],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(pycards.__version__)
@click.pass_context
def command(context: click.Context) -> None:
    """Solve and play Durak, check Juch games, or play cartel. With no command, choose from a menu."""
    if context.invoked_subcommand is None:
        menu.show(functools.partial(_run_job, context))


def main() -> NoReturn:
    gc.set_threshold(50_000)  # or it would look for garbage a hundred times while the modules load
    terminal.prepare_streams()
    try:
        status = _run()
        if status in (DONE, BAD_INPUT):  # any other status has had its say, and a failure here must not replace it
            sys.stdout.flush()
    except (KeyboardInterrupt, OSError) as cause:
        status = _end_by(cause)
    _drop_unwritable_output()
    gc.freeze()  # all is written and closed, and a last collection would take a tenth of a short run
    sys.exit(status)


def _run() -> int:
    try:
        # click's `main` completes words for the shell, and on Windows expands wildcards.
        return command.main(prog_name="pycards", standalone_mode=False) or DONE
    except click.ClickException as error:
        if not isinstance(error, click.exceptions.NoArgsIsHelpError):
            error.message = printable(error.message)  # type: ignore[misc]  # click quotes arguments raw
        error.show()
        return error.exit_code
    except click.Abort:
        return INTERRUPTED
    except pycards.InputError as error:
        terminal.report_error(error)
        return BAD_INPUT
    except MemoryError:
        terminal.report_error("out of memory")
        return FAILED


def _run_job(context: click.Context, arguments: list[str]) -> None:
    """Run a command line for the menu, which must see Ctrl-C and the end of input as they are."""
    name, job, rest = command.resolve_command(context, arguments)
    assert job is not None
    with job.make_context(name, rest, parent=context) as job_context:
        job.invoke(job_context)


@contextlib.contextmanager
def _own_exit_statuses() -> Iterator[None]:
    """Gets in ahead of click's `main`, which gives Ctrl-C, the end of input and a closed pipe all the status 1."""
    try:
        yield
    except (KeyboardInterrupt, EOFError, OSError) as cause:
        raise click.exceptions.Exit(_end_by(cause)) from None


def _end_by(cause: KeyboardInterrupt | EOFError | OSError) -> int:
    """Say what needs saying, and return the exit status."""
    if not isinstance(cause, OSError):
        terminal.end_prompt_line()
        return INTERRUPTED if isinstance(cause, KeyboardInterrupt) else DONE
    if terminal.is_closed_pipe(cause):
        return DONE
    terminal.report_error(cause)
    return FAILED


def _drop_unwritable_output() -> None:
    """Python flushes the streams again as it exits, and would complain of a closed pipe or a full disk."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
