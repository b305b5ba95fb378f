"""Draws cards and positions, for `analyse`, `review`, `play` and `follow`."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich.table import Table
from rich.text import Text

from pycards import InputError, durak
from pycards.cli import terminal
from pycards.durak.play.players import worth

_Sorted = TypeVar("_Sorted", durak.Card, durak.Move)
_RED = (durak.Suit.HEARTS, durak.Suit.DIAMONDS)
_RUSSIAN_SUITS = str.maketrans("♥♦♣♠", "ЧБКП")


class Screen:
    def __init__(self, trump: durak.Suit, cards: str, players: Sequence[str] = ("Player 1", "Player 2")) -> None:
        self.trump = trump
        self.notation = cards
        self.players = players
        self.console = terminal.console()
        self.has_symbols = self.console.encoding.startswith("utf")

    def say(self, *parts: str | Text) -> None:
        self.console.print(Text.assemble(*parts))

    def rows(self, rows: Iterable[Sequence[str | Text]]) -> None:
        """Aligned columns, of which only the last wraps."""
        grid = Table.grid(padding=(0, 2))
        for row in rows:
            grid.add_row(*row)
        for column in grid.columns[:-1]:
            column.no_wrap = True
        with self.console.capture() as drawn:
            self.console.print(grid)
        for line in drawn.get().splitlines():
            print(line.rstrip())

    def card(self, card: durak.Card) -> Text:
        name = card.text(self.notation)
        if card.suit and self.has_symbols:
            name = name[:-1].replace("T", "10") + card.suit.symbol
        colour = "red" if card.suit in _RED or card.name == "RJ" else ""
        return Text(self.showable(name), style=f"{colour} bold" if card.suit == self.trump else colour)

    def showable(self, words: object) -> str:
        """A terminal without suit symbols may lack `±` too, and its '?' would look like an unseen card."""
        return str(words) if self.has_symbols else in_letters(str(words)).replace("±", "+-")

    def note(self, note: str) -> None:
        self.say()
        self.rows([(self.showable(note),)])

    def with_symbols(self, message: str) -> str:
        """The message, with the cards that it names written as on the screen."""

        def redrawn(word: str) -> str:
            name = word.rstrip(",:")
            try:
                return self.card(durak.Card(name, self.notation)).plain + word[len(name) :]
            except InputError:
                return word

        return " ".join(map(redrawn, message.split(" ")))

    def cards(self, cards: Iterable[durak.Card | None]) -> Text:
        return Text(" ").join(self.card(card) if card else Text("?") for card in cards) or Text("none", style="dim")

    def move(self, move: durak.Move) -> Text:
        if move.card is None:
            return Text(move.name)
        return Text.assemble("transfer " * move.is_transfer, self.card(move.card))

    def cheapest_first(self, moves: Iterable[_Sorted]) -> list[_Sorted]:
        """By rank, which is what a throw-in goes by, with the trumps and then the jokers last."""
        return sorted(moves, key=lambda move: worth(move, self.trump))

    def moves(self, moves: Sequence[durak.Move]) -> Text:
        return Text(", " if any(move.is_transfer for move in moves) else " ").join(
            map(self.move, self.cheapest_first(moves))
        )

    def table(self, attacks: Sequence[durak.Card], defences: Sequence[durak.Card]) -> Text:
        """Each attack card, with the card that beat it after a slash."""
        piles = ([card, *defences[turn : turn + 1]] for turn, card in enumerate(attacks))
        return Text(" ").join(Text("/").join(map(self.card, pile)) for pile in piles)

    def trump_suit(self) -> Text:
        symbol = f"{self.trump.symbol} " if self.has_symbols else ""
        return Text(symbol + self.trump.name.lower(), style="red" if self.trump in _RED else "")

    def outcome(self, outcome: durak.Outcome) -> str:
        if outcome.winner is not None:
            return f"a win for {self.players[outcome.winner].lower()}"
        return "a draw" if outcome is durak.Outcome.DRAW else "unknown"

    def bout(self, bout: durak.Bout) -> Text:
        story = Text()
        if bout.transfers:
            story += Text.assemble(self.cards(bout.attacks[: bout.attacks.index(bout.transfers[0])]))
            for turn, card in enumerate(bout.transfers, bout.leader + 1):
                story += Text.assemble(f", {self.players[turn % 2].lower()} transfers with ", self.card(card))
            story += ": "
        story += self.table(bout.attacks, bout.defences)
        if bout.taken:
            story += f", {self.players[1 - bout.attacker].lower()} takes" if bout.transfers else ", taken"
        for seat, cards in bout.draws:
            story += Text.assemble(f"; {self.players[seat].lower()} draws ", self.cards(cards))
        return story

    def position(self, position: durak.Position, *, with_rules: bool = False) -> None:
        self.rows(self._rows(position, position.hands, is_over=bool(position.outcome))[not with_rules :])

    def view(self, view: durak.View, *, with_the_rest: bool = True) -> None:
        rivals = (*view.seen, *[None] * (view.rival_size - len(view.seen)))
        rows = self._rows(view, (rivals, view.hand) if view.seat else (view.hand, rivals), is_over=False)
        discarded = self.cards(view.discarded) if view.discarded else Text("none listed")
        self.rows(rows + [("Discarded", "", discarded), ("Unseen", "", self.cards(view.unseen))] * with_the_rest)

    def _rows(
        self, seen: durak.Position | durak.View, hands: Sequence[Sequence[durak.Card | None]], *, is_over: bool
    ) -> list[tuple[str, str, Text]]:
        rows = [
            ("Rules", "", Text(str(seen.rules))),
            ("Trump", "", self.trump_suit()),
            ("Stock", "top first" if seen.stock else "", self.cards(seen.stock)),
        ]
        for seat, hand in enumerate(hands):
            role = "attacking" if seat == seen.attacker else "taking" if seen.taking else "defending"
            rows.append((self.players[seat], "" if is_over else role, self.cards(hand)))
        return [*rows, ("Table", "", self.table(seen.attacks, seen.defences))] if seen.attacks else rows


def count(number: int, noun: str = "card") -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def in_letters(text: str) -> str:
    """Russian cards as a keyboard can type them, and any terminal with Cyrillic can show them."""
    return text.translate(_RUSSIAN_SUITS)
