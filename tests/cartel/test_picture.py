"""Pictures of games of cartel."""

import re

import pytest

from pycards import cartel
from tests.pictures import located, parsed, words


def played(moves, *settings):
    """`moves` is like "d11 p02"."""
    game = cartel.Game(*settings)
    for piece, row, column in moves.split():
        game.play(cartel.Move(cartel.Piece.DEALER if piece == "d" else cartel.Piece.POLICE, int(row), int(column)))
    return game


def parts(svg):
    """The board and the lines of the accounts."""
    *_, board, _, accounts = parsed(svg)
    return board, [words(line) for line in accounts]


def test_pieces_stand_on_their_cells_over_the_accounts():
    board, accounts = parts(played("d00 p02 d23 d10", 3, 4, 3, 10**6)._repr_svg_())
    board.attrib.clear()
    marks = {(y, x): each.text for each, x, y in located(board) if each.tag == "text"}
    assert marks == {(0.5, 0.5): "A", (0.5, 2.5): "P", (2.5, 3.5): "C", (1.5, 0.5): "A"}
    assert accounts == [
        ["A", "9,030", "+14,070 a round"],
        ["B", "0", "+0 a round", "to move"],
        ["C", "10,080", "+10,080 a round"],
    ]


def test_cells_are_tinted_by_who_sells_there():
    board, _ = parts(played("d01 d03", 1, 6, 2, 10**6).svg())
    tints = {path.get("fill"): re.findall(r"M(\d) 0h(\d)v1", path.get("d")) for path in board.findall("path")}
    assert [runs for runs in tints.values() if runs] == [[("0", "2")], [("2", "1")], [("3", "2")]]


def test_the_winners_are_named():
    svg = played("d00 d01", 1, 2).svg()
    assert words(parsed(svg))[0].startswith("Game over")
    assert [line[-1] for line in parts(svg)[1]] == ["wins", "wins"]


@pytest.mark.parametrize("mark", ["<", "&", '"', "Ж", "🙂", "]]>", "</text><b>bold</b>"])
def test_a_mark_stays_text(mark):
    board, accounts = parts(played("d00").svg([mark, "B"]))
    assert words(board) == [accounts[0][0]] == [mark]


@pytest.mark.parametrize("mark", ["\0", "\x1b", "\ud800", "\uffff"])
def test_a_mark_that_xml_cannot_hold_is_replaced(mark):
    assert words(parts(played("d00").svg(mark + "B"))[0]) == ["\ufffd"]


def test_wrong_marks_are_refused():
    with pytest.raises(ValueError, match="2 in all, not 3"):
        cartel.Game().svg("XYZ")
    with pytest.raises(TypeError, match="must be text"):
        cartel.Game().svg([1, 2])


@pytest.mark.parametrize("players", [25, 26, 200])
def test_many_barons_get_marks_of_their_own_inside_the_picture(players):
    svg = cartel.Game(20, 20, players).svg()
    assert len({line[0] for line in parts(svg)[1]} - {"P"}) == players
    root = parsed(svg)
    assert all(0 <= x < float(root.get("width")) and 0 <= y < float(root.get("height")) for _, x, y in located(root))


def test_a_large_board_is_drawn_plainly_and_only_on_request():
    game = played("d57 p00", 11, 1000)
    assert game._repr_svg_() is None
    svg = game.svg()
    assert len(svg) < 10_000
    assert {"M7 5h1v1h-1z", "M0 0h1v1h-1z"} <= {path.get("d") for path in parts(svg)[0]}
