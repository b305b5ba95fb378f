"""Tells a bout in one line."""

from rich.text import Text

from pycards import durak
from pycards.cli.durak.interactive.screen import Screen


def bout_story(screen: Screen, bout: durak.Bout) -> Text:
    story = Text()
    if bout.transfers:
        story += Text.assemble(screen.cards(bout.attacks[: bout.attacks.index(bout.transfers[0])]))
        for turn, card in enumerate(bout.transfers, bout.leader + 1):
            story += Text.assemble(f", {screen.players[turn % 2].lower()} transfers with ", screen.card(card))
        story += ": "
    story += screen.table(bout.attacks, bout.defences)
    if bout.taken:
        story += f", {screen.players[1 - bout.attacker].lower()} takes" if bout.transfers else ", taken"
    for seat, cards in bout.draws:
        story += Text.assemble(f"; {screen.players[seat].lower()} draws ", screen.cards(cards))
    return story
