"""The rules of Juch: reads, judges and plays games.

A card is the number 8 * suit + rank, so a hand is a 32-bit set with a byte for each suit. A game is its 32 cards in
the order played; a place in that order is a turn. Games cross to Python as bytes, one game after another.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from bits cimport bit_count, lowest_bit

ctypedef uint8_t Card
ctypedef uint32_t CardSet
ctypedef uint32_t TurnSet

cdef enum:
    PLAYERS = 4
    TRICKS = 8
    DECK = 32
    OPENING_CARD = 8  # 7B
    NOT_A_CARD = 255
    LINE_LENGTH = 96  # two letters for each card, then a space or the newline

cdef struct Replay:
    uint8_t leaders[TRICKS + 1]  # each but the first took the trick before
    CardSet hands[PLAYERS]
    TurnSet cheats

cdef bytes RANKS = b"789TJQKA"
cdef bytes SUITS = b"HBLA"

CARD_NAMES = tuple([chr(rank) + chr(suit) for suit in SUITS for rank in RANKS])

# The judge's line for a first cheat is at PLAYERS * trick + player.
cdef tuple ACCUSATIONS = tuple([
    f"Hrac {player + 1} podvadzal v {trick + 1}. kole" for trick in range(TRICKS) for player in range(PLAYERS)
])


# The rules

cdef inline CardSet only(Card card) noexcept nogil:
    return <CardSet>1 << card


cdef inline CardSet suit_of(Card card) noexcept nogil:
    return <CardSet>0xFF << (card & ~7)


cdef inline CardSet playable(CardSet hand, Card led) noexcept nogil:
    cdef CardSet following = hand & suit_of(led)
    return following | (hand & -<CardSet>(following == 0))  # no branch: it could not be predicted


cdef inline unsigned taker(const Card* trick, unsigned leader) noexcept nogil:
    cdef int place
    cdef unsigned best = 0
    for place in range(PLAYERS):
        # The place rides in the low bits of the card, which counts only if it is of the led suit.
        best = max(best, (trick[place] * PLAYERS + place) * (suit_of(trick[0]) >> trick[place] & 1))
    return (leader + best) % PLAYERS


cdef inline bint is_game(const Card* game) noexcept nogil:
    cdef CardSet seen = 0
    cdef Card all_bits = 0
    cdef int turn
    for turn in range(DECK):
        all_bits |= game[turn]
        seen |= only(game[turn] % DECK)
    return all_bits < DECK and bit_count(seen) == DECK and game[0] == OPENING_CARD


cdef inline unsigned player_at(const Replay* replay, unsigned turn) noexcept nogil:
    return (replay.leaders[turn // PLAYERS] + turn) % PLAYERS


cdef inline void follow(const Card* game, Replay* replay) noexcept nogil:
    """Follow the lead forwards, then give the cards back from the last trick to the first.

    Going backwards, each hand is just what its player held when choosing that card.
    """
    cdef int trick, place, turn
    cdef CardSet* hand
    memset(replay, 0, sizeof(Replay))
    for trick in range(TRICKS):
        replay.leaders[trick + 1] = taker(game + PLAYERS * trick, replay.leaders[trick])
    for trick in reversed(range(TRICKS)):
        for place in range(PLAYERS):
            turn = PLAYERS * trick + place
            hand = &replay.hands[player_at(replay, turn)]
            hand[0] |= only(game[turn])
            replay.cheats |= (~playable(hand[0], game[PLAYERS * trick]) >> game[turn] & 1) << turn


cdef int exposing_turn(const Card* game, const Replay* replay, int cheat) noexcept nogil:
    """When the cheat's player first shows a card of the suit that was not followed."""
    cdef CardSet withheld = replay.hands[player_at(replay, cheat)] & suit_of(game[cheat - cheat % PLAYERS])
    cdef int turn = cheat + 1
    while not withheld & only(game[turn]):
        turn += 1
    return turn


# Random play

cdef inline uint64_t next_random(uint64_t* state) noexcept nogil:
    """SplitMix64, which gives the same numbers on every platform."""
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = (state[0] ^ state[0] >> 30) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL
    return mixed ^ mixed >> 31


cdef Card draw(CardSet* pile, CardSet choices, uint64_t* state) noexcept nogil:
    """Remove from the pile one of the choices, at random."""
    cdef int _
    for _ in range(<int>(next_random(state) % bit_count(choices))):
        choices &= choices - 1
    pile[0] ^= only(lowest_bit(choices))
    return lowest_bit(choices)


