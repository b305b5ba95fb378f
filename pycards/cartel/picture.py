"""A game of cartel as SVG: the board, and under it the barons' accounts."""

import colorsys
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from pycards._cartel import Board
from pycards.svg import box, document, path, placed, tag, text

LETTERS = "ABCDEFGHIJKLMNOQRSTUVWXYZ"  # P is a policeman's
MARGIN, BOARD_TOP, RULER = 20, 64, 26
LEAST_WIDTH, BOARD_ROOM = 420, 1000
LARGEST_CELL, LEAST_CELL_FOR_DETAIL = 44, 8
ACCOUNT_HEIGHT, DIGIT_WIDTH = 34, 8.5
PAPER, INK, FAINT, SHARED, POLICE = "#faf8f2", "#1c1c24", "#666", "#dfddd8", "#1f3f95"


def svg_of(game: Board, marks: Sequence[str] | None) -> str:
    rows, columns, players, target = game.settings()
    marks = _checked(marks, players)
    cell = max(1, min(LARGEST_CELL, BOARD_ROOM // max(rows, columns)))
    board_width = cell * columns + 2 * RULER
    accounts, accounts_width, accounts_height = _accounts(game, marks, max(LEAST_WIDTH, board_width))
    room = max(board_width, accounts_width)
    left, bottom = MARGIN + RULER + (room - board_width) // 2, BOARD_TOP + cell * rows
    stage = "Game over" if game.winners() else f"Round {len(game.moves()) // players + 1:,}"
    title = f"{stage}, target {target:,}"
    parts = [
        text(title, MARGIN, 24, 14, fill=INK, font_weight="bold"),
        placed(_board(game, marks, cell), left, BOARD_TOP, scale=cell),
        placed(_rulers(rows, columns, cell), left, BOARD_TOP),
        placed(accounts, MARGIN + (room - accounts_width) // 2, bottom + 16),
    ]
    return document(f"Cartel. {title}", room + 2 * MARGIN, bottom + accounts_height + 28, PAPER, parts)


def _checked(marks: Sequence[str] | None, players: int) -> Sequence[str]:
    if marks is None:
        return LETTERS if players <= len(LETTERS) else [str(player + 1) for player in range(players)]
    if len(marks) != players:
        raise ValueError(f"expected a mark for each player, {players} in all, not {len(marks)}")
    if not all(isinstance(mark, str) for mark in marks):
        raise TypeError("a mark must be text")
    return marks


def _board(game: Board, marks: Sequence[str], cell: int) -> Iterator[Element]:
    """In units of one cell. Where `cell` pixels are too few for a piece's shape, its whole cell takes its colour."""
    rows, columns, players, _ = game.settings()
    detailed, moves = cell >= LEAST_CELL_FOR_DETAIL, game.moves()
    yield box(0, 0, columns, rows, fill="#fff", stroke=FAINT, stroke_width=1 / cell)
    yield from _areas(game)
    police = [(row, column) for is_police, row, column in moves if is_police]
    if detailed:
        lines = [f"M0 {row}h{columns}" for row in range(1, rows)]
        lines += [f"M{column} 0v{rows}" for column in range(1, columns)]
        yield path("".join(lines), "none", stroke=INK, stroke_opacity=0.15, stroke_width=1 / cell)
    beats = [f"M0 {row}.5h{columns}" for row in sorted({row for row, _ in police})]
    beats += [f"M{column}.5 0v{rows}" for column in sorted({column for _, column in police})]
    yield path("".join(beats), "none", stroke=POLICE, stroke_opacity=0.35, stroke_width=0.1)

    squares = defaultdict(list)
    for turn, (is_police, row, column) in enumerate(moves):
        player = turn % players
        if detailed:
            drawing = _policeman() if is_police else _dealer(player, marks[player])
            yield placed(drawing, column + 0.5, row + 0.5, scale=1 / LARGEST_CELL)
        else:
            squares[POLICE if is_police else _colour(player)].append(f"M{column} {row}h1v1h-1z")
    yield from (path("".join(outlines), colour) for colour, outlines in squares.items())
    if moves:
        _, row, column = moves[-1]
        yield box(column, row, 1, 1, fill="none", stroke=INK, stroke_width=2 / cell)


def _areas(game: Board) -> Iterator[Element]:
    """Tints the cells where anybody sells: one outline for each colour, to keep a large board's file small."""
    (rows, columns, _, _), outlines = game.settings(), defaultdict(list)
    for row in range(rows):
        start = 0
        for barons, run in groupby(set(game.cell(row, column)[-1]) for column in range(columns)):
            length = len(list(run))
            if barons:
                colour = SHARED if len(barons) > 1 else _colour(min(barons), strength=0.24)
                outlines[colour].append(f"M{start} {row}h{length}v1h-{length}z")
            start += length
    return (path("".join(parts), colour) for colour, parts in outlines.items())


def _rulers(rows: int, columns: int, cell: int) -> Iterator[Element]:
    step = next(step for step in (1, 2, 5, 10, 20, 50) if step * cell >= 24)
    for row in [*range(step, rows + 1, step)] or [1]:
        yield text(str(row), -6, cell * (row - 0.5), 11, fill=FAINT, text_anchor="end")
    for column in [*range(step, columns + 1, step)] or [1]:
        yield text(str(column), cell * (column - 0.5), -11, 11, fill=FAINT, text_anchor="middle")


def _accounts(game: Board, marks: Sequence[str], room: int) -> tuple[list[Element], int, int]:
    """A line for each baron, in as many columns as there is room for; then their width and height."""
    (_, _, players, target), money, incomes = game.settings(), game.money(), game.incomes()
    amounts = [f"{amount:,}" for amount in money]
    changes = [f"{income:+,} a round" for income in incomes]
    amount_end = 40 + DIGIT_WIDTH * max(8, *map(len, amounts))
    change_end = amount_end + 10 + DIGIT_WIDTH * max(map(len, changes))
    news = dict.fromkeys(game.winners(), "wins") or {game.to_move(): "to move"}
    width = max(LEAST_WIDTH - 2 * RULER, math.ceil(change_end) + 90)
    columns = max(1, min(room // width, math.ceil(players / 4)))
    rows = math.ceil(players / columns)
    lines = []
    for player in range(players):
        progress = min(max(money[player] / target, 0), 1)
        line = [
            placed(_dealer(player, marks[player]), 14, 14, scale=0.75),
            text(amounts[player], amount_end, 11, 14, fill=INK, font_weight="bold", text_anchor="end"),
            text(changes[player], change_end, 11, 13, fill=FAINT, text_anchor="end"),
            box(36, 22, width - 46, 5, rx=2.5, fill=SHARED),
            box(36, 22, (width - 46) * progress, 5, rx=2.5, fill=_colour(player)),
        ]
        if player in news:
            line.append(box(width - 80, 1, 70, 18, rx=9, fill=INK))
            line.append(text(news[player], width - 45, 10, 12, fill=PAPER, font_weight="bold", text_anchor="middle"))
        lines.append(placed(line, width * (player // rows), ACCOUNT_HEIGHT * (player % rows)))
    return lines, width * columns, ACCOUNT_HEIGHT * rows


def _dealer(player: int, mark: str) -> list[Element]:
    size = min(20, 42 / max(1, len(mark)))
    disc = tag("circle", r=17, fill=_colour(player), stroke=INK, stroke_width=1.2)
    return [disc, text(mark, 0, 0, size, fill="#000", font_weight="bold", text_anchor="middle")]


def _policeman() -> list[Element]:
    shield = path("M0-18Q7-13 15-14V0Q15 12 0 19Q-15 12-15 0V-14Q-7-13 0-18Z", POLICE)
    return [shield, text("P", 0, 0, 18, fill="#fff", font_weight="bold", text_anchor="middle")]


def _colour(player: int, strength: float = 0.62) -> str:
    hue = (0.08 + 0.382 * player) % 1  # as in the console
    return "#" + bytes(round(255 * part) for part in colorsys.hsv_to_rgb(hue, strength, 0.97)).hex()
