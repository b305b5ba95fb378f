"""`pycards cartel`: the options, the questions that they leave open, and the turns."""

import math
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import click

from pycards import cartel
from pycards.cli import inputs, terminal
from pycards.cli.board import Baron, Marks, View, split_marks

T = TypeVar("T")

USUAL_BARONS, MAX_BARONS = 2, 1000
USUAL_SIDE, MAX_SIDE = 8, 100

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


def _check_target(context: click.Context, option: click.Parameter, target: int | None) -> int | None:
    with inputs.refused_as(click.BadParameter):
        cartel.Game(target=target)
    return target


def _read_marks(context: click.Context, option: click.Parameter, text: str | None) -> list[str] | None:
    if text == "":
        raise click.BadParameter("give a character for each baron, like AB")
    with inputs.refused_as(click.BadParameter):
        return None if text is None else split_marks(text)


def _check_played_by(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not re.fullmatch("[hcHC]+", text):
        raise click.BadParameter("give a letter for each baron, h for a human or c for the computer, like hcc")
    return text


@click.command("cartel")
@click.option("--barons", type=click.IntRange(1, MAX_BARONS), metavar="N", help="How many play.")
@click.option("--rows", type=click.IntRange(1, MAX_SIDE), metavar="N", help="The board's height.")
@click.option("--columns", type=click.IntRange(1, MAX_SIDE), metavar="N", help="The board's width.")
@click.option("--marks", callback=_read_marks, metavar="ABC", help="A character for each baron.")
@click.option(
    "--played-by", callback=_check_played_by, metavar="hcc", help="For each baron, h for a human or c for the computer."
)
@click.option("-y", "--defaults", is_flag=True, help="Take the default for each question that no option answers.")
@click.option("--target", type=int, callback=_check_target, help="The money that wins.  [default: suits the board]")
@click.option("--seed", type=int, help="Make the computer's random choices the same each time.")
def command(
    barons: int | None,
    rows: int | None,
    columns: int | None,
    marks: list[str] | None,
    played_by: str | None,
    defaults: bool,
    target: int | None,
    seed: int | None,
) -> None:
    """Play cartel, in which drug barons compete for a city.

    The game asks for what the options leave open. By default you play the computer on a board of 8 by 8.
    """
    counts = {"--barons": barons, "--marks": len(marks or ""), "--played-by": len(played_by or "")}
    barons = _agreed_count({option: count for option, count in counts.items() if count})
    with inputs.refused_as(click.UsageError):
        cartel.Game(rows or MAX_SIDE, columns or MAX_SIDE, barons or 1)

    print("Cartel: drug barons compete for the city of Brno.")
    setup = Setup(barons, rows, columns, marks, played_by, target, takes_defaults=defaults)
    game = setup.ask_game()
    Match(game, setup.ask_barons(game.players), random.Random(seed)).play()


def _agreed_count(counts: dict[str, int]) -> int | None:
    """The number of barons, from those options that tell it."""
    if len(set(counts.values())) > 1:
        told = ", ".join(f"{option} gives {count}" for option, count in counts.items())
        raise click.UsageError(f"the options disagree on the number of barons: {told}")
    return max(counts.values(), default=None)


@dataclass(frozen=True)
class Setup:
    """What the options say. None is still to be asked."""

    barons: int | None = None
    rows: int | None = None
    columns: int | None = None
    marks: Sequence[str] | None = None
    played_by: str | None = None
    target: int | None = None
    takes_defaults: bool = False

    def ask_game(self) -> cartel.Game:
        # Each answer is tried on the largest board still possible, so that the next question has a good answer too.
        most_rows, most_columns = self.rows or MAX_SIDE, self.columns or MAX_SIDE

        def read_barons(answer: str) -> int:
            return cartel.Game(most_rows, most_columns, terminal.number(answer, MAX_BARONS)).players

        barons = self.barons or self._ask("How many barons?", read_barons, min(USUAL_BARONS, most_rows * most_columns))

        def read_rows(answer: str) -> int:
            return cartel.Game(terminal.number(answer, MAX_SIDE), most_columns, barons).rows

        roomy = barons / self.columns if self.columns else math.sqrt(barons)
        rows = self.rows or self._ask("How many rows?", read_rows, _usual_side(at_least=roomy))

        def read_columns(answer: str) -> int:
            return cartel.Game(rows, terminal.number(answer, MAX_SIDE), barons).columns

        columns = self.columns or self._ask("How many columns?", read_columns, _usual_side(at_least=barons / rows))
        return cartel.Game(rows, columns, barons, self.target)

    def ask_barons(self, count: int) -> list[Baron]:
        barons = []
        marks = Marks()
        for seat in range(count):
            if self.marks:
                mark = self.marks[seat]
            else:
                mark = self._ask(f"Baron {seat + 1}'s mark (one character):", marks.take, marks.suggest())
            if self.played_by:
                is_human = _is_human(self.played_by[seat])
            else:
                is_human = self._ask(f"Is {mark} a human or the computer? (h/c)", _is_human, "c" if seat else "h")
            barons.append(Baron(mark, is_human))
        return barons

    def _ask(self, question: str, convert: Callable[[str], T], default: int | str) -> T:
        return convert(str(default)) if self.takes_defaults else terminal.ask(question, convert, str(default))


def _usual_side(at_least: float) -> int:
    return max(USUAL_SIDE, math.ceil(at_least))


def _is_human(answer: str) -> bool:
    if answer.lower() not in ("h", "human", "c", "computer"):
        raise ValueError("type h for a human or c for the computer")
    return answer.lower().startswith("h")


class Match:
    """A game, those who play it, and the console on which they see it."""

    def __init__(self, game: cartel.Game, barons: Sequence[Baron], chance: random.Random) -> None:
        self.game = game
        self.barons = barons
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
                while not terminal.ask(self.view.question(), self._obey):
                    pass
            else:
                self._make(cartel.DEFAULT_STRATEGY(self.game, self.chance))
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
                move = cartel.look_ahead(self.game, random.Random(0))  # so that asking changes no seeded game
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
