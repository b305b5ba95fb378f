"""Fills the `?` of a view with cards. The kernel judges every filling, so no rule is repeated here."""

import random

from pycards.durak.files.views import UNSEEN, Sight
from pycards.durak.kernel import Game, Refusal
from pycards.durak.rules import Rules, deck_of, switches
from pycards.errors import InputError


def counted(sight: Sight, rules: Rules) -> tuple[Sight, bytes]:
    """The sight in order, with all that counting reveals, and the cards that it still cannot place."""
    _, attacks, defences, _, _ = sight.bout
    piles = b"".join([*sight.hands, sight.stock])
    listed = piles.translate(None, bytes([UNSEEN])) + attacks + defences + sight.discarded
    Game.create(switches(rules), sight.trump, listed, b"", b"")  # refuses a card that is doubled or not in the deck
    unseen, gaps = deck_of(rules).translate(None, listed), piles.count(UNSEEN)
    if gaps > len(unseen):
        raise InputError(f"there are more '?' than cards for them: {gaps} against {len(unseen)} that are not listed")

    (first, second), stock, discarded = sight.hands, sight.stock, sight.discarded
    if not gaps:
        discarded, unseen = discarded + unseen, b""
    elif len(unseen) == 1 or (len(unseen) == gaps and UNSEEN not in stock):
        (first, second, stock), unseen = _filled(sight, unseen), b""
    hands = bytes(sorted(first)), bytes(sorted(second))
    return Sight(sight.trump, hands, stock, sight.bout, bytes(sorted(discarded))), unseen


def first_fit(sight: Sight, rules: Rules, unseen: bytes) -> Game:
    """A game that fits, and is always the same one. Raises a `Refusal` if there is none."""
    try:
        return _game(sight, rules, unseen)
    except Refusal:
        # The table can show that the rival lacks certain cards, or that he has one of a few.
        holdable = _holdable(sight, rules, unseen)
        size = _gaps_in_hands(sight)
        for start in range(len(holdable) - size + 1):
            if game := _with_hand(sight, rules, holdable[start : start + size], unseen):
                return game
        raise


def random_fit(sight: Sight, rules: Rules, unseen: bytes, rng: random.Random) -> Game:
    """Each game that fits is equally likely. There must be one."""
    holdable, size = _holdable(sight, rules, unseen), _gaps_in_hands(sight)
    while True:
        hand, shuffled = bytes(rng.sample(holdable, size)), bytes(rng.sample(unseen, len(unseen)))
        if game := _with_hand(sight, rules, hand, shuffled):
            return game


def _holdable(sight: Sight, rules: Rules, unseen: bytes) -> bytes:
    """Where a defender must beat if he can, one who takes holds none of the cards that would."""
    attacker, attacks, defences, taking, _ = sight.bout
    if not taking or UNSEEN not in sight.hands[1 - attacker]:
        return unseen
    given_up_on = attacks[len(defences) :][:1]

    def may_take_holding(card: int) -> bool:
        try:
            Game.create(switches(rules), sight.trump, b"", bytes([card]), b"", False, given_up_on, b"", True)
        except Refusal:
            return False
        return True

    return bytes([card for card in unseen if may_take_holding(card)])


def _with_hand(sight: Sight, rules: Rules, hand: bytes, unseen: bytes) -> Game | None:
    try:
        return _game(sight, rules, hand + unseen.translate(None, hand))
    except Refusal:
        return None


def _gaps_in_hands(sight: Sight) -> int:
    return b"".join(sight.hands).count(UNSEEN)


def _game(sight: Sight, rules: Rules, cards: bytes) -> Game:
    first, second, stock = _filled(sight, cards)
    return Game.create(switches(rules), sight.trump, first, second, stock, *sight.bout)


def _filled(sight: Sight, cards: bytes) -> list[bytes]:
    """The two hands and the stock, with the cards in place of each `?` in turn."""
    supply = iter(cards)
    return [bytes([next(supply) if card == UNSEEN else card for card in pile]) for pile in (*sight.hands, sight.stock)]
