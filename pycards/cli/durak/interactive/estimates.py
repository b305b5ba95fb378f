"""Writes estimates, and the notes that explain them."""

from pycards.cli.durak.interactive.screen import Screen


def showable(screen: Screen, estimate: object) -> str:
    """A terminal without suit symbols may lack the sign too, and its '?' would look like an unseen card."""
    return str(estimate) if screen.has_symbols else str(estimate).replace("±", "+-")


def show_note(screen: Screen, note: str) -> None:
    screen.say()
    screen.rows([(showable(screen, note),)])
