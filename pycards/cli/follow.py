"""`pycards durak follow`: its options, and the questions that set a game up."""

import functools
import os

import click

from pycards import durak
from pycards.cli import inputs, menu, terminal
from pycards.cli.dialogue import converse, start_saving
from pycards.cli.guidance import how_to_type
from pycards.cli.options import rule_options
from pycards.durak.play.session import Following


@click.command("follow")
@click.argument("file", type=inputs.FILE, required=False)
@functools.partial(rule_options, default=None)
def command(file: str | None, rules: durak.Rules | None, cards: str | None) -> None:
    """Get advice in a game that you play elsewhere, and a review at its end.

    You type the cards as they fall, and those that you draw. The game is kept in FILE; if that exists, it goes on.
    """
    if file == inputs.STDIN:
        raise click.UsageError("FILE keeps the game, so it cannot be standard input")
    if file and os.path.lexists(file):
        (session,) = (Following.open(opened, rules, cards) for opened in inputs.open_each([file]))
    else:
        session = Following(_set_up(rules or durak.Rules.named(menu.ask_for_rules()), cards or "en"), cards or "en")
    if file is not None:
        start_saving(session, file)
    converse(session, set_up=functools.partial(_set_up, session.game.start.rules, session.cards))


def _set_up(rules: durak.Rules, cards: str) -> durak.Game:
    terminal.say(how_to_type(cards))
    bottom = terminal.ask("The trump card, face up under the stock:", lambda card: Following.trump(rules, card, cards))
    dealt = terminal.ask("Your hand:", lambda hand: Following.dealt(rules, bottom, hand, cards))
    return dealt[terminal.ask("Do you lead? (yes, no)", _is_no)]


def _is_no(answer: str) -> bool:
    if answer.lower() not in ("y", "yes", "n", "no"):
        raise ValueError("type yes if you attack first, or no if your rival does")
    return answer.lower().startswith("n")
