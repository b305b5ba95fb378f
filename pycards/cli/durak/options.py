"""The options that the Durak commands share."""

import dataclasses
import functools
import math
from collections.abc import Callable
from typing import Any

import click

from pycards import durak

Command = Callable[..., None]

RULE_SETS = {"durnius": durak.DURNIUS, "podkidnoy": durak.PODKIDNOY}


def rule_options(command: Command) -> Command:
    """Add the rule switches, which reach the command as one `rules`, and `--cards`."""

    @click.option(
        "--rules",
        type=click.Choice(list(RULE_SETS), case_sensitive=False),
        default="durnius",
        show_default=True,
        help="The rule set; podkidnoy is the throw-in game.",
    )
    @click.option("--may-take", is_flag=True, help="The defender may take a card that could be beaten.")
    @click.option("--refill", type=click.Choice(["when-empty", "every-bout"]), help="When the players draw.")
    @click.option("--both-out", type=click.Choice(["attacker", "draw"]), help="Who wins if both go out together.")
    @click.option("--cards", type=click.Choice(["en", "lt", "ru"]), help="English, Lithuanian or Russian card names.")
    @functools.wraps(command)
    def with_rules(rules: str, **options: Any) -> None:
        switches = {name: value for name in ("may_take", "refill", "both_out") if (value := options.pop(name))}
        command(rules=dataclasses.replace(RULE_SETS[rules], **switches), **options)

    return with_rules


def time_limit_option(default: float | None, help: str) -> Callable[[Command], Command]:
    return click.option(
        "--time-limit", type=float, metavar="SECONDS", default=default, show_default=True, callback=_check, help=help
    )


def _check(context: click.Context, option: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds <= math.inf:
        raise click.BadParameter("must be 0 or more")
    return seconds
