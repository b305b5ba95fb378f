"""Draws cards and positions, for `analyse` and `play`."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from pycards import InputError, durak
from pycards.cli import terminal
from pycards.cli.durak.interactive.keyboard import in_letters

_RED = (durak.Suit.HEARTS, durak.Suit.DIAMONDS)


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

    def showable(self, text: str) -> str:
        return text if self.has_symbols else in_letters(text)

    def with_symbols(self, message: str) -> str:
        """The message, with the cards that it names written as on the screen."""

        def redrawn(word: str) -> str:
            try:
                return self.card(durak.Card(word, self.notation)).plain + "," * word.endswith(",")
            except InputError:
                return word

        return " ".join(map(redrawn, message.split(" ")))

    def cards(self, cards: Iterable[durak.Card]) -> Text:
        return Text(" ").join(map(self.card, cards)) or Text("none", style="dim")

    def move(self, move: durak.Move) -> Text:
        if move.card is None:
            return Text(move.name)
        return Text.assemble("transfer " * move.is_transfer, self.card(move.card))

    def moves(self, moves: Sequence[durak.Move]) -> Text:
        return Text(", " if any(move.is_transfer for move in moves) else " ").join(map(self.move, moves))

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

    def position(self, position: durak.Position, *, with_rules: bool = False) -> None:
        rows: list[tuple[str, str, str | Text]] = [
            ("Trump", "", self.trump_suit()),
            ("Stock", "top first" if position.stock else "", self.cards(position.stock)),
        ]
        if with_rules:
            rows.insert(0, ("Rules", "", str(position.rules)))
        for seat, hand in enumerate(position.hands):
            role = "attacking" if seat == position.attacker else "taking" if position.taking else "defending"
            rows.append((self.players[seat], "" if position.outcome else role, self.cards(hand)))
        if position.attacks:
            rows.append(("Table", "", self.table(position.attacks, position.defences)))
        self.rows(rows)
