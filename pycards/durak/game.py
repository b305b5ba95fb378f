"""A game in progress: a start and the moves made since, known whole or from one seat, and its record."""

import copyreg
import itertools
import operator
from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any, NamedTuple, Self

from pycards.durak import one_sided
from pycards.durak.bout import Bout, moves_text
from pycards.durak.cards import CARDS, Card, Move, cleaned, notation_for, parse_cards
from pycards.durak.history import LAYING, OCCURRENCES_THAT_DRAW, History, drawn_last, repeated
from pycards.durak.kernel import Memory
from pycards.durak.position import Position, game_of
from pycards.durak.rules import Outcome
from pycards.durak.view import Past, View, covered, stand_in, view_at_start
from pycards.errors import IllegalMoveError, InputError

VERSION = 2
"""That of a one-sided record; a whole one is still 1. Raise it with any change that a release would misread."""

_ENDINGS = {Outcome.FIRST: "# Player 1 wins.", Outcome.SECOND: "# Player 2 wins.", Outcome.DRAW: "# A draw."}
_LEADS = ("# player 1 leads", "# player 2 leads")

HEADINGS = ("version", "rules", "cards", "hands", "deal")
"""In the order written."""
REMARKS = (*_ENDINGS.values(), *_LEADS)

_LOG = ("_states", "_moves", "_pasts")


class Turn(NamedTuple):
    """A move, with the position that it was made in and its index in `Game.moves`."""

    position: Position | View
    move: Move
    moves_before: int


