"""Steps a game of which only one seat's view is known.

The kernel plays each move on a position that is dealt to suit it, and the unseen cards are then covered again. An
attacking rival is dealt a card to add if he could hold one, so that his bout never ends on a guess.
"""

from collections.abc import Sequence

from pycards.durak.cards import CARDS, Card, Move, notation_for
from pycards.durak.history import Event, shown_jokers
from pycards.durak.kernel import Refusal
from pycards.durak.position import Position, game_of
from pycards.durak.view import UNSEEN, Sight, View, covered, fitting_hand, places_in
from pycards.errors import IllegalMoveError

_JOKERS = (Card("RJ"), Card("BJ"))


def played(view: View, move: Move, cards: str) -> View:
    """The view after either player's move. Cards that the seat draws are a `?` until they are `named`."""
    card, takes = move.card, []
    if card:
        check_may_hold(view, view.to_move, card, cards)
    elif move == "take" and view.to_move != view.attacker:
        takes.append(Event(view.to_move, "take", (view.attacks[len(view.defences)],)))
    hand = fitting_hand(view, places_in(view, *takes), card)
    if hand is None:
        raise IllegalMoveError("the rival cannot take: counting shows that he holds a card that beats")
    before = Position._of(view._fit(hand, view._unseen), view.rules)
    after = before.play(move, cards)
    unseen = view._unseen.replace(bytes([card._number]), b"") if card else view._unseen
    result = View(covered(after, unseen), view.seat, view.rules)
    if not result._unseen:  # counting has named what the seat drew
        unseen = unseen.translate(None, bytes(game_of(after).hand(view.seat)))
    result._past = view._past.after(before, move, after, unseen)
    return result


def to_draw(view: View) -> int:
    return view._sight.hands[view.seat].count(UNSEEN)


def named(view: View, drawn: Sequence[Card], cards: str) -> View:
    """The view with these cards for the seat's own `?`."""
    for card in drawn:
        if card not in view.unseen:
            raise IllegalMoveError(f"{card.text(cards)} cannot have been drawn: it is {_whereabouts(view, card)}")
    history = list(view.history)
    last = max(index for index, event in enumerate(history) if event[:2] == (view.seat, "draw"))
    history[last] = Event(view.seat, "draw", tuple(sorted([*drawn, *filter(None, history[last].cards)])))
    places = {card: count for card, count in places_in(view).items() if CARDS[card] not in drawn}
    if fitting_hand(view, places) is None:
        raise IllegalMoveError("those cannot all have been drawn: the rival's takes show that he holds one of them")
    return _with(view, view._sight.with_hand(view.seat, bytes(card._number for card in (*view.hand, *drawn))), history)


def shown(view: View, joker: Card | None) -> View | None:
    """The view once the rival, who is to lead, has shown that he has only jokers. None if that cannot be."""
    if joker not in _JOKERS or view.attacks or view.attacker == view.seat or not view.hand:
        return None
    jokers = (joker,) if view.rival_size == 1 else _JOKERS
    event = Event(view.attacker, "show", jokers)
    if shown_jokers(view.history, view.attacker):
        return view if view.history[-1] == event else None
    hand = [*view.seen, *[CARDS[card] for card in fitting_hand(view, places_in(view), *jokers) or b""]]
    return _with(view, view._sight, [*view.history, event]) if sorted(hand) == list(jokers) else None


def laid_beside(view: View, card: Card, cards: str) -> View:
    """The view with one more attack card, laid before the last is answered. A `Game` takes them one at a time."""
    check_may_hold(view, view.attacker, card, cards)
    second_attacks, attacks, defences, taking, _ = view._sight.bout
    number = bytes([card._number])
    hand = view._sight.hands[view.attacker].replace(bytes([UNSEEN]) if card in view.unseen else number, b"", 1)
    bout = second_attacks, attacks + number, defences, taking, False
    sight = view._sight.with_hand(view.attacker, hand)._replace(bout=bout)
    try:
        return _with(view, sight, [*view.history, Event(view.attacker, "attack", (card,))])
    except Refusal as refusal:
        raise IllegalMoveError(notation_for(cards).explain(refusal)) from None


def check_may_hold(view: View, seat: int, card: Card, cards: str) -> None:
    if seat == view.seat:
        if card not in view.hand:
            raise IllegalMoveError(f"you do not hold {card.text(cards)}")
        return
    cause = f"it is {_whereabouts(view, card)}"
    if card in view.unseen:
        if card._number in (fitting_hand(view, places_in(view), card) or b""):
            return
        cause = "he would have had to beat with it" if view.rival_size > len(view.seen) else "all his cards are known"
    if card not in view.seen:
        raise IllegalMoveError(f"the rival cannot hold {card.text(cards)}: {cause}")


def _whereabouts(view: View, card: Card) -> str:
    """Of a card that is not unseen."""
    piles = {
        "in your hand": view.hand,
        "in the rival's hand": view.seen,
        "on the table": view.attacks + view.defences,
        "among the discards": view.discarded,
        "at the bottom of the stock": view.stock[-1:],
        "in the stock": view.stock,
    }
    return next((place for place, pile in piles.items() if card in pile), "not in the deck")


def _with(view: View, sight: Sight, history: Sequence[Event]) -> View:
    return View(sight, view.seat, view.rules, view._past._replace(history=tuple(history)))