cdef bint play_at_random(Card* game, bint may_cheat, uint64_t* state) noexcept nogil:
    """Deal and play a game, and tell whether anybody cheated."""
    cdef CardSet[PLAYERS] hands = [0, 0, 0, 0]
    cdef CardSet choices, pile = ~only(OPENING_CARD)
    cdef CardSet* hand
    cdef int turn, place, leader = 0
    cdef bint cheated = False
    for turn in range(1, DECK):
        hands[turn % PLAYERS] |= only(draw(&pile, pile, state))

    game[0] = OPENING_CARD
    for turn in range(1, DECK):
        place = turn % PLAYERS
        if place == 0:
            leader = taker(game + turn - PLAYERS, leader)
        hand = &hands[(leader + place) % PLAYERS]
        choices = playable(hand[0], game[turn - place]) if place else hand[0]
        # One chance in ten is taken: often enough that many games have several cheats.
        if may_cheat and choices != hand[0] and next_random(state) % 10 == 0:
            choices ^= hand[0]
            cheated = True
        game[turn] = draw(hand, choices, state)
    return cheated


# Reading

# For each byte, its part of a card's number.
cdef bytes RANK_PARTS = bytes([RANKS.index(byte) if byte in RANKS else NOT_A_CARD for byte in range(256)])
cdef bytes SUIT_PARTS = bytes([8 * SUITS.index(byte) if byte in SUITS else NOT_A_CARD for byte in range(256)])


cdef inline bint read_line(const uint8_t* line, const Card* ranks, const Card* suits, Card* game) noexcept nogil:
    cdef int turn
    cdef uint8_t stray = 0
    for turn in range(DECK):
        game[turn] = ranks[line[3 * turn]] | suits[line[3 * turn + 1]]
        stray |= line[3 * turn + 2] ^ (c" " if turn < DECK - 1 else c"\n")
    return not stray and is_game(game)


# For Python

def read_games(bytes text not None, size_t start):
    """The games on the lines from `start` that are written just as the contest writes them, and where those end."""
    cdef const uint8_t* lines = text
    cdef const Card* ranks = RANK_PARTS
    cdef const Card* suits = SUIT_PARTS
    cdef size_t count = 0, size = len(text)
    cdef size_t most = (size - min(start, size)) // LINE_LENGTH
    cdef bytearray buffer = bytearray(most * DECK)
    cdef Card* games = buffer
    with nogil:
        while count < most and read_line(lines + start + count * LINE_LENGTH, ranks, suits, games + count * DECK):
            count += 1
    return games[:count * DECK], start + count * LINE_LENGTH


def fault(bytes cards not None):
    """Why these cards are not a game, or None if they are one."""
    if len(cards) == DECK and is_game(cards):
        return None
    for turn, card in enumerate(cards):
        if card >= DECK:
            return f"there is no card number {card}"
        if card in cards[:turn]:
            return f"{CARD_NAMES[card]} appears twice"
    missing = [name for number, name in enumerate(CARD_NAMES) if number not in cards]
    if missing:
        hint = f"missing: {' '.join(missing)}" if len(missing) <= PLAYERS else "write a whole game on one line"
        return f"a game has {DECK} cards, not {len(cards)} ({hint})"
    return f"a game starts with {CARD_NAMES[OPENING_CARD]}, not {CARD_NAMES[cards[0]]}"


def verdicts(bytes games not None):
    """The judge's line for each game."""
    cdef const Card* cards = games
    cdef Py_ssize_t index, count = len(games) // DECK
    cdef bytearray buffer = bytearray(count)
    cdef uint8_t* accused = buffer
    cdef Replay replay
    cdef unsigned turn
    with nogil:
        for index in range(count):
            if not is_game(cards + index * DECK):
                raise ValueError("not a game")
            follow(cards + index * DECK, &replay)
            accused[index] = DECK
            if replay.cheats:
                turn = lowest_bit(replay.cheats)
                accused[index] = turn - turn % PLAYERS + player_at(&replay, turn)
    return [ACCUSATIONS[accused[index]] if accused[index] < DECK else "OK" for index in range(count)]


def explain(bytes game not None):
    """The hands; who leads each trick, then who takes the last; each cheat's player, turn and exposure."""
    cdef Replay replay
    cdef int turn
    if fault(game):
        raise ValueError("not a game")
    follow(game, &replay)
    hands = [bytes([card for card in range(DECK) if hand >> card & 1]) for hand in replay.hands]
    cheats = [
        (player_at(&replay, turn), turn, exposing_turn(game, &replay, turn))
        for turn in range(DECK) if replay.cheats >> turn & 1
    ]
    return hands, replay.leaders[:TRICKS + 1], cheats


def random_game(uint64_t seed, bint with_cheat):
    cdef Card[DECK] game
    with nogil:
        while play_at_random(game, with_cheat, &seed) != with_cheat:
            pass
    return game[:DECK]
