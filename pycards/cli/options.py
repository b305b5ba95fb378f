"""The options that the Durak commands share."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

import click
from click.core import ParameterSource

from pycards import durak
from pycards.cli import inputs
from pycards.durak.resources import thread_count
from pycards.durak.solver import MAX_MOVES

Command = Callable[..., None]

_SWITCHES = ("may_take", "refill", "both_out", "deck", "first_bout")


class _RulesType(click.Choice[str]):
    """A rule set's name, with any switches after it as a result file has them."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        with inputs.refused_as(click.BadParameter):
            return durak.Rules.named(value)


def rule_options(command: Command, default: str | None = "durnius") -> Command:
    """Add the rule switches and `--cards`."""
    cards = click.option(
        "--cards", type=click.Choice(["en", "lt", "ru"]), help="English, Lithuanian or Russian card names."
    )
    return rule_switches(cards(command), default)


def rule_switches(command: Command, default: str | None = "durnius") -> Command:
    """Add the options that reach the command as one `rules`. Without a default, that may be None."""

    @click.option(
        "--rules",
        type=_RulesType(["durnius", "podkidnoy", "perevodnoy"]),
        default=default,
        show_default=default or "ask",
        help="The rule set: podkidnoy has throw-ins, and perevodnoy transfers too.",
    )
    @click.option("--may-take", is_flag=True, help="The defender may take a card that could be beaten.")
    @click.option("--refill", type=click.Choice(["when-empty", "every-bout"]), help="When the players draw.")
    @click.option("--both-out", type=click.Choice(["attacker", "draw"]), help="Who wins if both go out together.")
    @click.option("--deck", type=click.Choice([36, 24]), help="24 is nine to ace only.")
    @click.option("--first-bout", type=click.Choice([6, 5]), help="The most attack cards until one is discarded.")
    @functools.wraps(command)
    def with_rules(rules: durak.Rules | None, **options: Any) -> None:
        switches = {name: value for name in _SWITCHES if (value := options.pop(name))}
        if switches and rules is None:
            raise click.UsageError("a switch needs --rules, to say which rules it changes")
        with inputs.refused_as(click.UsageError):
            rules = rules and dataclasses.replace(rules, **switches)
        command(rules=rules, **options)

    return with_rules


node_limit_option = click.option(
    "--node-limit",
    type=click.IntRange(min=0),
    metavar="N",
    help="Like --time-limit, but in nodes searched, so that the answer does not depend on the machine's load.",
)


max_moves_option = click.option(
    "--max-moves",
    type=click.IntRange(min=0),
    metavar="N",
    default=MAX_MOVES,
    show_default=True,
    help="Give up on a strategy of more moves.",
)


def rules_were_given() -> bool:
    context = click.get_current_context()
    return any(context.get_parameter_source(name) is not ParameterSource.DEFAULT for name in ("rules", *_SWITCHES))


def threads_option(default: int | None) -> Callable[[Command], Command]:
    """The command gets a number. Without a default, that is one for each usable core."""
    help = f"Threads on each search.  [default: {default or 'one on each core'}]"
    return click.option("--threads", type=int, metavar="N", default=default, callback=_thread_count, help=help)


def _thread_count(context: click.Context, option: click.Parameter, threads: int | None) -> int:
    try:
        return thread_count(threads)
    except ValueError as error:
        raise click.BadParameter(str(error).removeprefix("threads ")) from None


def time_limit_option(default: float | None, help: str) -> Callable[[Command], Command]:
    return click.option(
        "--time-limit", type=float, metavar="SECONDS", default=default, show_default=True, callback=_check, help=help
    )


def _check(context: click.Context, option: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not seconds >= 0:
        raise click.BadParameter("must be 0 or more")
    return seconds
