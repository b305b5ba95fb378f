"""`pycards durak prove`: writes the strategy that proves a position's outcome."""

import itertools

import click

from pycards import InputError, durak
from pycards.cli import inputs, terminal
from pycards.cli.options import max_moves_option, node_limit_option, rule_options, threads_option, time_limit_option
from pycards.cli.progress import status_shown


@click.command("prove")
@click.argument("file", type=inputs.FILE, default=inputs.STDIN)
@rule_options
@time_limit_option(None, "Past it, nothing is written.")
@node_limit_option
@max_moves_option
@threads_option(1)
@click.option("--memory", type=click.IntRange(min=1), metavar="MB", help="For the table.  [default: 256]")
def command(
    file: str,
    rules: durak.Rules,
    cards: str | None,
    time_limit: float | None,
    node_limit: int | None,
    max_moves: int,
    threads: int,
    memory: int | None,
) -> None:
    """Write the strategy that proves a position's outcome.

    Reads one position from the file, or standard input, in line format or judge format. A line in quotes may stand in
    place of FILE. 'pycards durak check' verifies the strategy without the solver.

    \b
      pycards durak prove "C | 6H 8H TC | 6S RJ KC | KH 7C" > strategy.txt
    """
    for opened in inputs.file_or_line(file):
        positions = list(itertools.islice(durak.read(opened, rules, cards), 2))
        if len(positions) != 1:
            raise InputError(f"there is {'more than one' if positions else 'no'} position to prove", opened.name)
    with inputs.refused_as(click.UsageError):
        solver = durak.Solver(memory, threads)
    with status_shown(solver):
        text = str(solver.prove(positions[0], time_limit, node_limit, max_moves=max_moves))
    terminal.make_stdout_portable()
    print(text)
