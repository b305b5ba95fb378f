"""Solves the positions of csrc/durak/one_card/endgames.pxd by plain minimax, with nothing but the rules."""

from bits cimport lowest_bit
from durak.core.cards cimport Cards, only
from durak.core.rules cimport (
    ATTACKER_OUT, JOKERS, PLAY_ON, TAKE, Hands, Moves, Stock, Verdict, beaters, end_bout, leads, replies,
)
from durak.one_card.endgames cimport ENDGAME_STOCK, SHAPES, has_endgames, place_in_row, shape_of
from durak.one_card.node cimport Node

SHAPE_COUNT = SHAPES
STOCK_SIZES = 0, ENDGAME_STOCK

cdef Stock stock


def is_wanted(int cards, int left):
    return has_endgames(JOKERS, cards, left)


def shape(Cards in_play):
    return shape_of(in_play)


def last_place(Cards in_play, stock_cards):
    """Of the positions with this stock."""
    cdef Cards in_stock = sum(only(card) for card in stock_cards)
    return place_in_row(Node(in_play, in_stock, len(stock_cards)))


def wins(Cards in_play, stock_cards):
    """The bits that are set in the row for positions with this stock. No search looks up a game that is over."""
    cdef int left = len(stock_cards)
    for depth, card in enumerate(stock_cards):
        stock.undrawn[depth + 1] = stock.undrawn[depth] | only(card)
    cdef Cards held = in_play ^ stock.undrawn[left], attacker = held & held - 1
    bits = 0
    while attacker:
        if attacker_wins(Hands(attacker, held ^ attacker, left)):
            bits |= 1 << <object>place_in_row(Node(attacker | stock.undrawn[left], in_play ^ attacker, left))
        attacker = attacker - 1 & held
    return bits


cdef bint attacker_wins(Hands hands) noexcept:
    cdef Cards cards = leads(hands.attacker)
    while cards and not lead_wins(hands, lowest_bit(cards)):
        cards &= cards - 1
    return cards != 0


cdef bint lead_wins(Hands hands, int card) noexcept:
    cdef Moves moves = replies(JOKERS, hands.defender & beaters(card))
    while moves and wins_after(hands, card, lowest_bit(moves)):
        moves &= moves - 1
    return not moves


cdef bint wins_after(Hands hands, int card, int reply) noexcept:
    cdef bint beaten = reply != TAKE
    hands.attacker ^= only(card)
    hands.defender ^= only(reply if beaten else card)
    cdef Verdict end = end_bout(JOKERS, &stock, &hands, beaten)
    return attacker_wins(hands) != beaten if end == PLAY_ON else end == ATTACKER_OUT
