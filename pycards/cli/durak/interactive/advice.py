"""Shows what a seat knows, and the advice for it."""

from rich.text import Text

from pycards import durak
from pycards.cli.durak.interactive.analysis import Limits, show_analysis
from pycards.cli.durak.interactive.estimates import show_note, showable
from pycards.cli.durak.interactive.screen import Screen


def show_advice(view: durak.View, cards: str, limits: Limits) -> None:
    """The limits apply only if counting shows every card, and there is a position to solve."""
    screen = Screen(view.trump, cards)
    is_over = not view.attacks and not (view.hand and view.rival_size)
    is_rivals_turn = view.to_move != view.seat and not is_over
    if view.position and not is_rivals_turn:
        screen.say("Counting shows every card, so nothing below is an estimate.\n")
        show_analysis(view.position, cards, limits)
        return

    _show_view(screen, view)
    screen.say()
    if is_rivals_turn:
        screen.rows([(_why_not(screen, view),)])
    elif not view.legal_moves():
        screen.say("The game is over.")
    else:
        _show_scores(screen, view)


def _show_view(screen: Screen, view: durak.View) -> None:
    def pile(cards: tuple[durak.Card | None, ...]) -> Text:
        return Text(" ").join(screen.card(card) if card else Text("?") for card in cards) or screen.cards(())

    rows: list[tuple[str, str, str | Text]] = [
        ("Rules", "", str(view.rules)),
        ("Trump", "", screen.trump_suit()),
        ("Stock", "top first" if view.stock else "", pile(view.stock)),
    ]
    for seat in (0, 1):
        role = "attacking" if seat == view.attacker else "taking" if view.taking else "defending"
        hand = view.hand if seat == view.seat else (*view.seen, *[None] * (view.rival_size - len(view.seen)))
        rows.append((screen.players[seat], role, pile(hand)))
    if view.attacks:
        rows.append(("Table", "", screen.table(view.attacks, view.defences)))
    rows.append(("Discarded", "", screen.cards(view.discarded) if view.discarded else "none listed"))
    rows.append(("Unseen", "", screen.cards(view.unseen)))
    screen.rows(rows)


def _why_not(screen: Screen, view: durak.View) -> str:
    me, rival = screen.players[view.seat].lower(), screen.players[view.to_move].lower()
    if view.attacks:
        remedy = f"Add {rival}'s move to the table first."
    else:
        remedy = f"Add {rival}'s lead, as in '| table CARD'.\nOr, if {me} leads, add '| attacker {view.seat + 1}'."
    return f"There is no advice: this is {me}'s view, but {rival} is to move.\n{remedy}"


def _show_scores(screen: Screen, view: durak.View) -> None:
    screen.say(f"{screen.players[view.seat]} is to move. Estimated scores, best first:")
    screen.rows(("", screen.move(move), showable(screen, score)) for move, score in durak.advise(view).items())
    show_note(screen, "A win is 100% and a draw 50%. Scores within their noise (±) may be equal.")
    if missing := len(view.unseen) - (view.rival_size - len(view.seen)) - view.stock.count(None):
        show_note(
            screen,
            f"The line leaves out {missing} of the discards, so the advice is weaker:"
            " it must guess which unseen cards are gone. List those that you remember after '| discarded'.",
        )
