"""The line format and the judge format: one position's text to the kernel's game, and back."""

from collections.abc import Sequence

from pycards.durak.files.bout_fields import bout_fields, parse_bout
from pycards.durak.files.notation import NOTATIONS, Notation
from pycards.durak.files.style import Line
from pycards.durak.files.words import parse_cards, parse_trump, split_cards
from pycards.durak.kernel import Game, Refusal
from pycards.durak.rules import HAND_SIZE, Rules, deck_of, full_stock, switches
from pycards.errors import InputError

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


def parse_judge(lines: Sequence[Line], rules: Rules, notation: Notation) -> Game:
    """A deal's lines: the trump card, the two hands, then the stock. An error names the line that is at fault."""
    first_words = split_cards(lines[0].text)
    if len(lines) == 1 and len(first_words) > 2 and any(first_words[0] in each.suits for each in NOTATIONS):
        raise InputError(f"the line has no '|', as in '{LINE_SHAPE}'; a spreadsheet needs a header above its rows")
    if len(first_words) != 1 or len(lines) == 1:
        raise InputError(f"the line has no '|', as in '{LINE_SHAPE}', and does not start a deal in judge format")
    cards = []
    for line in lines:
        try:
            cards.append(parse_cards(line.text, notation))
        except InputError as error:
            raise InputError(error.cause, line=line.number) from None
    trump = parse_trump(lines[0].text, notation)
    for line, hand in zip(lines[1:3], cards[1:3], strict=False):
        if len(hand) != HAND_SIZE:
            raise InputError(f"a hand in judge format has {HAND_SIZE} cards, not {len(hand)}", line=line.number)
    if len(lines) < 4:
        raise InputError("the deal ends before its stock", line=lines[-1].number)

    stock = b"".join(cards[3:])
    try:
        game = Game.create(switches(rules), trump, cards[1], cards[2], stock)
    except Refusal as refusal:
        culprit = refusal.args[1]
        number = max(line.number for line, held in zip(lines, cards, strict=True) if culprit in held)
        raise InputError(notation.explain(refusal), line=number) from None
    if len(stock) < full_stock(rules):
        missing = notation.spell(sorted(set(deck_of(rules)) - set(b"".join(cards[1:]))))
        raise InputError(
            f"the stock has {len(stock)} cards, not {full_stock(rules)}; missing: {missing}", line=lines[-1].number
        )
    if stock[-1:] != cards[0]:
        raise InputError(
            f"the stock ends in {notation.spell(stock[-1:])}, but the trump card is {notation.spell(cards[0])}",
            line=lines[-1].number,
        )
    return game


def judge_text(game: Game, rules: Rules, notation: Notation) -> str:
    hands, stock = [game.hand(0), game.hand(1)], game.stock()
    if [len(cards) for cards in (*hands, stock)] != [HAND_SIZE, HAND_SIZE, full_stock(rules)] or game.attacker:
        raise ValueError("the judge format holds only a full deal, before its first move")
    return "\n".join(map(notation.spell, [stock[-1:], *hands, *([card] for card in stock)]))
