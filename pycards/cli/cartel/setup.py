"""The questions that set up a console game of cartel, but for those that options have answered."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pycards import cartel
from pycards.cli import prompts
from pycards.cli.cartel import MAX_BARONS, MAX_SIDE
from pycards.cli.cartel.marks import Marks
from pycards.cli.cartel.view import Baron

T = TypeVar("T")

USUAL_BARONS, USUAL_SIDE = 2, 8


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
            return cartel.Game(most_rows, most_columns, prompts.number(answer, MAX_BARONS)).players

        barons = self.barons or self._ask("How many barons?", read_barons, min(USUAL_BARONS, most_rows * most_columns))

        def read_rows(answer: str) -> int:
            return cartel.Game(prompts.number(answer, MAX_SIDE), most_columns, barons).rows

        roomy = barons / self.columns if self.columns else math.sqrt(barons)
        rows = self.rows or self._ask("How many rows?", read_rows, _usual_side(at_least=roomy))

        def read_columns(answer: str) -> int:
            return cartel.Game(rows, prompts.number(answer, MAX_SIDE), barons).columns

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
        return convert(str(default)) if self.takes_defaults else prompts.ask(question, convert, str(default))


def _usual_side(at_least: float) -> int:
    return max(USUAL_SIDE, math.ceil(at_least))


def _is_human(answer: str) -> bool:
    if answer.lower() not in ("h", "human", "c", "computer"):
        raise ValueError("type h for a human or c for the computer")
    return answer.lower().startswith("h")
