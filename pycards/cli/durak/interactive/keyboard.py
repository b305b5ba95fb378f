"""Understands moves as a person types them."""

import contextlib
import itertools
import random
import re
from collections.abc import Sequence

from pycards import InputError, durak
from pycards.durak.io.records import RUSSIAN_WORDS, as_meant, with_attacks
from pycards.durak.notation import split_cards
from pycards.text import clean

_RUSSIAN_SUITS = str.maketrans("♥♦♣♠", "ЧБКП")
_SHORT_WORDS = {"t": "take", "d": "done"}


def typed_moves(answer: str, view: durak.View, cards: str) -> list[durak.Move]:
    """The moves that are meant, or a `ValueError` if any of them is illegal.

    A card that can only transfer needs no word before it, and defences may come in any order. An attacker's later
    cards may have to wait for the defender's replies, but will be legal whatever those are.
    """
    moves = _moves_in(answer, cards)
    position = view.sample(random.Random(0))  # not the real one, so that no refusal can depend on a hidden card
    try:
        return _checked(moves, position, cards)
    except ValueError:
        if view.seat != view.attacker and len(moves) <= len(view.attacks) and all(move.card for move in moves):
            for order in itertools.permutations(moves):
                with contextlib.suppress(ValueError):
                    return _checked(order, position, cards)
        raise


def _moves_in(answer: str, cards: str) -> list[durak.Move]:
    words = _SHORT_WORDS.get(answer.lower(), answer.lower())
    for russian, english in RUSSIAN_WORDS.items():
        words = words.replace(russian, english)
    if words.endswith("transfer"):
        raise ValueError("a transfer needs its card after the word")
    try:
        return [durak.Move(words.replace(" ", "").replace("transfer", "transfer "), cards)]
    except InputError:
        several = re.findall(r"(?:transfer )?\S+", " ".join(split_cards(clean(words))).lower())
        if len(several) < 2:
            raise
        return [durak.Move(word, cards) for word in several]


def _checked(moves: Sequence[durak.Move], position: durak.Position, cards: str) -> list[durak.Move]:
    seat = position.to_move
    attacking = seat == position.attacker
    checked: list[durak.Move] = []
    for count, move in enumerate(moves):
        if move.card and move.card in [earlier.card for earlier in checked]:
            raise ValueError(f"{move.card.text(cards)} was typed twice")
        if count and moves[count - 1].card is None:
            raise ValueError(f"nothing can follow {moves[count - 1]}")
        if not count or (position.attacks and position.to_move == seat):
            checked.append(as_meant(move, position))
            position = position.play(checked[-1], cards)
            attacking |= checked[-1].is_transfer
        elif not attacking:
            raise ValueError(f"after {moves[count - 1].text(cards)} there is nothing left to answer")
        elif move != "done":  # which goes without saying here
            position = _laid_beside(position, move, cards)
            checked.append(move)
    return checked


def _laid_beside(position: durak.Position, move: durak.Move, cards: str) -> durak.Position:
    """The position with another attack card, laid before the defender has answered the last."""
    if not position.attacks or move.card is None or move.is_transfer:
        raise ValueError(f"{move.text(cards)} cannot be added")
    if move.card not in position.hands[position.attacker]:
        raise ValueError(f"the attacker does not hold {move.text(cards)}")
    try:
        return with_attacks(position, [move.card])
    except InputError as error:
        raise ValueError(error.cause.replace(move.name, move.text(cards))) from None


def russian_hint(answer: str, cards: str) -> str:
    is_cyrillic = any("\u0400" <= letter <= "\u04ff" for letter in answer)
    return " For Russian cards, start with --cards ru." if is_cyrillic and cards != "ru" else ""


def in_letters(text: str) -> str:
    """Russian cards as a keyboard can type them, and any terminal with Cyrillic can show them."""
    return text.translate(_RUSSIAN_SUITS)
