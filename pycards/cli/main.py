"""The `pycards` command: finds the subcommand, and turns every way of ending into a message and an exit status."""

import importlib
import os
import sys
import warnings
from typing import NoReturn

import click

import pycards
from pycards.cli import terminal

DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


class LazyGroup(click.Group):
    """Imports a game's commands only when they are called for, to start fast."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return ["cartel", "durak", "juch"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"pycards.cli.{cmd_name}").command
        return command


@click.group(cls=LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(pycards.__version__)
@click.pass_context
def command(context: click.Context) -> None:
    """Solve and play Durak, check Juch games, or play cartel. With no command, choose from a menu."""
    if context.invoked_subcommand is None:
        from pycards.cli import menu

        menu.show(_invoke)


def main() -> NoReturn:
    terminal.prepare_streams()
    warnings.showwarning = terminal.show_warning
    try:
        status = _run()
        sys.stdout.flush()
    except BrokenPipeError:
        status = DONE
    except KeyboardInterrupt:
        terminal.end_prompt_line()
        status = INTERRUPTED
    except OSError as error:
        terminal.report_error(error)
        status = FAILED
    _drop_unwritable_output()
    sys.exit(status)


def _invoke(arguments: list[str]) -> None:
    # Not `command.main()`, which gives Ctrl-C, the end of input and a closed pipe all the status 1.
    with command.make_context("pycards", arguments) as context:
        command.invoke(context)


def _run() -> int:
    try:
        _invoke(sys.argv[1:])
    except click.exceptions.Exit as end:
        return end.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except pycards.InputError as error:
        terminal.report_error(error)
        return BAD_INPUT
    except MemoryError:
        terminal.report_error("out of memory")
        return FAILED
    except EOFError:
        terminal.end_prompt_line()
    return DONE


def _drop_unwritable_output() -> None:
    """Python flushes the streams again as it exits, and would complain of a closed pipe or a full disk."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