class Game:
    """The moves played from a position, or from a view. Unlike those it changes.

    A game from a view with unseen cards is one-sided: it is told the rival's moves and the seat's draws.
    """

    def __init__(self, position: Position | View, open_hands: bool = False) -> None:
        start = view_at_start(position) if isinstance(position, View) else position
        if isinstance(start, View) and start.position:
            open_hands, start = open_hands or start.stock_size > 1, start.position
        self._start, self._open_hands = start, bool(open_hands)
        self._states = [start]
        self._moves: list[Move] = []
        self._pasts: list[list[Past]] = []  # each seat's, for each position. A view has its own
        if not isinstance(start, View):
            memory = Memory.of(game_of(start), b"")
            sights = (covered(start, self._unseen(start, memory, seat)) for seat in (0, 1))
            self._pasts.append([Past(sight, (), memory) for sight in sights])
        elif open_hands:
            raise ValueError("a view with unseen cards cannot start a game with open hands")
        if isinstance(position, View):
            self._replay(position.history, position.adding)

    @property
    def open_hands(self) -> bool:
        """Whether the players see both hands and the order of the stock."""
        return self._open_hands

    @property
    def start(self) -> Position | View:
        return self._start

    @property
    def seat(self) -> int | None:
        """The one from which a one-sided game is seen."""
        return self._start.seat if isinstance(self._start, View) else None

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def position(self) -> Position | None:
        """None only in a one-sided game, while a card is unseen."""
        state = self._states[-1]
        return state.position if isinstance(state, View) else state

    @property
    def to_draw(self) -> int:
        """How many cards the seat of a one-sided game has drawn, and must name by `draw` before play goes on."""
        return one_sided.to_draw(state) if isinstance(state := self._states[-1], View) else 0

    @property
    def bouts(self) -> tuple[Bout, ...]:
        """The moves by bout. The last may not be over."""
        states, moves = tuple(self._states), self.moves
        ends = [end for end in range(1, len(states)) if not states[end].attacks or end == len(moves)]
        spans = itertools.pairwise([0, *ends])
        return tuple(Bout(states[start : end + 1], moves[start:end]) for start, end in spans)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None until it has. The third time that a position occurs between bouts is a draw."""
        state = self._states[-1]
        if state.attacks or self.to_draw:
            return None
        position = stand_in(state)[0] if isinstance(state, View) else state
        return Outcome.DRAW if repeated(position, self._history, OCCURRENCES_THAT_DRAW) else position.outcome

    @property
    def seen_twice(self) -> frozenset[Position]:
        """The positions that would draw the game by occurring once more, and that still can, if they are known."""
        return repeated(self.position, self._history, OCCURRENCES_THAT_DRAW - 1) if self.position else frozenset()

    def turns(self, seat: int) -> tuple[Turn, ...]:
        """The moves that the seat has made."""
        _check_seat(seat)
        played = enumerate(zip(self._states, self._moves, strict=False))
        return tuple(Turn(position, move, index) for index, (position, move) in played if position.to_move == seat)

    def view(self, seat: int) -> View:
        """All that the seat knows. Cards that were not in the starting position are discards, and known as such."""
        _check_seat(seat)
        if isinstance(state := self._states[-1], Position):
            past = self._pasts[-1][seat]
            return View(covered(state, self._unseen(state, past.memory, seat)), seat, state.rules, past)
        if seat != state.seat:
            raise ValueError(f"this game is known only as seat {state.seat} sees it")
        return state

    def play(self, move: Move | Card | str, cards: str = "en") -> None:
        """Make a move. An illegal one raises `IllegalMoveError`, which says why."""
        try:
            move = move if isinstance(move, Move) else Move(move, cards)
        except InputError as error:
            raise IllegalMoveError(error.cause) from None
        state = self._states[-1]
        if self.to_draw:
            raise IllegalMoveError(f"the cards drawn must be named first, and there are {self.to_draw}")
        if isinstance(state, View) and (last := one_sided.shown(state, move.card)):
            self._states[-1] = last
            return
        if self.outcome:
            raise IllegalMoveError("the game is over")
        if isinstance(state, View):
            if state.adding and state.attacker != state.seat and (move == "take" or move.card in state.hand):
                self._after_done(lambda game: game.play(move, cards))
                return
            self._states.append(one_sided.played(state, move, cards))
        else:
            self._states.append(after := state.play(move, cards))
            self._pasts.append([self._past_after(state, move, after, seat) for seat in (0, 1)])
        self._moves.append(move)

    def draw(self, drawn: str | Iterable[Card | str], cards: str = "en") -> None:
        """Name the cards that the seat has just drawn, in any order. One that is known already may be left out."""
        try:
            words = drawn if isinstance(drawn, str) else " ".join(_in(cards, card) for card in drawn)
            named = [CARDS[number] for number in parse_cards(cleaned(words), notation_for(cards))]
        except InputError as error:
            raise IllegalMoveError(error.cause) from None
        if twice := [card for card in named if named.count(card) > 1]:
            raise IllegalMoveError(f"{twice[0].text(cards)} is named twice")
        state = self._states[-1]
        if self.seat == 1 - state.attacker == 1 - state.to_move and state.attacks:
            self._after_done(lambda game: game.draw(named, cards))
            return
        known = [card for seat, each in drawn_last(self._history) if self.seat in (seat, None) for card in each]
        new = [card for card in named if card not in known]
        if new and not self.to_draw:
            raise IllegalMoveError(f"{new[0].text(cards)} cannot have been drawn: there is no card to name")
        if len(new) != self.to_draw:
            raise IllegalMoveError(f"name every card drawn face down: that is {self.to_draw}, not {len(new)}")
        if new and isinstance(state, View):
            self._states[-1] = one_sided.named(state, new, cards)

    def undo(self) -> Move:
        """Take back the last move, with any draw after it, and return it."""
        if not self._moves:
            raise IllegalMoveError("there is no move to undo")
        del self._states[-1], self._pasts[-1:]
        return self._moves.pop()

    def copy(self) -> Self:
        game = object.__new__(type(self))
        vars(game).update(vars(self), **{name: getattr(self, name).copy() for name in _LOG})
        return game

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """The log holds only immutable values, so just the attributes that a user has added are copied in depth."""
        game = memo[id(self)] = self.copy()
        vars(game).update({name: deepcopy(value, memo) for name, value in vars(self).items() if name not in _LOG})
        return game

    def svg(self, cards: str = "en") -> str:
        """A picture of the position with both hands open, or of a one-sided game's view."""
        state = self._states[-1]
        return state.svg(cards) if isinstance(state, View) else state._picture(state.hands, 0, self.outcome, cards)

    _repr_svg_ = svg

    def text(self, cards: str = "en", *, seat: int | None = None) -> str:
        """The game's record, as `parse_game` reads it. With a `seat`, it has only what that seat saw."""
        if seat is not None and (view := self.view(seat)).seat != self.seat and not self._open_hands:
            return Game(view).text(cards)
        lines = [
            f"Durak game, version {1 if self.seat is None else VERSION}",
            f"rules {self.start.rules}",
            f"cards {cards}",
            f"hands {'open' if self._open_hands else 'hidden'}",
            f"deal {self.start.text(cards=cards)}",
        ]
        bouts = [(self._bout_text(bout, cards), bout.leader) for bout in self.bouts]
        for leader, action, jokers in self._history[-1:]:
            if action == "show" and self.seat == 1 - leader:
                bouts.append((_in(cards, jokers[0] or ""), leader))
        lines += [f"{number:>2}. {moves:<42} {_LEADS[leader]}" for number, (moves, leader) in enumerate(bouts, 1)]
        return "\n".join([*lines, _ENDINGS[self.outcome]] if self.outcome else lines)

    def __str__(self) -> str:
        return self.text()

    def __reduce__(self) -> tuple[type["Game"], tuple[Position | View, bool], object]:
        one_sided_state = {"history": self._history, "adding": self._states[-1].adding}
        return Game, (self.start, self._open_hands), self.moves if self.seat is None else one_sided_state

    def __setstate__(self, state: tuple[Move, ...] | dict[str, Any]) -> None:
        if isinstance(state, dict):
            self._replay(**state)
        else:
            for move in state:
                self.play(move)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        facts = operator.attrgetter("_start", "_moves", "_open_hands", "_history")
        return bool(facts(self) == facts(other))

    def __repr__(self) -> str:
        return f"<Game at {self._states[-1].text()!r} under {self.start.rules}, after {len(self._moves)} moves>"

    @property
    def _history(self) -> History:
        """In a whole game it is the first seat's."""
        return state.history if isinstance(state := self._states[-1], View) else self._pasts[-1][0].history

    def _unseen(self, position: Position, memory: Memory, seat: int) -> bytes:
        return b"" if self._open_hands else memory.unseen(game_of(position), seat)

    def _past_after(self, before: Position, move: Move, after: Position, seat: int) -> Past:
        past = self._pasts[-1][seat]
        if game_of(after).attacks():
            return past.after(before, move, after, ())
        face_down = {*game_of(before).stock()}.intersection(self._unseen(before, past.memory, seat))
        return past.after(before, move, after, face_down.difference(game_of(after).hand(seat)))

    def _after_done(self, sequel: Callable[["Game"], None]) -> None:
        """For a reply or a draw, which shows that the rival has added no more. If it is refused, nothing changes."""
        game = self.copy()
        game.play("done")
        sequel(game)
        self._states, self._moves = game._states, game._moves

    def _replay(self, history: History, adding: bool) -> None:
        """A history has no `done`. What comes next shows where one was said, and at the end `adding` does."""
        for seat, action, cards in history:
            state = self._states[-1]
            if state.attacks and (action in ("discard", "pick up") or (state.adding and seat != state.attacker)):
                self.play("done")
            if action == "draw" and self.to_draw and seat == self.seat and all(cards):
                self.draw(filter(None, cards))
            elif action in (*LAYING, "take") or (action == "show" and self.seat == 1 - seat):
                self.play("take" if action == "take" else f"{'transfer ' * (action == 'transfer')}{cards[0]}")
        if self._states[-1].adding and not adding:
            self.play("done")

    def _bout_text(self, bout: Bout, cards: str) -> str:
        drawn = dict(bout.draws).get(self.seat, ()) if self.seat is not None else ()
        names = [card.text(cards) for card in drawn if card]
        return " ".join([moves_text(bout, cards), *(["draw", *names] if drawn and all(drawn) else [])])


def state_of(game: Game) -> Position | View:
    """The position, or in a one-sided game the view."""
    return game._states[-1]


def _check_seat(seat: int) -> None:
    if seat not in (0, 1):
        raise ValueError(f"the seat must be 0 or 1, not {seat!r}")


def _in(cards: str, card: Card | str) -> str:
    return card.text(cards) if isinstance(card, Card) else card


def _reduce_view(view: View) -> str | tuple[Any, ...]:
    """Only a game can make a history again, so a view that has one is pickled as its seat's game."""
    if view.history:
        return operator.methodcaller("view", view.seat), (Game(view),)
    return view.__reduce_ex__(2)


copyreg.pickle(View, _reduce_view)
