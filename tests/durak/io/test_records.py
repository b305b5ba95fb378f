"""A game's bouts, and its record."""

import itertools
import pickle
import random

import pytest

from pycards import InputError, durak
from tests.durak.game_texts import RECORDS, check_record, mutants
from tests.durak.support import ALL_RULES, DATA, HOUSE_RULES, names

VERSION_1, VERSION_2 = DATA / "game-version-1.txt", DATA / "game-version-2.txt"
DEAL = "deal S | 7H 7D 9C AC | 9H 9D 7C TC KH |"


def moves_of(bouts, rules="podkidnoy"):
    return ", ".join(names(durak.parse_game(f"rules {rules}\n{DEAL}\n{bouts}").moves))


@pytest.mark.parametrize("rules", ALL_RULES + HOUSE_RULES, ids=str)
def test_records_round_trip_from_and_to_any_point_of_a_game(rules):
    chance = random.Random(str(rules))
    game = durak.Game(next(durak.random_deals(1, 2, rules, stock=4)))
    games = [game.copy()]
    while not game.outcome:
        game.play(move := chance.choice(game.position.legal_moves()))
        for each in games:
            each.play(move)
        games = [*games[-3:], durak.Game(game.position, open_hands=chance.random() < 0.5)]
        part = chance.choice(games)
        assert durak.parse_game(part.text(chance.choice(["en", "lt", "ru"]))) == part
    assert durak.parse_game(str(game)) == game == pickle.loads(pickle.dumps(game))
    assert sum((bout.moves for bout in game.bouts), ()) == game.moves


def test_a_record_of_version_1_opens():
    game = durak.read_game(VERSION_1)
    assert (str(game.start.rules), game.open_hands) == ("perevodnoy deck=24 first-bout=5", False)
    assert (len(game.moves), game.outcome, str(game.position)) == (28, "2", "H | TH JH 9D TD JD JC TS JS | |")
    assert f"{game}\n" == VERSION_1.read_text()


def test_a_record_of_version_2_opens():
    game = durak.read_game(VERSION_2)
    view = game.view(0)
    assert (len(game.moves), game.position, view.stock_size, view.rival_size) == (28, None, 12, 8)
    assert set(names(view.hand)) == {"8H", "AH", "8D", "KC", "TS", "JS"}
    assert f"{game}\n" == VERSION_2.read_text()


def test_bouts_tell_what_happened():
    game = durak.read_game(VERSION_1)
    beaten, transferred = game.bouts[1], game.bouts[3]
    assert (beaten.attacks, beaten.defences, beaten.taken) == (("AD", "QD"), ("QH", "AH"), False)
    assert beaten.draws == ((1, ("9H", "QS")), (0, ("9C", "TD")))
    assert (transferred.leader, transferred.attacker, transferred.transfers) == (1, 0, ("JC",))
    assert (transferred.attacks, transferred.taken) == (("JD", "JC", "JS", "JH"), True)
    assert [(turn.move, turn.moves_before) for turn in game.turns(1)[:3]] == [("KS", 1), ("AD", 2), ("QD", 4)]
    game.undo()
    assert [bout.is_over for bout in game.bouts] == [True] * 6 + [False]
    assert (game.bouts[-1].defences, game.bouts[-1].taken, game.bouts[-1].draws) == (("AS",), False, ())


def test_open_hands_are_part_of_a_game():
    deal = next(durak.random_deals(1, 1))
    game = durak.Game(deal, open_hands=True)
    assert game == game.copy() == durak.parse_game(str(game)) != durak.Game(deal)


