"""Russian cards, other ways to write a card, and what a refused card is told."""

import pytest

from pycards import InputError, durak
from pycards.durak.cards import NOTATIONS
from tests.cli.command import pycards
from tests.durak.io.reading import entries, read, refusal

ENGLISH = "C | JH TD KC | AH QS RJ | 6S AC"
RUSSIAN = "♣ | В♥ 10♦ К♣ | Т♥ Д♠ RJ | 6♠ Т♣"
RUSSIAN_LETTERS = "к | Вч 10б Кт | Тч Дп RJ | 6п Тк"


@pytest.mark.parametrize(
    "line",
    [
        RUSSIAN,
        RUSSIAN_LETTERS,
        "♣ | V♥ 10♦ K♣ | T♥ D♠ RJ | 6♠ T♣",
        "♣ | B♥ 10♦ K♣ | T♥ D♠ RJ | 6♠ T♣",
        "♣ | ♥В ♦10 ♣К | ♥Т ♠Д RJ | ♠6 ♣Т",
        "♣ | ♥J ♦10 ♣K | ♥A ♠Q RJ | ♠6 ♣A",
        "C | HJ D10 CK | HA SQ RJ | S6 CA",
        "C | [J♥, 10♦, K♣*] | [A♥, Q♠, RJ] | [6♠, A♣*]",
        "'C' | ['JH', 'TD', 'KC'] | ('AH', 'QS', 'RJ') | {'6S','AC'}",
        "c | Jh10dKc | AhQsRj | 6sAc",
        "♣ | ♥J♦10♣K | A♥Q♠RJ | 6♠A♣*",
        "K | [BS, 10B, KK] | ASDVRJ | 6VAK",
    ],
)
def test_spellings_of_one_position(line):
    assert entries(f"{line}\n{line}") == [ENGLISH] * 2


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (RUSSIAN_LETTERS, "cp1251"),
        (RUSSIAN_LETTERS.upper().replace(" ", "\xa0"), "cp1251"),
        (f"Задачи на пятницу\n{RUSSIAN_LETTERS} # ничья?", "cp1251"),
        *((text, order) for text in (RUSSIAN, RUSSIAN_LETTERS) for order in ("utf-16-le", "utf-16-be")),
        (RUSSIAN.replace("♣", "♣\ufe0f"), "utf-16-le"),
    ],
)
def test_encodings_of_russian_cards(text, encoding):
    assert entries(text.encode(encoding)) == [ENGLISH]


def test_russian_is_written_with_symbols():
    assert durak.parse(ENGLISH).text(cards="ru") == RUSSIAN
    assert (durak.Card("QS").text("ru"), durak.Card("дп", "ru"), durak.Card("T♠", "ru")) == ("Д♠", "QS", "AS")
    assert durak.Move("transfer В♠", "ru").text("ru") == "transfer В♠"


@pytest.mark.parametrize("format", ["line", "judge"])
def test_russian_deals_are_read_back(format):
    dealt = pycards("durak", "deal", "-n", 5, "--seed", 1, "--cards", "ru", "--format", format).out
    assert "Д♠" in dealt
    assert read(dealt) == list(durak.random_deals(5, seed=1))


@pytest.mark.parametrize("notation", NOTATIONS, ids=lambda notation: notation.code)
def test_a_suit_first_never_takes_the_spelling_of_another_card(notation):
    for rank_name, rank in notation.ranks.items():
        for suit_name, suit in notation.suits.items():
            card = durak.Card(rank_name + suit_name, notation.code)
            assert (card.rank, card.suit) == (6 + rank, "HDCS"[suit])


def test_russian_is_the_last_choice_and_then_holds_for_the_file():
    either, neutral = "♠ | T♥ | K♥ |\n", "♠ | 9♥ | K♥ |\n"
    assert entries(either, cards="ru") == entries(f"{RUSSIAN}\n{either}")[1:] == ["S | AH | KH |"]
    assert entries(either, cards="en") == entries(f"{ENGLISH}\n{either}")[1:] == ["S | TH | KH |"]
    assert refusal(neutral + RUSSIAN) == (
        "2: this position is in Russian notation (В is a Cyrillic letter), but the file began in English;"
        " if it is all Russian, pass --cards ru"
    )
    assert refusal(f"{RUSSIAN}\n{ENGLISH}").endswith("began in Russian; if it is all English, pass --cards en")


@pytest.mark.parametrize("before", ["", "♠ | 9♥ | K♥ |\n" * 30], ids=["first", "after cards that show no language"])
@pytest.mark.parametrize("line", ["♠ | T♥ T♦ | K♥ K♦ |", "♠ | ♥T | 10♦ |", '{"position": "♠ | T♥ | K♥ |"}'])
def test_a_t_that_may_be_a_ten_or_an_ace_is_refused(before, line):
    assert refusal(before + line).endswith("pass --cards en for tens, or pass --cards ru for aces")


def test_such_a_t_is_refused_in_a_view_and_a_record_too():
    with pytest.raises(InputError, match="--cards ru"):
        durak.parse_view("♠ | T♥ | ? | ? 6♠")
    with pytest.raises(InputError, match="add the line 'cards ru' for aces"):
        durak.parse_game("rules podkidnoy\n♠ | T♥ | K♥ |")
    assert str(durak.parse_game("rules podkidnoy\ncards ru\n♠ | T♥ | K♥ |").start) == "S | AH | KH |"


def test_a_t_that_can_only_be_a_ten_is_one():
    assert entries("♠ | T♥ | Q♦ |\n♠ | T♥ | 10♦ |") == ["S | TH | QD |", "S | TH | TD |"]


def test_dk_is_a_lithuanian_queen_until_the_file_has_shown_that_it_is_english():
    either = "S | DK | 6S |"
    assert entries(either) == entries("S | [DK] | [6S] |") == ["H | QC | 6H |"]
    assert entries(either, cards="en") == entries("S | DK | S6 |") == ["S | KD | 6S |"]
    assert entries(f"{ENGLISH}\n{either}")[1] == "S | KD | 6S |"
    assert "is in Lithuanian notation" in refusal(f"S | KS | 6S |\n{either}")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("S | КH 6D | 7H |", "'КH' is not a card in English notation: К is a Cyrillic letter, though it looks Latin"),
        ("С | KH | 7H |", "not 'С': С is a Cyrillic letter, though it looks Latin"),
        ("п | Вч 6K | 7ч |", "'6K' is not a card in Russian notation: K is a Latin letter, though it looks Cyrillic"),
        ("S | 5H | 7H |", "'5H' is not a card in English notation: the rank 5 belongs to a 52-card deck"),
        ("S | 6h2dQs | 7H |", "'2D' is not a card in English notation: the rank 2 belongs to a 52-card deck"),
        ("S | 1H | 7H |", "English notation: write a rank (6 7 8 9 T J Q K A), then a suit (H D C S)"),
        ("п | Вч ч8 | 7ч |", "Russian notation: write a rank (6 7 8 9 10 В Д К Т), then a suit (♥ ♦ ♣ ♠)"),
        ("S | 6H | 7H | * *", "'*' is not a card"),
        ("S | 6H | ? |", "'?' is not a card"),
    ],
)
def test_a_refused_card_gets_its_cause(line, cause):
    assert cause in refusal(line)


def test_a_card_by_itself_gets_its_cause_too():
    with pytest.raises(InputError, match="'АH' is not a card, 'take' or 'done': А is a Cyrillic letter"):
        durak.Move("АH")
