"""Juch in plain Python: rebuilds the hands from a whole game, then plays it again."""

RANKS = "789TJQKA"
SUITS = "HBLA"
DECK = [rank + suit for suit in SUITS for rank in RANKS]


def tricks(cards):
    """Each trick's leader, cards and winner."""
    result, leader = [], 0
    for start in range(0, 32, 4):
        trick = cards[start : start + 4]
        best = max((card for card in trick if card[1] == trick[0][1]), key=lambda card: RANKS.index(card[0]))
        winner = (leader + trick.index(best)) % 4
        result.append((leader, tuple(trick), winner))
        leader = winner
    return result


def hands(played):
    """Each player's cards, in the order played."""
    result = [[], [], [], []]
    for leader, trick, _ in played:
        for place, card in enumerate(trick):
            result[(leader + place) % 4].append(card)
    return result


def cheats(played):
    """Each cheat's player, trick, card and exposing card, in the order committed."""
    held = hands(played)
    for number, (leader, trick, _) in enumerate(played):
        suit = trick[0][1]
        for place, card in enumerate(trick):
            player = (leader + place) % 4
            if card[1] != suit and (withheld := [later for later in held[player][number:] if later[1] == suit]):
                yield player, number, card, withheld[0]


def is_game(cards):
    return len(cards) == 32 and set(cards) == set(DECK) and cards[0] == "7B"


def verdict(line):
    cards = line.split()
    if not is_game(cards):
        raise ValueError("not a game")
    for player, trick, _, _ in cheats(tricks(cards)):
        return f"Hrac {player + 1} podvadzal v {trick + 1}. kole"
    return "OK"
