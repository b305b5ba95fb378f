# Builds outcomes from the searches' yes-or-no answers.

from cpython.time cimport monotonic
from libc.stdint cimport uint64_t

from atomics cimport or_relaxed, store_relaxed
from bits cimport bit_count, lowest_bit
from durak.core.cards cimport only
from durak.core.pulse cimport show_position
from durak.core.rules cimport BOTH_OUT_DRAWS, MOVES, NO_MOVE, Moves, may_repeat
from durak.core.search cimport Counters, Deadline, Search, is_past, search_until
from durak.core.state cimport DRAW, UNKNOWN, Outcome, State, legal_moves, play, result, seat_to_move
from durak.planning.planner cimport seems_lost
from durak.threads cimport Question, ask, succeeds_on_threads

cdef struct Answer:
    Outcome outcome
    int move  # one that keeps the outcome, or NO_MOVE
    Outcome after[MOVES]  # for each legal move, if they were asked for
    Counters counters
    double seconds


cdef inline bint succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    if search.watched:
        store_relaxed(&search.pulse.ruled_out, 0)
    if search.threads > 1:
        return succeeds_on_threads(search, Question(state, draw_will_do))
    return ask(search, Question(state, draw_will_do))


cdef inline bint seat_wins(Search* search, const State* state, int seat) noexcept nogil:
    if result(state) != UNKNOWN:
        return result(state) == <Outcome>seat
    return succeeds(search, state, False) if seat == seat_to_move(state) else not succeeds(search, state, True)


cdef inline Outcome outcome_of(Search* search, const State* state, int* move) noexcept nogil:
    """The outcome with perfect play and a move that keeps it; UNKNOWN and NO_MOVE if the search is stopped."""
    cdef int seat = seat_to_move(state)
    cdef Outcome outcome = result(state)
    move[0] = NO_MOVE
    if outcome != UNKNOWN:
        return outcome
    # One question settles a win, and the other a loss, so the likelier comes first.
    cdef bint may_draw = state.rules & BOTH_OUT_DRAWS or may_repeat(state.rules)
    cdef bint is_lost = may_draw and seems_lost(search, state) and not succeeds(search, state, True)
    if not is_lost and succeeds(search, state, False):
        outcome = <Outcome>seat
    elif not is_lost and may_draw and succeeds(search, state, True):
        outcome = DRAW
    else:
        outcome = <Outcome>(1 - seat)
        search.move = lowest_bit(legal_moves(state))
    if search.stopped:
        return UNKNOWN
    move[0] = search.move
    return outcome


cdef inline Deadline share_of(const Search* search, Deadline deadline, int shares) noexcept nogil:
    cdef double now = monotonic()
    cdef uint64_t nodes = search.counters.nodes
    return Deadline(now + (deadline.time - now) / shares, nodes + (deadline.nodes - nodes) // shares)


cdef inline void weigh_moves(Search* search, const State* state, Deadline deadline, Answer* answer) noexcept nogil:
    """Find every legal move's outcome. The open moves share what is left, so that a hard one starves no other."""
    cdef Moves unsolved = legal_moves(state)
    cdef Moves this_round
    cdef State child
    cdef uint64_t nodes_before
    cdef int move, reply
    while True:
        this_round, nodes_before = unsolved, search.counters.nodes
        while this_round:
            move = lowest_bit(this_round)
            child = state[0]
            play(&child, move)
            search_until(search, share_of(search, deadline, bit_count(this_round)))
            answer.after[move] = outcome_of(search, &child, &reply)
            this_round ^= only(move)
            if search.pulse and answer.after[move] != UNKNOWN:
                or_relaxed(&search.pulse.leading_to[<int>answer.after[move]], only(move))
            if answer.after[move] != UNKNOWN or search.out_of_room:
                unsolved ^= only(move)
        search_until(search, deadline)
        if not unsolved or search.stopped or is_past(search, deadline) or search.counters.nodes == nodes_before:
            return


cdef inline int merit(Outcome outcome, int seat) noexcept nogil:
    # An unknown move may hide a win, so it stands above a draw.
    return 3 if outcome == <Outcome>seat else 2 if outcome == UNKNOWN else 1 if outcome == DRAW else 0


cdef inline void pick_best_move(const State* state, Answer* answer) noexcept nogil:
    cdef Moves rest = legal_moves(state)
    cdef int seat = seat_to_move(state)
    cdef int best = lowest_bit(rest)
    while rest:
        if merit(answer.after[lowest_bit(rest)], seat) > merit(answer.after[best], seat):
            best = lowest_bit(rest)
        rest &= rest - 1
    answer.outcome = answer.after[best]
    answer.move = NO_MOVE if answer.outcome == UNKNOWN else best


cdef inline void find_answer(
    Search* search, const State* state, Deadline deadline, bint all_moves, Answer* answer
) noexcept nogil:
    """Solve the state that the search has begun on, and with `all_moves` each of its moves."""
    cdef double start = monotonic()
    search_until(search, deadline)
    if search.pulse:
        show_position(search.pulse, legal_moves(state))
    if all_moves and legal_moves(state):
        weigh_moves(search, state, deadline, answer)
        pick_best_move(state, answer)
    else:
        search.watched = state if search.pulse else NULL
        answer.outcome = outcome_of(search, state, &answer.move)
        search.watched = NULL
    answer.counters = search.counters
    answer.seconds = monotonic() - start
