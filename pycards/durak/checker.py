"""Checks that a Durak strategy proves its outcome, by playing it out against every possible reply.

The exit status is 0 if it does, 1 if the strategy has a hole, and 2 if the file is no strategy. This file needs only
Python's standard library. It searches nothing and shares no code with the solver, so it is all that you must trust.
"""

import argparse
import codecs
import io
import re
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

__all__ = ["BadFile", "Hole", "check"]

MAX_MOVES, LONGEST_LINE = 5_000_000, 2**16

RANK = {rank + suit: rank for suit in "HDCS" for rank in "6789TJQKA"}  # a joker has none
ORDER = {card: place for place, card in enumerate([*RANK, "RJ", "BJ"])}
JOKER_OF_SUIT = {"H": "RJ", "D": "RJ", "C": "BJ", "S": "BJ"}
MOVES = {move.upper(): move for move in [*ORDER, "take", "done", *(f"transfer {card}" for card in RANK)]}

# Rules are a set of settings, one of each switch. Durnius has each switch's first.
SWITCHES = [("jokers=yes", "jokers=no"), ("throw-ins=no", "throw-ins=yes"), ("may-take=no", "may-take=yes")]
SWITCHES += [("refill=when-empty", "refill=every-bout"), ("both-out=attacker", "both-out=draw")]
SWITCHES += [("transfers=no", "transfers=yes"), ("deck=36", "deck=24"), ("first-bout=6", "first-bout=5")]
PODKIDNOY = {"jokers=no", "throw-ins=yes", "may-take=yes", "refill=every-bout", "both-out=draw"}
RULE_SETS = {"durnius": set(), "podkidnoy": PODKIDNOY, "perevodnoy": PODKIDNOY | {"transfers=yes"}}
NEEDS = [("transfers=yes", "throw-ins=yes"), ("transfers=yes", "may-take=yes")]
NEEDS += [("deck=24", "jokers=no"), ("first-bout=5", "throw-ins=yes")]

POSITION = re.compile(
    r"([HDCS]) \|((?: \w\w)*) \|((?: \w\w)*) \|((?: \w\w)*)( \| ATTACKER 2)?"
    r"(?: \| TABLE(?= \w\w\b)((?: \w\w/\w\w)*)((?: \w\w)*)(?: (TAKING|ADDING))?)?"
)

Cards = tuple[str, ...]
Progress = Callable[[str], None]


class BadFile(Exception):
    """The file is no strategy. The arguments are the line's number and the cause."""


class Hole(Exception):
    """The strategy does not prove its outcome."""


class Position(NamedTuple):
    rules: set[str]
    deck: set[str]
    trump: str
    player: int  # who attacks, 1 or 2
    attacker: Cards
    defender: Cards
    stock: Cards  # top first
    attacks: Cards = ()
    defences: Cards = ()  # which beat the first of the attacks
    phase: str = ""  # "taking" once the defender has given up; "adding" while a lead or transfer may still grow


def is_defending(p: Position) -> bool:
    return len(p.attacks) > len(p.defences) and not p.phase


def beats(answer: str, attack: str, trump: str) -> bool:
    if answer not in RANK:
        return answer in (JOKER_OF_SUIT[trump], JOKER_OF_SUIT[attack[1]])
    return ORDER[answer] > ORDER[attack] if answer[1] == attack[1] else answer[1] == trump


def of_same_rank(hand: Cards, table: Cards) -> list[str]:
    ranks = {RANK[card] for card in table if card in RANK}
    return [card for card in hand if RANK.get(card) in ranks]


def bout_limit(p: Position) -> int:
    is_first = len(p.attacker + p.defender + p.stock + p.attacks + p.defences) == len(p.deck)
    most = 1 if "throw-ins=no" in p.rules else 5 if "first-bout=5" in p.rules and is_first else 6
    return min(most, len(p.defender) + len(p.defences))


def additions(p: Position) -> list[str]:
    return of_same_rank(p.attacker, p.attacks + p.defences) if len(p.attacks) < bout_limit(p) else []


def may_add_to_lead(p: Position) -> bool:
    return "transfers=yes" in p.rules and not p.defences and bool(additions(p))


def result(p: Position) -> str | None:
    """How the game has ended, if it has. An attacker who holds only jokers has lost."""
    if p.attacks:
        return None
    if not p.attacker:
        return "draw" if not p.defender and "both-out=draw" in p.rules else str(p.player)
    return str(3 - p.player) if not p.defender or RANK.keys().isdisjoint(p.attacker) else None


def legal_moves(p: Position) -> list[str]:
    """In a game that has not ended."""
    if not is_defending(p):
        return [*additions(p), "done"] if p.attacks else [card for card in p.attacker if card in RANK]
    moves = [card for card in p.defender if beats(card, p.attacks[len(p.defences)], p.trump)]
    if not moves or "may-take=yes" in p.rules:
        moves.append("take")
    if "transfers=yes" in p.rules and not p.defences and len(p.attacker) > len(p.attacks):
        moves += [f"transfer {card}" for card in of_same_rank(p.defender, p.attacks)]
    return moves


