"""The text of one position or view, to the kernel's numbers and back."""

from typing import NamedTuple

from pycards.durak.cards import ENGLISH, Notation, parse_cards, parse_trump, split_cards
from pycards.durak.kernel import Game, Refusal
from pycards.durak.rules import HAND_SIZE, Rules, full_stock, switches
from pycards.errors import InputError
from pycards.text import quote

LINE_SHAPE = "TRUMP | first hand | second hand | stock"


def parse_line(text: str, rules: Rules, notation: Notation) -> Game:
    """`text` has been through `text.clean`."""
    fields = split_fields(text)
    trump = parse_trump(fields[0], notation)
    if "?" in text and any(not word.strip("?") for word in split_cards(" ".join(fields[1:4]))):
        raise InputError(
            "'?' is not a card, and a position has none unseen;"
            " for advice on such a line use 'pycards durak analyse', or in Python durak.parse_view"
        )
    first, second, stock = [parse_cards(field, notation) for field in fields[1:4]]
    try:
        return Game.create(switches(rules), trump, first, second, stock, *parse_bout(fields[4:], notation))
    except Refusal as refusal:
        raise InputError(notation.explain(refusal)) from None


def line_text(game: Game, notation: Notation) -> str:
    fields = [notation.suit_names[game.trump], *map(notation.spell, (game.hand(0), game.hand(1), game.stock()))]
    return joined_fields(fields + bout_fields(game, notation))


def split_fields(text: str) -> list[str]:
    fields = text.split("|")
    if len(fields) < 4:
        raise InputError(f"expected '{LINE_SHAPE}', with three '|' even if the stock is empty")
    return fields


def joined_fields(fields: list[str]) -> str:
    return " |".join(f" {field}" if field else "" for field in fields).lstrip()


def judge_text(game: Game, rules: Rules, notation: Notation) -> str:
    hands, stock = [game.hand(0), game.hand(1)], game.stock()
    if [len(cards) for cards in (*hands, stock)] != [HAND_SIZE, HAND_SIZE, full_stock(rules)] or game.attacker:
        raise ValueError("the judge format holds only a full deal, before its first move")
    return "\n".join(map(notation.spell, [stock[-1:], *hands, *([card] for card in stock)]))


BOUT_FIELDS = ("attacker", "table")
VIEW_FIELDS = ("discarded", "seat")

Bout = tuple[bool, bytes, bytes, bool, bool]
"""The last arguments of `Game.create`."""


def parse_bout(fields: list[str], notation: Notation) -> Bout:
    if not fields:
        return False, b"", b"", False, False
    return bout_in(named_fields(fields, BOUT_FIELDS), notation)


def named_fields(fields: list[str], names: tuple[str, ...]) -> dict[str, list[str]]:
    """The words of each field, by its first."""
    given: dict[str, list[str]] = {}
    for first, *words in filter(None, map(str.split, fields)):
        if (name := first.lower()) not in names:
            choices = f"{', '.join(map(repr, names[:-1]))} or {names[-1]!r}"
            raise InputError(f"a field after the stock must start with {choices}, not {quote(first)}")
        if name in given:
            raise InputError(f"the field '{name}' appears twice")
        given[name] = words
    return given


def seat_in(words: list[str], field: str) -> int:
    if words not in (["1"], ["2"]):
        raise InputError(f"the {field} must be 1 or 2, not {quote(' '.join(words))}")
    return int(words[0]) - 1


def bout_in(given: dict[str, list[str]], notation: Notation) -> Bout:
    attacker = seat_in(given.get("attacker", ["1"]), "attacker")
    table = given.get("table", [])
    taking, adding = table[-1:] == ["TAKING"], table[-1:] == ["ADDING"]
    pairs = [word.split("/") for word in (table[:-1] if taking or adding else table)]
    if not all(len(pair) <= 2 and all(pair) for pair in pairs):
        raise InputError("on the table, a beaten card has the one card that beat it, as in 'table 6H/9H 6S'")
    # Cards that lie together may be answered in any order, and the kernel wants the beaten ones first.
    beaten = [pair for pair in pairs if len(pair) == 2]
    pairs = beaten + [pair for pair in pairs if len(pair) == 1]
    attacks = parse_cards(" ".join(pair[0] for pair in pairs), notation)
    defences = parse_cards(" ".join(pair[1] for pair in beaten), notation)
    if len(defences) != len(beaten) or len(parse_cards(" ".join(pair[0] for pair in beaten), notation)) != len(beaten):
        raise InputError("on the table, a beaten card has the one card that beat it, as in 'table 6H/9H 6S'")
    return attacker == 1, attacks, defences, taking, adding


def bout_fields(game: Game, notation: Notation) -> list[str]:
    fields = []
    if game.attacker:
        fields.append("attacker 2")
    if attacks := game.attacks():
        table = [notation.names[card] for card in attacks]
        for turn, card in enumerate(game.defences()):
            table[turn] += f"/{notation.names[card]}"
        fields.append(" ".join(["table", *table, *["taking"] * game.taking, *["adding"] * game.adding]))
    return fields


UNSEEN = len(ENGLISH.names)
"""The number that stands for a `?`. It sorts after every card."""


class Sight(NamedTuple):
    """What a view lists, by the kernel's numbers."""

    trump: int
    hands: tuple[bytes, bytes]
    stock: bytes
    bout: Bout
    discarded: bytes


def parse_sight(text: str, notation: Notation) -> tuple[Sight, int | None]:
    """`text` has been through `text.clean`. The seat is None if the text leaves it to be the one to move."""
    fields = split_fields(text)
    trump = parse_trump(fields[0], notation)
    first, second, stock = [_parse_pile(field, notation) for field in fields[1:4]]
    if any("?" in field for field in fields[4:]):
        raise InputError("'?' stands only in a hand or the stock; leave out discards that you do not know")
    if stock and stock[-1] == UNSEEN:
        raise InputError("the stock's last card lies face up, so it cannot be '?'")
    given = named_fields(fields[4:], (*BOUT_FIELDS, *VIEW_FIELDS))
    discarded = parse_cards(" ".join(given.get("discarded", [])), notation)

    seats = [seat for seat, hand in enumerate((first, second)) if UNSEEN not in hand]
    if not seats:
        raise InputError("both hands have a '?', but a player sees his own")
    if "seat" in given:
        if (seat := seat_in(given["seat"], "seat")) not in seats:
            raise InputError(f"the view is that of seat {seat + 1}, so that hand cannot have a '?'")
        seats = [seat]
    sight = Sight(trump, (first, second), stock, bout_in(given, notation), discarded)
    return sight, seats[0] if len(seats) == 1 else None


def sight_text(sight: Sight, seat: int, stand_in: Game, notation: Notation) -> str:
    names = (*notation.names, "?")
    piles = [" ".join([names[card] for card in pile]) for pile in (*sight.hands, sight.stock)]
    fields = [notation.suit_names[sight.trump], *piles, *bout_fields(stand_in, notation)]
    is_rival_hidden = UNSEEN in sight.hands[1 - seat]
    # Without a '?' every unlisted card is a discard, as in a position.
    if sight.discarded and (is_rival_hidden or UNSEEN in sight.stock):
        fields.append(f"discarded {notation.spell(sight.discarded)}")
    if not is_rival_hidden and seat != stand_in.to_move:
        fields.append(f"seat {seat + 1}")
    return joined_fields(fields)


def _parse_pile(field: str, notation: Notation) -> bytes:
    return bytes([UNSEEN]).join([parse_cards(cards, notation) for cards in field.split("?")])
