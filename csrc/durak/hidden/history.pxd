# What the play so far suggests about the cards that each player has not shown. It is made from public events alone.
#
# A clue is about one card, such as that he could have thrown it in and did not. It says nothing of what he has drawn
# since, so its strength is the share of his unshown cards that he held already.

from libc.stdint cimport uint8_t

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport DECK, Cards, of_ranks, ranks_in
from durak.core.knowledge cimport card_of
from durak.core.rules cimport DONE, TAKE, TRANSFER, TRANSFERS, beaters
from durak.core.state cimport State, defender_to_move, hand_of, lay, limit, on_table, play, seat_to_move
from durak.hidden.measures cimport cheaper_than, is_trump, mates_of, plain_cards

cdef enum Clue:
    NOT_THROWN_IN
    NOT_PILED_ON
    NOT_TRANSFERRED
    TOOK_WHAT_IT_BEATS
    TRUMPED_WHAT_IT_BEATS
    BEAT_WITH_A_DEARER_CARD
    ATTACKED_WITH_A_DEARER_CARD
    BEAT_WITH_ITS_MATE
    CLUES

cdef enum:
    FULL_STRENGTH = 255
    AGES = 8

# Of one player.
cdef struct Tells:
    uint8_t clues[DECK][<int>CLUES]
    uint8_t kept[AGES]  # the share of his unshown cards that he held in the last bout, in the one before, and so on


cdef inline void play_and_observe(State* state, int move, Cards seen, Tells* by_seat) noexcept nogil:
    """`seen` has the move's own card already."""
    cdef State laid = state[0]
    if move != DONE:
        observe_move(state, move, by_seat + seat_to_move(state))
        lay(&laid, move)
    play(state, move)
    if not state.attack_count:
        observe_end(&laid, state, seen, by_seat)


cdef inline void observe_move(const State* state, int move, Tells* tells) noexcept nogil:
    cdef Cards table = on_table(state), of_its_ranks = of_ranks(ranks_in(table)), answers
    cdef int card = card_of(move, table)
    if not defender_to_move(state) or move >= TRANSFER:
        mark(tells, ATTACKED_WITH_A_DEARER_CARD, cheaper_than(card) & (of_its_ranks if table else ~<Cards>0))
        return
    if state.rules & TRANSFERS and not state.defence_count and bit_count(state.hands.attacker) > state.attack_count:
        mark(tells, NOT_TRANSFERRED, of_its_ranks)
    answers = beaters(state.attacks[state.defence_count])
    if move == TAKE:
        mark(tells, TOOK_WHAT_IT_BEATS, answers)
        return
    if is_trump(card):
        mark(tells, TRUMPED_WHAT_IT_BEATS, answers & plain_cards())
        answers &= ~plain_cards()
    mark(tells, BEAT_WITH_A_DEARER_CARD, answers & cheaper_than(card))
    mark(tells, BEAT_WITH_ITS_MATE, mates_of(card))


cdef inline void observe_end(const State* last, const State* after, Cards seen, Tells* by_seat) noexcept nogil:
    """It is all one whether the attacker chose to stop or had nothing to add, as it is to his rival."""
    cdef int seat
    if last.attack_count < limit(last):
        mark(by_seat + last.attacking_seat, NOT_PILED_ON if last.taking else NOT_THROWN_IN,
             of_ranks(ranks_in(on_table(last))))
    for seat in range(2):
        fade(by_seat + seat, bit_count(hand_of(last, seat) & ~seen), bit_count(hand_of(after, seat) & ~seen))


cdef inline void mark(Tells* tells, Clue clue, Cards cards) noexcept nogil:
    while cards:
        tells.clues[lowest_bit(cards)][<int>clue] = FULL_STRENGTH
        cards &= cards - 1


cdef inline void fade(Tells* tells, int unshown, int after_drawing) noexcept nogil:
    cdef uint8_t* strengths = <uint8_t*>tells
    cdef int i, share = 256 * unshown // max(1, after_drawing)
    for i in reversed(range(AGES)):
        tells.kept[i] = tells.kept[i - 1] if i else FULL_STRENGTH
    for i in range(<int>sizeof(Tells)):
        strengths[i] = strengths[i] * share >> 8


cdef inline void add_up_clues(const Tells* tells, Cards cards, int* sums) noexcept nogil:
    cdef int clue
    for clue in range(<int>CLUES):
        sums[clue] = 0
    while cards:
        for clue in range(<int>CLUES):
            sums[clue] += tells.clues[lowest_bit(cards)][clue]
        cards &= cards - 1