def play(p: Position, move: str) -> Position:
    """The position after a legal move. A bout ends by itself if the attacker has nothing to add."""
    if move == "done":
        return p._replace(phase="") if p.phase == "adding" else end_bout(p)
    if move.startswith("transfer"):  # the roles swap, and the card is an attack
        p, move = p._replace(player=3 - p.player, attacker=p.defender, defender=p.attacker), move[-2:]
    if move == "take":
        p = p._replace(phase="taking")
    elif move in p.defender:
        p = p._replace(defender=tuple(card for card in p.defender if card != move), defences=(*p.defences, move))
    else:
        p = p._replace(attacker=tuple(card for card in p.attacker if card != move), attacks=(*p.attacks, move))
        if p.phase != "taking":
            p = p._replace(phase="adding" if may_add_to_lead(p) else "")
    return p if is_defending(p) or additions(p) else end_bout(p)


def end_bout(p: Position) -> Position:
    attacker, stock, taken = p.attacker, p.stock, p.phase == "taking"
    defender = p.defender + p.attacks + p.defences if taken else p.defender
    if "refill=every-bout" in p.rules or not attacker or not defender:
        first = max(0, 6 - len(attacker))
        both = first + max(0, 6 - len(defender))
        attacker, defender, stock = attacker + stock[:first], defender + stock[first:both], stock[both:]
    if taken or not attacker or not defender:  # a finished game keeps its last attacker
        return Position(p.rules, p.deck, p.trump, p.player, attacker, defender, stock)
    return Position(p.rules, p.deck, p.trump, 3 - p.player, defender, attacker, stock)


def spell(p: Position) -> str:
    """Under the same rules, two positions have the same text only if they are the same."""
    hands = (p.attacker, p.defender) if p.player == 1 else (p.defender, p.attacker)
    first, second = (sorted(hand, key=ORDER.__getitem__) for hand in hands)
    words = [p.trump, "|", *first, "|", *second, "|", *p.stock] + ["| attacker 2"] * (p.player == 2)
    if p.attacks:
        words += ["| table", *map("/".join, zip(p.attacks, p.defences, strict=False)), *p.attacks[len(p.defences) :]]
    return " ".join([*words, p.phase]).rstrip()


def play_out(p: Position, outcome: str, hero: int, strategy: dict[str, str], progress: Progress) -> None:
    """Raises a Hole unless the strategy wins every game for the hero or, if the outcome is a draw, loses none."""
    seen: set[str] = set()
    path: dict[str, str] = {}  # each position from the start to here, and the move made in it
    stack: list[tuple[Position, str, list[str]]] = []  # the same positions, and the moves still to be made in them

    def hole(fault: str) -> Hole:
        return Hole(f"Not proved: {fault}\nafter {', '.join(path.values()) or 'no moves'}\nat {spell(p)}")

    while True:
        if ended := result(p):
            if ended not in (outcome, str(hero)):
                raise hole("the game is drawn" if ended == "draw" else f"player {hero} has lost")
        elif (text := spell(p)) in path and outcome != "draw":
            raise hole("a position has come round again, so the game need never end")
        elif text not in seen:
            seen.add(text)
            if len(seen) % 10_000 == 0:
                progress(f"{len(seen):,} positions played for player {hero}")
            moves, mover = legal_moves(p), 3 - p.player if is_defending(p) else p.player
            if mover == hero and (len(moves) > 1 or text in strategy):
                if (move := strategy.pop(text, "")) not in moves:  # so the lines that stay were not needed
                    raise hole(f"the move {move} is illegal" if move else f"there is no move for player {hero}")
                moves = [move]
            path[text] = ""
            stack.append((p, text, moves[::-1]))
        while stack and not stack[-1][2]:
            del path[stack.pop()[1]]
        if not stack:
            return
        p, text, moves = stack[-1]
        path[text] = moves.pop()
        p = play(p, path[text])


def check(file: io.RawIOBase, max_moves: int = MAX_MOVES, progress: Progress = lambda _: None) -> str:
    """What the strategy in the file proves, in words. Raises a Hole or a BadFile if it proves nothing."""
    rules, start, outcome, strategy = read(io.BufferedReader(file), max_moves, progress)
    count = len(strategy)
    for hero in (1, 2) if outcome == "draw" else (int(outcome),):
        play_out(start, outcome, hero, strategy, progress)
    unneeded = f", {len(strategy):,} of them not needed" if strategy else ""
    return f"Proved\nrules {rules}\nposition {spell(start)}\noutcome {outcome}\nmoves {count:,}{unneeded}"


def require(condition: object, fault: str, text: str = "") -> None:
    """The text is the file's own, so it is cut short and its control characters are escaped."""
    if not condition:
        raise ValueError(f"{fault}: {text[:40]!a}" if text else fault)


