"""The questions that set up a console game of cartel."""

import unicodedata
from functools import partial

from rich.cells import cell_len

from pycards import cartel
from pycards.cli import prompts
from pycards.cli.cartel.view import RESERVED_MARKS, Baron

MAX_SIDE = 100
MAX_BARONS = 1000

# Letters and symbols by Unicode's account, but drawn as nothing, or as a sign of bad input.
_BLANKS = "\u1160\u2800\uffa0\ufffc\ufffd"


def ask_game(target: int | None) -> cartel.Game:
    players = prompts.ask("How many barons?", partial(prompts.number, most=MAX_BARONS))

    def with_rows(answer: str) -> cartel.Game:
        # Rows too few even for the most columns would leave the next question with no good answer.
        return cartel.Game(prompts.number(answer, MAX_SIDE), MAX_SIDE, players)

    rows = prompts.ask("How many rows?", with_rows).rows

    def with_columns(answer: str) -> cartel.Game:
        return cartel.Game(rows, prompts.number(answer, MAX_SIDE), players, target)

    return prompts.ask("How many columns?", with_columns)


def ask_barons(count: int) -> list[Baron]:
    barons = []
    taken = dict(RESERVED_MARKS)
    for number in range(1, count + 1):
        mark = prompts.ask(f"Baron {number}'s mark (one character):", partial(_mark, taken=taken))
        taken[mark] = f"baron {number}"
        barons.append(Baron(mark, prompts.ask(f"Is {mark} a human or the computer? (h/c)", _is_human)))
    return barons


def _mark(answer: str, taken: dict[str, str]) -> str:
    mark = unicodedata.normalize("NFC", answer)  # some keyboards type a letter and its accent apart
    if not mark:
        raise ValueError("a mark cannot be blank")
    if len(mark) > 1:
        raise ValueError("a mark is just one character")
    if unicodedata.category(mark)[0] in "CMZ" or mark in _BLANKS:  # control, combining, space
        raise ValueError("a mark must be visible")
    if cell_len(mark) != 1:
        raise ValueError("that character is too wide for the board")
    if mark in taken:
        raise ValueError(f"'{mark}' already marks {taken[mark]}")
    return mark


def _is_human(answer: str) -> bool:
    if answer.lower() not in ("h", "human", "c", "computer"):
        raise ValueError("type h for a human or c for the computer")
    return answer.lower().startswith("h")
