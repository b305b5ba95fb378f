"""What must hold of any bytes that are read as a view or a game's record, and texts to start from."""

import io
import random

from pycards import InputError, durak
from tests.durak.support import DATA

VIEWS = [
    "C | 6H 8H TC AS | KC ? ? ? ? | ? ? ? 7C | discarded 6S 7S 9D JD",
    "♠ | ?? В♥ | Т♥ 9♦ 10♦ | ? 9♠ | table 9♥ adding",
    "S | 9C AD | ? ? KH | JS ? 9S | attacker 1 | table 9H/TH 9D taking | seat 1",
    "S | JH | QH | | attacker 2 | seat 1",
]
RECORDS = [
    (DATA / "game-version-1.txt").read_text(encoding="utf-8"),
    (DATA / "game-version-2.txt").read_text(encoding="utf-8"),
    "rules durnius\nC | AH 7D 6S | ? ? | ? ? 7C\nAH take\n7D/8D\n",
    "rules: podkidnoy\nhands open\nS | 7H 7D 9C AC | 9H 9D 6C TC |\n1) 7h 7d 9h 9d 9c take\n2) ac\n",
    "rules durnius\nV | DV 6S | 6B JJ | 7V\nDV/JJ\n6B take done\n",
]


def check_view(data, cards=None):
    """Returns whether the data is a view under any of the rules tried."""
    views = []
    for rules in ("durnius", "perevodnoy first-bout=5", "podkidnoy may-take=no deck=24"):
        try:
            views.append(durak.parse_view(data.decode(errors="surrogateescape"), rules, cards))
        except InputError as error:
            _check_message(error)
    for view in views:
        assert durak.parse_view(str(view), view.rules) == view
        assert durak.parse_view(view.text("ru"), view.rules, "ru") == view
        position = view.sample(random.Random(0))
        assert position.hands[view.seat] == view.hand
        assert view.legal_moves() == (position.legal_moves() if position.to_move == view.seat else ())
    return bool(views)


def check_record(data):
    """Returns whether the data is a record."""
    try:
        game = durak.read_game(io.BytesIO(data))
    except InputError as error:
        _check_message(error)
        return False
    assert durak.parse_game(str(game)) == game == durak.parse_game(game.text("ru"))
    return True


def _check_message(error):
    assert str(error).isprintable()


def mutants(texts, count):
    """Seeded slips of the hand: pieces of the texts dropped, doubled, swapped or put into one another."""
    chance = random.Random(1)
    for _ in range(count):
        text, other = chance.choice(texts).encode(), chance.choice(texts).encode()
        start, source = chance.randrange(len(text)), chance.randrange(len(other))
        piece = chance.choice([b"", other[source : source + chance.randrange(6)], chance.randbytes(1)])
        yield text[:start] + piece + text[start + chance.randrange(4) :]
