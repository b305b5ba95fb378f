# Finds a move that brings a won game nearer its end, where positions can repeat and merely keeping the win may not.
#
# Progress is a discard or a draw from the stock. The move is one that forces progress with the fewest takes by the
# winner, without giving up the win. docs/search-perevodnoy.md shows that such moves end the game.

from libc.stdint cimport uint64_t

from bits cimport lowest_bit
from durak.answers cimport seat_wins
from durak.core.cards cimport only
from durak.core.rules cimport NO_MOVE, TAKE, Moves
from durak.core.search cimport Search, must_stop
from durak.core.state cimport UNKNOWN, State, in_play, legal_moves, play, result, seat_to_move
from durak.core.table cimport MISS, Key, table_find, table_store
from durak.throw_in.memory cimport TAG_SHIFT, key_of

cdef enum:
    MOST_TAKES = (1 << 63 - TAG_SHIFT) - 2  # as many as a key's tag can count


cdef inline int progressing_move(Search* search, const State* state) noexcept nogil:
    """For a player to move who is known to win. NO_MOVE if the search is stopped."""
    cdef int takes, move
    for takes in range(MOST_TAKES + 1):
        move = move_within(search, state, takes)
        if search.stopped:
            break
        if move != NO_MOVE:
            return move
    return NO_MOVE


cdef inline int move_within(Search* search, const State* state, int takes) noexcept nogil:
    """A winning move that forces progress with at most so many takes, or NO_MOVE."""
    cdef int winner = seat_to_move(state)
    cdef Moves untried = legal_moves(state) if takes else legal_moves(state) & ~only(TAKE)
    cdef State child
    if not seat_wins(search, state, winner) or search.stopped:
        return NO_MOVE
    cdef int move, surest = search.move
    while untried:
        move = surest if untried & only(surest) else lowest_bit(untried)
        untried ^= only(move)
        child = state[0]
        play(&child, move)
        if move == surest or seat_wins(search, &child, winner):
            if progresses(search, state, &child, winner, takes - (move == TAKE)):
                return move
    return NO_MOVE


cdef inline bint progresses(
    Search* search, const State* before, const State* state, int winner, int takes
) noexcept nogil:
    """Whether the move from `before` made progress, or the winner can force it with at most so many takes."""
    if result(state) != UNKNOWN or in_play(state) < in_play(before) or state.hands.left < before.hands.left:
        return True
    if state.attack_count:
        return forces_progress(search, state, winner, takes)
    cdef uint64_t nodes_before = search.counters.nodes
    cdef Key key = key_of(state.rules, state.hands)
    key.first |= <uint64_t>(2 * (takes + 1) + (winner == state.attacking_seat)) << TAG_SHIFT
    cdef int answer = table_find(&search.table, key)
    if answer == MISS:
        answer = forces_progress(search, state, winner, takes)
        if not search.stopped:
            table_store(&search.table, key, answer, search.counters.nodes - nodes_before)
    return answer


cdef inline bint forces_progress(Search* search, const State* state, int winner, int takes) noexcept nogil:
    cdef Moves untried = legal_moves(state)
    cdef State child
    if must_stop(search):
        return False
    if seat_to_move(state) == winner:
        return move_within(search, state, takes) != NO_MOVE
    while untried:
        child = state[0]
        play(&child, lowest_bit(untried))
        if not progresses(search, state, &child, winner, takes):
            return False
        untried &= untried - 1
    return True
