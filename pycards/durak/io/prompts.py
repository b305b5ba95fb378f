"""Moves as people type them at a prompt: their own against the computer, or both players' in a followed game."""

import contextlib
import functools
import itertools
import random
import re
from collections.abc import Sequence

from pycards.durak.cards import Card, Move, notation_for, split_cards
from pycards.durak.game import Game, state_of
from pycards.durak.io.bouts import SYNONYMS, Step, close_bout, play_bout, read_bout
from pycards.durak.one_sided import laid_beside
from pycards.durak.position import Position
from pycards.durak.view import View
from pycards.errors import InputError
from pycards.text import clean

_AT_A_PROMPT = {"t": "take", "d": "done"}


def follow(game: Game, waiting: Sequence[Card], answer: str, cards: str) -> tuple[Game, Sequence[Card]]:
    """A one-sided game after a line of the cards that fell or were drawn, and the attack cards that wait to be played.

    The open bout is read again from its start, as a record's would be, since the new cards may answer any of its own.
    """
    words = (_AT_A_PROMPT.get(word.lower(), word) for word in clean(answer).split())
    steps, drawn = read_bout(" ".join(words).upper(), notation_for(cards))
    game = game.copy()
    if game.to_draw and not drawn:
        steps, drawn = [], " ".join(step.move.text(cards) for step in steps)
    if not steps and not drawn:
        raise ValueError("nothing was typed")
    earlier: list[Move] = []
    while steps and game.moves and state_of(game).attacks:
        move = game.undo()
        if earlier or move != "done" or state_of(game).attacker == game.seat:  # the rival may add to his lead yet
            earlier.insert(0, move)
    if steps:
        waiting = play_bout(game, [*map(Step, [*earlier, *map(Move, waiting)]), *steps], cards)
    if drawn:
        close_bout(game, "cards are drawn")
        game.draw(drawn, cards)
    if state_of(game).adding and state_of(game).attacker != game.seat:
        game.play("done")
    with_waiting(game, waiting, cards)
    return game, waiting


def with_waiting(game: Game, waiting: Sequence[Card], cards: str) -> View:
    """The table as it lies, with the attack cards that wait."""
    assert game.seat is not None
    return functools.reduce(lambda view, card: laid_beside(view, card, cards), waiting, game.view(game.seat))


def typed_moves(answer: str, view: View, cards: str) -> list[Move]:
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


def _moves_in(answer: str, cards: str) -> list[Move]:
    words = _AT_A_PROMPT.get(answer.lower()) or " ".join(SYNONYMS.get(word, word) for word in answer.lower().split())
    words = words.removeprefix("beat ")
    if words.endswith("transfer"):
        raise ValueError("a transfer needs its card after the word")
    try:
        return [Move(words.replace(" ", "").replace("transfer", "transfer "), cards)]
    except InputError:
        several = re.findall(r"(?:transfer )?\S+", " ".join(split_cards(clean(words))).lower())
        if len(several) < 2:
            raise
        return [Move(word, cards) for word in several]


def _checked(moves: Sequence[Move], position: Position, cards: str) -> list[Move]:
    seat = position.to_move
    attacking = seat == position.attacker
    checked: list[Move] = []
    for count, move in enumerate(moves):
        if move.card and move.card in [earlier.card for earlier in checked]:
            raise ValueError(f"{move.card.text(cards)} was typed twice")
        if count and moves[count - 1].card is None:
            raise ValueError(f"nothing can follow {moves[count - 1]}")
        if not count or (position.attacks and position.to_move == seat):
            checked.append(_as_meant(move, position))
            position = position.play(checked[-1], cards)
            attacking |= checked[-1].is_transfer
        elif not attacking:
            raise ValueError(f"after {moves[count - 1].text(cards)} there is nothing left to answer")
        elif move != "done":  # which goes without saying here
            position = _laid_beside(position, move, cards)
            checked.append(move)
    return checked


def _as_meant(move: Move, position: Position) -> Move:
    """A card that can only transfer needs no word before it."""
    legal = position.legal_moves()
    return Move(f"transfer {move}") if move not in legal and f"transfer {move}" in legal else move


def _laid_beside(position: Position, move: Move, cards: str) -> Position:
    """The position with another attack card, laid before the defender has answered the last."""
    if not position.attacks or move.card is None or move.is_transfer:
        raise ValueError(f"{move.text(cards)} cannot be added")
    after = laid_beside(View.of(position, position.attacker), move.card, cards).position
    assert after
    return after