def read(file: io.BufferedReader, max_moves: int, progress: Progress) -> tuple[str, Position, str, dict[str, str]]:
    number, strategy = 0, dict[str, str]()

    def tidy_lines() -> Iterator[str]:
        """Those that are not blank, in upper case, with single spaces and without their comments."""
        nonlocal number
        while line := text.readline(LONGEST_LINE + 1):
            number += 1
            require(len(line) <= LONGEST_LINE, "the line is longer than 64 KiB")
            require("\0" not in line, "the file is binary or damaged, or is UTF-16 without a byte-order mark")
            if words := line.partition("#")[0].upper().split():
                yield " ".join(words)

    def heading(name: str) -> str:
        require((line := next(lines, "")).startswith(f"{name.upper()} "), f"expected the heading '{name} ...'", line)
        return line[len(name) + 1 :].lower()

    lines, is_utf16 = tidy_lines(), file.peek().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    with io.TextIOWrapper(file, "utf-16" if is_utf16 else "utf-8-sig", errors="replace") as text:
        try:
            require(heading("Durak strategy, version") == "1", "this checker reads only version 1")
            rules, deck = read_rules(name := heading("rules"))
            start = read_position(heading("position").upper(), rules, deck)
            require((outcome := heading("outcome")) in ("1", "2", "draw"), "the outcome must be 1, 2 or draw", outcome)
            for line in lines:
                require(len(strategy) < max_moves, f"there are more than {max_moves:,} moves; raise --max-moves")
                position, _, move = line.partition(" : ")
                require(move in MOVES, "the line is cut short, or does not end in ' : ' and a move", line[-20:])
                key = spell(read_position(position, rules, deck))
                require(key not in strategy, "an earlier line has the same position")
                strategy[key] = MOVES[move]
                if len(strategy) % 10_000 == 0:
                    progress(f"{len(strategy):,} moves read")
        except ValueError as error:
            raise BadFile(max(number, 1), str(error)) from None
    return name, start, outcome, strategy


def read_rules(text: str) -> tuple[set[str], set[str]]:
    """The settings and the deck. A change prevails over the named rule set, and that over Durnius."""
    name, *changes = text.split()
    require(name in RULE_SETS, "the rules must be durnius, podkidnoy or perevodnoy", name)
    rules = {max(pair, key=lambda setting: (setting in changes, setting in RULE_SETS[name])) for pair in SWITCHES}
    for change in changes:
        require(change in rules, "this switch is unknown, or contradicts another", change)
    for setting, needed in NEEDS:
        require(setting not in rules or needed in rules, f"{setting} needs {needed}")
    ranked = {card for card in RANK if "deck=36" in rules or RANK[card] not in "678"}
    return rules, ranked | {"RJ", "BJ"} if "jokers=yes" in rules else ranked


def read_position(text: str, rules: set[str], deck: set[str]) -> Position:
    if not (found := POSITION.fullmatch(text)):
        raise ValueError("expected a position as pycards writes it, such as 'C | 6H TC | 6S KC | 7C | table 8H/9H'")
    first, second, stock, swapped, pairs, unbeaten = (
        tuple(field.replace("/", " ").split()) for field in found.groups("")[1:7]
    )
    player, attacker, defender = (2, second, first) if swapped else (1, first, second)
    attacks, defences = pairs[::2] + unbeaten, pairs[1::2]
    p = Position(rules, deck, found[1], player, attacker, defender, stock, attacks, defences, (found[8] or "").lower())
    cards = first + second + stock + pairs + unbeaten
    require(deck.issuperset(cards), "not a card of the deck", " ".join([card for card in cards if card not in deck]))
    require(len(set(cards)) == len(cards), "a card appears twice")
    require(not stock or stock[-1][1] == p.trump, "the stock's last card must be a trump")
    require(attacks or not stock or (first and second), "a hand is empty between bouts, but the stock is not")
    require(not attacks or is_possible_bout(p), "the rules allow no such table")
    return p


def is_possible_bout(p: Position) -> bool:
    return (
        p.attacks[0] in RANK
        and len(p.attacks) <= bout_limit(p)
        and all(of_same_rank((p.attacks[i],), p.attacks[:i] + p.defences[:i]) for i in range(1, len(p.attacks)))
        and all(beats(answer, p.attacks[i], p.trump) for i, answer in enumerate(p.defences))
        and ("throw-ins=yes" in p.rules or is_defending(p))
        and (p.phase != "taking" or "take" in legal_moves(p._replace(phase="")))
        and (p.phase != "adding" or may_add_to_lead(p))
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default="-", help="the strategy (default: standard input)")
    parser.add_argument("--max-moves", type=int, default=MAX_MOVES, metavar="N", help="refuse a larger strategy")
    options = parser.parse_args()

    def show(progress: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{progress:48}\r", end="", file=sys.stderr, flush=True)

    try:
        status, report = 0, check(io.FileIO(0 if options.file == "-" else options.file), options.max_moves, show)
    except Hole as hole:
        status, report = 1, str(hole)
    except BadFile as error:
        status, report = 2, "line {}: {}".format(*error.args)
    except (OSError, MemoryError) as error:
        status, report = 2, str(error) or "out of memory"
    except KeyboardInterrupt:
        status, report = 130, ""
    show("")
    print(report, file=sys.stderr if status else sys.stdout)
    return status


if __name__ == "__main__":
    sys.exit(main())
