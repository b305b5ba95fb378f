"""The turns of a console game of cartel."""

import re
from collections.abc import Sequence
from random import Random

from pycards import cartel
from pycards.cli import prompts, terminal
from pycards.cli.cartel.view import Baron, View

HELP = """\
  d ROW COLUMN  Place a dealer. He sells on his cell and the eight around it.
                Each cell pays 2,520 a round, shared by all who sell there.
  p ROW COLUMN  Call a policeman. He fines every dealer in his row and column
                1,050 a round, yours too.
  hint          Suggest a move.
  undo          Take back the last human move, and the computer's moves since.
  quit          Leave the game.
Incomes are paid after each round. Once someone reaches the target, or the
board is full, the richest baron wins."""

_MOVE = re.compile(r"(d|dealer|p|police|policeman)[\s,]*(-?\d{1,20})[\s,]+(-?\d{1,20})[\s,]*")


class Match:
    """A game, those who play it, and the console on which they see it."""

    def __init__(self, game: cartel.Game, barons: Sequence[Baron], strategy: cartel.Strategy, chance: Random) -> None:
        self.game = game
        self.barons = barons
        self.strategy = strategy
        self.chance = chance
        self.view = View(terminal.console(), game, barons)
        self.abandoned = False

    def play(self) -> None:
        if any(baron.is_human for baron in self.barons):
            print("\nType d ROW COLUMN for a dealer, p ROW COLUMN for a policeman, or help.")
        while not (self.game.winners or self.abandoned):
            baron = self.barons[self.game.to_move]
            if baron.is_human:
                self.view.show_position()
                while not prompts.ask(self.view.question(), self._obey):
                    pass
            else:
                self._make(self.strategy(self.game, self.chance))
        if self.game.winners:
            self.view.show_position()
            self.view.show_result()

    def _obey(self, answer: str) -> bool:
        """Do as a human says, and tell whether that ends the turn."""
        match answer.lower():
            case "help" | "h" | "?":
                print(HELP)
                return False
            case "hint":
                move = cartel.greedy(self.game, self.chance)
                print(f"Try {move.piece.value[0]} {move.row + 1} {move.column + 1}")
                return False
            case "undo" | "u":
                self._undo()
            case "quit" | "q":
                self.abandoned = True
            case words:
                self._make(_parse_move(words))
        return True

    def _make(self, move: cartel.Move) -> None:
        player = self.game.to_move
        self.game.play(move)
        self.view.announce(player, move)

    def _undo(self) -> None:
        if not any(baron.is_human for baron in self.barons[: len(self.game.moves)]):
            raise ValueError("there is no human move to undo")
        self.game.undo()
        while not self.barons[self.game.to_move].is_human:
            self.game.undo()
        print(f"Back to before {self.barons[self.game.to_move].mark}'s last move.")


def _parse_move(words: str) -> cartel.Move:
    found = _MOVE.fullmatch(words)
    if not found:
        raise ValueError("type d or p, a row and a column, like d 3 4; or help, hint, undo or quit")
    piece = cartel.Piece.DEALER if words.startswith("d") else cartel.Piece.POLICE
    return cartel.Move(piece, int(found[2]) - 1, int(found[3]) - 1)