@pytest.mark.parametrize(
    ("rules", "bouts", "moves"),
    [
        ("podkidnoy", "7H/9H\nTC", "7H, 9H, done, TC"),
        ("podkidnoy", "7H/9H", "7H, 9H"),
        ("podkidnoy", "1) 7h 9h done  # a note\n\n7: 10♣ / a♣ DONE", "7H, 9H, done, TC, AC"),
        ("podkidnoy", "AC take done\n7H", "AC, take, 7H"),
        ("podkidnoy", "7H 7D beat 9H 9D", "7H, 9H, 7D, 9D"),
        ("podkidnoy", "7H 7D беру\nAC", "7H, take, 7D, AC"),
        ("podkidnoy", "7H 7D/9D take", "7D, 9D, 7H, take"),
        ("podkidnoy", "7H 7D beat 9D 9H", "7H, 9H, 7D, 9D"),
        ("podkidnoy", "7H 7D 7D/9D 7H/KH", "7H, KH, 7D, 9D"),
        ("podkidnoy", "7H 7D/9D 9C/TC take", "7D, 9D, 9C, TC, 7H, take"),
        ("podkidnoy", "7H/9H/7D/9D", "7H, 9H, 7D, 9D"),
        ("podkidnoy", "7H?/9H!! pass\nTC?! взять", "7H, 9H, done, TC, take"),
        ("podkidnoy", "7H/9H пас", "7H, 9H, done"),
        ("perevodnoy", "7H 7D beat 9D 9H", "7H, 7D, 9H, 9D"),
        ("perevodnoy", "7H 7D/9D take", "7D, 7H, 9D, take"),
        ("perevodnoy", "7H/9H 7D/9D", "7H, done, 9H, 7D, 9D"),
        ("perevodnoy", "7H done 9H", "7H, done, 9H"),
        ("perevodnoy", "7H 7D done 9H 9D", "7H, 7D, 9H, 9D"),
        ("perevodnoy", "7H 7C transfer 7D take", "7H, done, transfer 7C, transfer 7D, take"),
    ],
)
def test_bouts_as_people_type_them(rules, bouts, moves):
    assert moves_of(bouts, rules) == moves


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
def test_a_record_in_any_encoding(encoding, tmp_path):
    record = "# Партия\r\nRules: Podkidnoy  deck = 24\r\nп | 9ч Тб | Вч 10б |\r\n1.9ч/Вч бито\r\n2. 10б беру\r\n"
    (tmp_path / "game").write_bytes(record.encode(encoding))
    game = durak.read_game(tmp_path / "game")
    assert (str(game.start), game.moves) == ("S | 9H AD | JH TD |", ("9H", "JH", "TD", "take"))


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (f"rules podkidnoy\n{DEAL}\n7H/9D", "line 3: 9D does not beat 7H"),
        (f"rules podkidnoy\n{DEAL}\n7H/9H\n9H", "line 4: the attacker does not hold 9H"),
        (f"rules podkidnoy\n{DEAL}\n7H 9C 9H", "line 3: the defender does not hold 9C"),
        (f"rules perevodnoy\n{DEAL}\n7H done 7D transfer 7C", "line 3: the defender does not hold 7D"),
        (f"rules podkidnoy\n{DEAL}\n7H\n\n9H", "line 3: the bout is not over"),
        (f"rules podkidnoy\n{DEAL}\n7H 7D", "line 3: 7D was laid with another card"),
        (f"rules podkidnoy\n{DEAL}\nAC take 7H", "line 3: 7H comes after the end of the bout"),
        (f"rules podkidnoy\n{DEAL}\n7H transfer 7C", "line 3: these rules have no transfers"),
        (f"rules perevodnoy\n{DEAL}\n7H/7C", "line 3: 7C does not beat 7H"),
        (f"rules perevodnoy\n{DEAL}\n7H beat 7C", "line 3: 7C does not beat 7H"),
        (f"rules podkidnoy\n{DEAL}\n7H 7D TC", "line 3: TC does not beat 7H or 7D"),
        (f"rules podkidnoy\n{DEAL}\n7H 7D/9H", "line 3: 9H does not beat 7D"),
        (f"rules podkidnoy\n{DEAL}\n7H 7D 7H/9H 7H/KH", "line 3: 7H has been beaten already"),
        (f"rules perevodnoy\n{DEAL}\n7H transfer 7C/9C take", "line 3: 7H has no answer but a later card has"),
        (f"rules podkidnoy\n{DEAL}\n#1 7H take", "line 3: a '#' begins a comment: number a bout '1.'"),
        (f"Lead the 7H!\nrules podkidnoy\n{DEAL}", "line 1: a game's record needs"),
        (f"rules podkidnoy\nFriday\n{DEAL}", "line 2: a game's record needs"),
        (f"rules perevodnoy\n{DEAL}\n7H transfer", "line 3: a transfer needs its card"),
        (f"rules podkidnoy\n{DEAL}\n7H 5H", "line 3: '5H' is not a card"),
        ("rules podkidnoy\nS | 7H | 8H |\n7H/8H\n9H", "line 4: the game is over"),
        ("rules podkidnoy\nS | 7H | 7H |", "line 2: 7H appears twice"),
        ("rules podkidnoy\nS | 7H ? | ? |", "line 2: both hands have a"),
        ("Durak game, version 3\nanything", "line 1: this record is of version 3, and needs a later pycards"),
        ("version one", "line 1: the version must be a number"),
        (f"rules poker\n{DEAL}", "line 1: the rules must be"),
        (f"rules durnius\nhands shut\n{DEAL}", "line 2: the hands must be hidden or open"),
        (f"rules durnius\n{DEAL}\n{DEAL}", "line 3: line 2 gave the deal already"),
        (f"rules durnius\n{DEAL}\n7H\nhands open", "line 4: the hands must be given before"),
        (f"{DEAL}\n7H", "line 2: .* 'rules podkidnoy'"),
        ("# nothing", "there is no game"),
    ],
)
def test_a_wrong_record_gets_its_line_and_cause(record, message):
    with pytest.raises(InputError, match=f"^{message}"):
        durak.parse_game(record)


def test_a_damaged_record_is_read_soundly_or_refused():
    assert all(check_record(text.encode()) for text in RECORDS)
    assert set(map(check_record, mutants(RECORDS, 500))) == {True, False}


def test_a_title_may_stand_above_a_record():
    assert durak.parse_game(f"Friday evening\n2026-03-13\n\nrules podkidnoy\n{DEAL}\n7H").moves == ("7H",)


@pytest.mark.parametrize("rules", ["podkidnoy", "perevodnoy"])
def test_cards_that_lie_together_keep_their_pairs_in_any_order_of_answering(rules):
    attacks, pairs = ["8H", "8D", "8C"], {"8H": "6S", "8D": "7S", "8C": "9S"}  # each trump beats every one
    for size in (1, 2, 3):
        for answered in itertools.permutations(attacks, size):
            bout = [*attacks, *(f"{card}/{pairs[card]}" for card in answered), "take" * (size < 3)]
            game = durak.parse_game(f"rules {rules}\nS | 8H 8D 8C AH | 6S 7S 9S KD |\n{' '.join(bout)}")
            (read,) = game.bouts
            assert dict(zip(read.attacks, read.defences, strict=False)) == {card: pairs[card] for card in answered}
            assert (sorted(read.attacks), read.taken, read.is_over) == (["8H", "8D", "8C"], size < 3, True)
