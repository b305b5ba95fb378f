"""Plays the bouts of a record, with the moves that people leave out or put in another order."""

import re
from collections.abc import Iterator

from pycards.durak.cards import CARDS, MOVES, Card, Move
from pycards.durak.files.notation import Notation
from pycards.durak.files.shorthand import RUSSIAN_WORDS, as_meant, with_attacks
from pycards.durak.files.words import parse_cards, split_cards
from pycards.durak.game import Game
from pycards.durak.position import Position
from pycards.errors import IllegalMoveError, InputError

_BOUT_NUMBER = r"^\d+(\s*[.):]|\s|$)"
_SYNONYMS = {"TAKES": "TAKE", "TAKEN": "TAKE", "TRANSFERS": "TRANSFER"}
_SYNONYMS |= {russian.upper(): english.upper() for russian, english in RUSSIAN_WORDS.items()}
_DONE = Move("done")


def moves_in(line: str, notation: Notation) -> Iterator[Move]:
    """`line` has been through `text.clean`. Its number, its slashes and the word `beat` are only for the eye."""
    words = (_SYNONYMS.get(word, word) for word in split_cards(re.sub(_BOUT_NUMBER, "", line).replace("/", " ")))
    for word in words:
        if word in ("TAKE", "DONE"):
            yield Move(word)
        elif word == "TRANSFER":
            if not (cards := parse_cards(next(words, ""), notation)):
                raise InputError("a transfer needs its card after the word")
            yield Move(f"transfer {CARDS[cards[0]]}")
        elif word != "BEAT":
            yield from (MOVES[card] for card in parse_cards(word, notation))


def close_bout(game: Game) -> None:
    """Another bout follows, so the attacker of this one is done."""
    if _DONE in game.position.legal_moves():
        game.play(_DONE)
    if game.position.attacks:
        raise IllegalMoveError("the bout is not over, but another follows: the defender must beat or take")


def play_bout(game: Game, moves: list[Move], cards: str) -> None:
    # Cards that were laid together with another. In a `Game` each waits until those before it are answered.
    laid_early: list[Card] = []
    for count, move in enumerate(moves):
        position = game.position
        if count and move == _DONE and move not in position.legal_moves():
            continue  # there was nothing to add, so it went without saying
        if count and not position.attacks:
            raise IllegalMoveError(f"{move.text(cards)} comes after the end of the bout: nothing more could be added")
        may_join = count and moves[count - 1] != _DONE and not move.is_transfer
        if may_join and move.card and _could_be_laid_early(position, [*laid_early, move.card]):
            laid_early.append(move.card)
            continue
        _play(game, move, cards)
        while laid_early and game.position.to_move == position.attacker:
            game.play(laid_early.pop(0), cards)
    if laid_early:
        raise IllegalMoveError(f"{laid_early[0].text(cards)} was laid with another card, which must be answered first")


def _play(game: Game, move: Move, cards: str) -> None:
    position = game.position
    if position.adding and move != _DONE and move not in position.hands[position.attacker]:
        game.play(_DONE)
    game.play(as_meant(move, game.position), cards)


def _could_be_laid_early(position: Position, cards: list[Card]) -> bool:
    """Whether the attacker could have put these on the table before the defender's turn."""
    attacker = position.attacker
    if position.to_move == attacker or cards[-1] not in position.hands[attacker]:
        return False
    try:
        with_attacks(position, cards)
    except InputError:
        return False
    return True
