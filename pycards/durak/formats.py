"""The line format and the judge format: one position's text to the kernel's game, and back."""

from collections.abc import Sequence

from pycards.durak.kernel import Game, Refusal
from pycards.durak.notation import RANKS, Notation
from pycards.durak.rules import HAND_SIZE, Rules, deck_size, full_stock, switches
from pycards.errors import InputError
from pycards.text import Line, quote

LINE_SHAPE = "TRUMP | first hand | second hand | stock"


def parse_line(text: str, rules: Rules, notation: Notation) -> Game:
    """`text` has been through `text.clean`."""
    fields = text.split("|")
    if len(fields) < 4:
        raise InputError(f"expected '{LINE_SHAPE}', with three '|' even if the stock is empty")
    trump = parse_trump(fields[0], notation)
    first, second, stock = [parse_cards(field, notation) for field in fields[1:4]]
    try:
        return Game.create(switches(rules), trump, first, second, stock, *_parse_bout(fields[4:], notation))
    except Refusal as refusal:
        raise InputError(notation.explain(refusal)) from None


def line_text(game: Game, notation: Notation) -> str:
    fields = [notation.suit_names[game.trump], *map(notation.spell, (game.hand(0), game.hand(1), game.stock()))]
    if game.attacker:
        fields.append("attacker 2")
    if attacks := game.attacks():
        table = [notation.names[card] for card in attacks]
        for turn, card in enumerate(game.defences()):
            table[turn] += f"/{notation.names[card]}"
        fields.append(" ".join(["table", *table, *["taking"] * game.taking]))
    return " |".join(f" {field}" if field else "" for field in fields).lstrip()


def parse_cards(text: str, notation: Notation) -> bytes:
    try:
        return bytes(map(notation.numbers.__getitem__, text.split()))
    except KeyError as unknown:
        raise InputError(f"{quote(unknown.args[0])} is not a card in {notation.language} notation") from None


def parse_trump(text: str, notation: Notation) -> int:
    word = text.strip()
    suit = notation.numbers[word] // RANKS if word in notation.numbers else notation.suits.get(word)
    if suit is None or suit >= len(notation.suit_names):
        raise InputError(
            f"the trump must be a suit ({' '.join(notation.suit_names)}) or a card with a suit, not {quote(word)}"
        )
    return suit


def _parse_bout(fields: list[str], notation: Notation) -> tuple[bool, bytes, bytes, bool]:
    """The optional fields, as whether the second player attacks, the attacks, the defences, and whether he takes."""
    if not fields:
        return False, b"", b"", False
    given: dict[str, list[str]] = {}
    for words in filter(None, map(str.split, fields)):
        if words[0] not in ("ATTACKER", "TABLE"):
            raise InputError(f"a field after the stock must start with 'attacker' or 'table', not {quote(words[0])}")
        if words[0] in given:
            raise InputError(f"the field '{words[0].lower()}' appears twice")
        given[words[0]] = words[1:]

    attacker = given.get("ATTACKER", ["1"])
    if attacker not in (["1"], ["2"]):
        raise InputError(f"the attacker must be 1 or 2, not {quote(' '.join(attacker))}")
    table = given.get("TABLE", [])
    taking = table[-1:] == ["TAKING"]
    pairs = [word.split("/") for word in (table[:-1] if taking else table)]
    beaten = [pair for pair in pairs if len(pair) == 2]
    if not all(len(pair) <= 2 and all(pair) for pair in pairs) or pairs[: len(beaten)] != beaten:
        raise InputError("the table lists beaten cards first, as in 'table 6H/9H 6S'")
    attacks = parse_cards(" ".join(pair[0] for pair in pairs), notation)
    defences = parse_cards(" ".join(pair[1] for pair in beaten), notation)
    return attacker == ["2"], attacks, defences, taking


def parse_judge(lines: Sequence[Line], rules: Rules, notation: Notation) -> Game:
    """A deal's lines: the trump card, the two hands, then the stock. An error names the line that is at fault."""
    if len(lines[0].text.split()) != 1 or len(lines) == 1:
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
        missing = notation.spell(sorted(set(range(deck_size(rules))) - set(b"".join(cards[1:]))))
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
