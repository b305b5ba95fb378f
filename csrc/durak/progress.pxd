# Finds a move that brings a won game nearer its end, where positions can repeat and merely keeping the win may not.
#
# Progress is a discard or a draw from the stock. Without it, a game can come round again only if the winner takes
# cards that were transferred to him, a setback. The move is one that forces progress with the fewest setbacks, and
# keeps the win. docs/proofs/perevodnoy.md shows that such moves end the game.

from libc.stdint cimport uint64_t

from bits cimport bit_count, compile_time_check, lowest_bit
from durak.core.cards cimport RANKS, only
from durak.core.rules cimport FULL_HAND, NO_MOVE, REFILL_EVERY_BOUT, TAKE, Moves, may_repeat
from durak.core.search cimport Search, give_up, must_stop
from durak.core.state cimport UNKNOWN, State, in_play, legal_moves, play, result, seat_to_move
from durak.core.transposition_table cimport MISS, Key, table_find, table_store
from durak.threads cimport seat_wins
from durak.throw_in.transpositions cimport TAG_SHIFT, key_of

cdef enum:
    MOST_SETBACKS = 30  # each deepens the recursion by a few bouts


cdef inline int progressing_move(Search* search, const State* state, int winning_move) noexcept nogil:
    """The given move, or another that wins. NO_MOVE if the search is stopped."""
    cdef int setbacks, move
    cdef Moves moves = legal_moves(state)
    if not may_repeat(state.rules) or moves == only(winning_move) or is_sure_to_draw(state):
        return winning_move
    for setbacks in range(MOST_SETBACKS + 1):
        move = move_within(search, state, setbacks, winning_move)
        if search.stopped:
            return NO_MOVE
        if move != NO_MOVE:
            return move
    give_up(search)
    return NO_MOVE


cdef inline bint is_sure_to_draw(const State* state) noexcept nogil:
    """Whether the bout will leave its last attacker short of cards, whoever that is."""
    cdef int attacker = bit_count(state.hands.attacker) - (not state.attack_count)
    cdef int defender = bit_count(state.hands.defender) - 1
    return state.rules & REFILL_EVERY_BOUT and state.hands.left and max(attacker, defender) < FULL_HAND


cdef inline bint is_setback(const State* state, int move) noexcept nogil:
    """A position does not say whether a second card of the lead's rank was a transfer, so each counts as one."""
    return move == TAKE and state.attack_count > 1 and state.attacks[0] % RANKS == state.attacks[1] % RANKS


cdef inline int move_within(Search* search, const State* state, int setbacks, int winning_move) noexcept nogil:
    """A winning move that forces progress with at most so many setbacks, or NO_MOVE."""
    cdef int move, left, winner = seat_to_move(state)
    cdef Moves untried = legal_moves(state)
    cdef State child
    while untried and not search.stopped:
        move = winning_move if untried & only(winning_move) else lowest_bit(untried)
        untried ^= only(move)
        child, left = state[0], setbacks - is_setback(state, move)
        play(&child, move)
        if left >= 0 and (move == winning_move or seat_wins(search, &child, winner)):
            if progresses(search, state, &child, winner, left):
                return move
    return NO_MOVE


cdef inline bint progresses(
    Search* search, const State* before, const State* state, int winner, int setbacks
) noexcept nogil:
    """Whether the move from `before` made progress, or the winner can force it with at most so many setbacks."""
    compile_time_check(2 * MOST_SETBACKS + 3 < 1 << 64 - TAG_SHIFT)
    if result(state) != UNKNOWN or in_play(state) < in_play(before) or state.hands.left < before.hands.left:
        return True
    if is_sure_to_draw(state):
        return True
    if state.attack_count:
        return forces_progress(search, state, winner, setbacks)
    cdef uint64_t nodes_before = search.counters.nodes
    cdef Key key = key_of(state.rules, state.hands)
    key.first |= <uint64_t>(2 * (setbacks + 1) + (winner == state.attacking_seat)) << TAG_SHIFT
    cdef int answer = table_find(&search.table, key)
    if answer == MISS:
        answer = forces_progress(search, state, winner, setbacks)
        if not search.stopped:
            table_store(&search.table, key, answer, search.counters.nodes - nodes_before)
    return answer


cdef inline bint forces_progress(Search* search, const State* state, int winner, int setbacks) noexcept nogil:
    cdef Moves untried = legal_moves(state)
    cdef State child
    if must_stop(search):
        return False
    if seat_to_move(state) == winner:
        if not untried & untried - 1:
            return move_within(search, state, setbacks, lowest_bit(untried)) != NO_MOVE
        return (seat_wins(search, state, winner) and not search.stopped
                and move_within(search, state, setbacks, search.move) != NO_MOVE)
    while untried:
        child = state[0]
        play(&child, lowest_bit(untried))
        if not progresses(search, state, &child, winner, setbacks):
            return False
        untried &= untried - 1
    return True
