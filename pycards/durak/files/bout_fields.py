"""The line format's optional fields: who attacks, and the cards on the table."""

from pycards.durak.files.notation import Notation
from pycards.durak.files.words import parse_cards
from pycards.durak.kernel import Game
from pycards.errors import InputError
from pycards.text import quote

BOUT_FIELDS = ("attacker", "table")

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
    beaten = [pair for pair in pairs if len(pair) == 2]
    if not all(len(pair) <= 2 and all(pair) for pair in pairs) or pairs[: len(beaten)] != beaten:
        raise InputError("the table lists beaten cards first, as in 'table 6H/9H 6S'")
    attacks = parse_cards(" ".join(pair[0] for pair in pairs), notation)
    defences = parse_cards(" ".join(pair[1] for pair in beaten), notation)
    if len(defences) != len(beaten) or len(parse_cards(" ".join(pair[0] for pair in beaten), notation)) != len(beaten):
        raise InputError("the table lists beaten cards first, each with the one card that beat it, as in '6H/9H'")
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
