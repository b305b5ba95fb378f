"""Steps many games of Durak at once. Each function takes rows of bytes, and writes its results to `out`."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport Cards, only
from durak.core.chance cimport Chance, random_below
from durak.core.knowledge cimport bottom_card, face_up
from durak.core.rules cimport NO_MOVE, Moves, Rules
from durak.core.state cimport UNKNOWN, State, hand_of, legal_moves, play, result, seat_to_move

include "bindings/checks.pxi"
include "bindings/rows.pxi"
include "bindings/planes.pxi"

# Random play from one row.
cdef struct Walk:
    Chance chance
    uint64_t moves  # at most


cdef int write_outcome(Row* row, const uint8_t* _extra, uint8_t* out) except -1 nogil:
    out[0] = result(&row.state)
    return 0


cdef int write_mover(Row* row, const uint8_t* _extra, uint8_t* out) except -1 nogil:
    out[0] = seat_to_move(&row.state)
    return 0


cdef int write_mask(Row* row, const uint8_t* _extra, uint8_t* out) except -1 nogil:
    cdef Moves moves = legal_moves(&row.state)
    memset(out, False, PUBLIC_MOVES)
    while moves:
        out[public_move(&row.state, lowest_bit(moves))] = True
        moves &= moves - 1
    return 0


cdef inline void write_end_of_bout(const State* before, int move, const State* after, uint8_t* columns) noexcept nogil:
    cdef Cards gained, seen = face_up(before, move)
    cdef int seat
    write_cards(after, seen & ~(after.hands.attacker | after.hands.defender | bottom_card(after)), GONE, columns)
    for seat in range(2):
        gained = hand_of(after, seat) & ~hand_of(before, seat)
        write_cards(after, gained & seen, SEEN_IN_HAND + seat, columns)
        write_cards(after, gained & ~seen, IN_HAND + seat, columns)


cdef inline void advance(Row* row, int move) noexcept nogil:
    """Make a legal move. The columns are brought up to date but for the new table, which is left to `write_out`."""
    cdef State before = row.state
    play(&row.state, move)
    if not row.state.attack_count:
        write_end_of_bout(&before, move, &row.state, row.columns)


cdef inline int write_out(Row* row, uint8_t* out) noexcept nogil:
    memcpy(out, row.columns, ROW_WIDTH)
    write_bout(&row.state, out)
    return 0


cdef int write_next_row(Row* row, const uint8_t* extra, uint8_t* out) except -1 nogil:
    cdef int action = extra[0]
    if result(&row.state) == UNKNOWN:
        if action >= PUBLIC_MOVES:
            refuse("the action is not the number of a move, from 0 to 75", NO_MOVE)
        advance(row, checked_move(&row.state, action))
    return write_out(row, out)


cdef inline int nth_bit(uint64_t bits, int index) noexcept nogil:
    for _ in range(index):
        bits &= bits - 1
    return lowest_bit(bits)


cdef int write_later_row(Row* row, const uint8_t* extra, uint8_t* out) except -1 nogil:
    cdef Walk walk
    cdef Moves legal = legal_moves(&row.state)
    memcpy(&walk, extra, sizeof(Walk))
    while legal and walk.moves:
        advance(row, nth_bit(legal, random_below(&walk.chance, bit_count(legal))))
        legal = legal_moves(&row.state)
        walk.moves -= 1
    return write_out(row, out)


cdef inline uint64_t nonzero(const uint8_t* window) noexcept nogil:
    return cards_at(window, 0, 1) ^ (only(WINDOW) - 1)


cdef inline int chosen_move(const uint8_t* mask, uint64_t draw) noexcept nogil:
    """One of the mask's moves, as far along them as the draw is along the numbers of 32 bits."""
    cdef uint64_t low = nonzero(mask), high = nonzero(mask + PUBLIC_MOVES - WINDOW) >> 2 * WINDOW - PUBLIC_MOVES
    cdef int lows = bit_count(low), index = draw * (lows + bit_count(high)) >> 32
    if index < lows:
        return nth_bit(low, index)
    return WINDOW + nth_bit(high, index - lows) if high else NO_MOVE


def outcomes(rows, Rules rules, out):
    map_rows(write_outcome, rows, rules, out, 1)


def movers(rows, Rules rules, out):
    map_rows(write_mover, rows, rules, out, 1)


def masks(rows, Rules rules, out):
    map_rows(write_mask, rows, rules, out, PUBLIC_MOVES)


def planes(rows, Rules rules, seats, bint hidden, out):
    map_rows(write_hidden_planes if hidden else write_open_planes, rows, rules, out, sizeof(Planes), seats, 1)


def view_planes(rows, Rules rules, viewers, out):
    map_rows(write_view_planes, rows, rules, out, sizeof(Planes), viewers, sizeof(Viewer))


def next_rows(rows, Rules rules, actions, out):
    map_rows(write_next_row, rows, rules, out, ROW_WIDTH, actions, 1)


def next_rows_and_masks(rows, Rules rules, actions, out, masks):
    map_rows(write_next_row, rows, rules, out, ROW_WIDTH, actions, 1, write_mask, masks, PUBLIC_MOVES)


def later_rows(rows, Rules rules, walks, out):
    map_rows(write_later_row, rows, rules, out, ROW_WIDTH, walks, sizeof(Walk))


def choices(masks, draws, out):
    """A move from each mask, by four random bytes."""
    masks, draws, out = memoryview(masks), memoryview(draws), memoryview(out)
    cdef uint32_t draw
    cdef Py_ssize_t i, count = out.nbytes
    cdef const uint8_t* mask = start_of(masks, count * PUBLIC_MOVES)
    cdef const uint8_t* drawn = start_of(draws, count * sizeof(draw))
    cdef uint8_t* moves = start_of(out, count, to_write=True)
    with nogil:
        for i in range(count):
            memcpy(&draw, drawn + i * sizeof(draw), sizeof(draw))
            moves[i] = chosen_move(mask + i * PUBLIC_MOVES, draw)
