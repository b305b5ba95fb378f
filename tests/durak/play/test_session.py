"""A game against the computer, with no terminal."""

import pytest

from pycards import durak
from pycards.durak.play.session import Playing


def session_of(line, rules="podkidnoy", cards="en"):
    session = Playing(durak.Game(durak.parse(line, rules), open_hands=True), cards)
    session.seat = 0
    return session


def moves_after(session, typed):
    session.enter(typed)
    return [choice.move for choice in iter(session.advance, None)]


def test_cards_typed_together_wait_for_their_answers_and_are_undone_together():
    session = session_of("S | 7H 7D 6C | 8H 8D AS |")
    assert moves_after(session, "7h 7d")[::2][:2] == ["7H", "7D"]
    assert (session.undo(), session.game.moves, session.undo()) == (True, (), False)


@pytest.mark.parametrize(
    ("table", "words", "move"),
    [
        ("table 7H/8H", ["pass", "d", "пас", "Бито", "отбой"], "done"),
        ("attacker 2 | table 8H", ["t", "беру", "ВЗЯТЬ", "взял"], "take"),
    ],
)
def test_the_usual_words(table, words, move):
    for word in words:
        assert moves_after(session_of(f"S | 7D AH | 6C 6D | | {table}", cards="ru"), word)[0] == move


def test_an_illegal_line_changes_nothing():
    session = session_of("S | 7H 9D | 8H 8D |")
    with pytest.raises(ValueError, match="9D cannot be added"):
        session.enter("7H 9D")
    assert (session.advance(), session.game.moves) == (None, ())
