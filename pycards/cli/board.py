"""Draws a game of cartel, with the marks that the barons choose. Colour only repeats what the characters say.

A cell is three characters: in the middle its piece, or whether anyone sells there; at the sides the policed lines
through it, or brackets around the last move.
"""

import colorsys
import string
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.color import Color
from rich.columns import Columns
from rich.console import Console
from rich.style import Style
from rich.table import Table
from rich.text import Text

from pycards import cartel

POLICEMAN, EMPTY, SALES = "P", ".", ":"
RESERVED_MARKS = {POLICEMAN: "a policeman", EMPTY: "an empty cell", SALES: "an empty cell in a sales area"}
# Letters and symbols by Unicode's account, but drawn as nothing, or as a sign of bad input.
_BLANKS = "\u1160\u2800\uffa0\ufffc\ufffd"

CELL_WIDTH = 3
BAR_WIDTH = 10
POLICEMAN_STYLE = Style(color="bright_white", bgcolor="blue", bold=True)
LINE_STYLE = Style(color="bright_blue")
SHARED_AREA_STYLE = Style(color="grey82", bgcolor="grey30")


class Baron(NamedTuple):
    mark: str
    is_human: bool


class Colours(NamedTuple):
    dealer: Style
    area: Style
    bar: Style


class View:
    def __init__(self, console: Console, game: cartel.Game, barons: Sequence[Baron]) -> None:
        self.console = console
        self.game = game
        self.barons = barons
        self.colours = [_colours(player) for player in range(game.players)]
        # Indexed by whether the row is policed, plus 2 if the column is.
        self.lines = " -|+" if console.options.ascii_only else " ─│┼"

    def announce(self, player: int, move: cartel.Move) -> None:
        deed = "places a dealer on" if move.piece is cartel.Piece.DEALER else "calls the police to"
        self.console.print(self._badge(player) + f" {deed} row {move.row + 1}, column {move.column + 1}.")

    def question(self) -> Text:
        player = self.game.to_move
        colour = self.colours[player].dealer + Style(bold=False)
        return Text.assemble("Your move, ", (self.barons[player].mark, colour), ":")

    def show_position(self) -> None:
        moves = self.game.moves
        round_number = (len(moves) - bool(self.game.winners)) // self.game.players + 1
        accounts = self._accounts()
        self.console.print(f"\nRound {round_number}, target {self.game.target:,}", style="bold")
        self.console.print(Columns([self._board(moves[-1] if moves else None), accounts], padding=(0, 2)))
        self.console.print(Text("\n") + self._legend())

    def show_result(self) -> None:
        money = self.game.money
        endings = {
            "the target is reached": max(money) >= self.game.target,
            "the board is full": not self.game.free_cells(),
        }
        reason = " and ".join(ending for ending, happened in endings.items() if happened)
        self.console.print(f"\nGame over: {reason}.", style="bold")
        for player in sorted(range(self.game.players), key=money.__getitem__, reverse=True):
            place = 1 + sum(amount > money[player] for amount in money)
            self.console.print(Text.assemble(f"{place:>3}. ", self._badge(player), f" {money[player]:>12,}"))
        winners = Text(" and ").join(self._badge(player) for player in self.game.winners)
        self.console.print(winners + (" wins!" if len(self.game.winners) == 1 else " share the win!"))

    def _board(self, last_move: cartel.Move | None) -> Text:
        """The board, cut into bands of columns if the terminal is too narrow for it."""
        rows, columns = range(self.game.rows), range(self.game.columns)
        cells = [[self.game.cell(row, column) for column in columns] for row in rows]
        police = [(row, column) for row in rows for column in columns if _is_policeman(cells[row][column])]
        policed_rows, policed_columns = {row for row, _ in police}, {column for _, column in police}

        def draw(row: int, column: int) -> Text:
            if last_move and (row, column) == (last_move.row, last_move.column):
                return self._cell(cells[row][column], "[]")
            if _is_policeman(cells[row][column]):
                return self._cell(cells[row][column], "  ")
            line = self.lines[(row in policed_rows) + 2 * (column in policed_columns)]
            return self._cell(cells[row][column], line + line)

        margin = len(str(len(rows))) + 1
        band_width = max(1, (self.console.width - margin) // CELL_WIDTH)
        lines = []
        for start in columns[::band_width]:
            band = columns[start : start + band_width]
            lines.append(Text(" " * margin + "".join(f"{column + 1:^{CELL_WIDTH}}" for column in band), "dim"))
            for row in rows:
                label = Text(f"{row + 1} ".rjust(margin), "dim")
                lines.append(Text.assemble(label, *(draw(row, column) for column in band)))
        return Text("\n", no_wrap=True).join(lines)

    def _cell(self, cell: cartel.Cell, sides: str) -> Text:
        if _is_policeman(cell):
            return Text(POLICEMAN.join(sides), POLICEMAN_STYLE)
        if cell.owner is not None:
            return Text(self.barons[cell.owner].mark.join(sides), self.colours[cell.owner].dealer)
        if cell.barons:
            style = SHARED_AREA_STYLE if len(cell.barons) > 1 else self.colours[min(cell.barons)].area
        else:
            style = Style.null()
        middle = SALES if cell.sellers else EMPTY
        return Text.assemble((sides[0], LINE_STYLE), middle, (sides[1], LINE_STYLE), style=style)

    def _accounts(self) -> Table:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        table.add_column("Baron")
        table.add_column("Money", justify="right", overflow="fold")
        table.add_column("Income", justify="right", overflow="fold")
        table.add_column("To the target")
        for player, (money, income) in enumerate(zip(self.game.money, self.game.incomes, strict=True)):
            who = self._badge(player) + (" human" if self.barons[player].is_human else " computer")
            table.add_row(who, f"{money:,}", f"{income:+,}", self._progress(player, money))
        return table

    def _progress(self, player: int, money: int) -> Text:
        percent = min(max(100 * money // self.game.target, 0), 100)
        done = percent * BAR_WIDTH // 100
        full, empty = ("#", ".") if self.console.options.ascii_only else ("■", "·")
        return Text.assemble(
            (full * done, self.colours[player].bar), (empty * (BAR_WIDTH - done), "dim"), f" {percent:>3}%"
        )

    def _legend(self) -> Text:
        return Text.assemble(
            (f" {POLICEMAN} ", POLICEMAN_STYLE),
            " policeman   ",
            (" ".join(self.lines[1:]), LINE_STYLE),
            " policed   ",
            (f" {SALES} ", SHARED_AREA_STYLE),
            " sales area   [ ] last move",
        )

    def _badge(self, player: int) -> Text:
        padding = " " if self.console.color_system and not self.console.no_color else ""
        return Text.assemble((padding + self.barons[player].mark + padding, self.colours[player].dealer))


def _is_policeman(cell: cartel.Cell) -> bool:
    return cell.piece is cartel.Piece.POLICE


def _colours(player: int) -> Colours:
    hue = (0.08 + 0.382 * player) % 1  # steps of the golden angle keep any number of hues well apart
    bright, dark = (
        Color.from_rgb(*(255 * part for part in colorsys.hsv_to_rgb(hue, 0.7, value))) for value in (0.95, 0.35)
    )
    return Colours(
        Style(color="grey0", bgcolor=bright, bold=True), Style(color=bright, bgcolor=dark), Style(color=bright)
    )


class Marks:
    """The marks of one game, as the barons choose them."""

    def __init__(self) -> None:
        self._meanings = dict(RESERVED_MARKS)
        self._letters = _letters()
        self._suggestion = next(self._letters)

    def suggest(self) -> str:
        """The first letter that is still free."""
        while self._suggestion in self._meanings:
            self._suggestion = next(self._letters)
        return self._suggestion

    def take(self, answer: str) -> str:
        """The next baron's mark, or a `ValueError` that says why it will not do."""
        mark = _composed(answer)
        if len(mark) != 1:
            raise ValueError("a mark is just one character")
        if unicodedata.category(mark)[0] in "CMZ" or mark in _BLANKS:  # control, combining, space
            raise ValueError("a mark must be visible")
        if cell_len(mark) != 1:
            raise ValueError("that character is too wide for the board")
        if mark in self._meanings:
            raise ValueError(f"'{mark}' already marks {self._meanings[mark]}")
        self._meanings[mark] = f"baron {len(self._meanings) - len(RESERVED_MARKS) + 1}"
        return mark


def split_marks(text: str) -> list[str]:
    """A mark for each baron, from a text such as "AB"."""
    return list(map(Marks().take, _composed(text)))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)  # some keyboards type a letter and its accent apart


def _letters() -> Iterator[str]:
    yield from string.ascii_uppercase
    for letter in map(chr, range(sys.maxunicode)):
        if unicodedata.category(letter) in ("Lu", "Ll") and letter == _composed(letter) and cell_len(letter) == 1:
            yield letter
