# Builds outcomes from the searches' yes-or-no answers.

from cpython.time cimport monotonic

from bits cimport bit_count, lowest_bit
from durak.cards cimport only
from durak.search cimport Counters, Search, search_until
from durak.single cimport single_succeeds
from durak.state cimport (
    DRAW, MOVES, NO_MOVE, UNKNOWN, Moves, Outcome, State, legal_moves, play, result, seat_to_move,
)
from durak.throw_in cimport throw_in_succeeds

cdef struct Answer:
    Outcome outcome
    int move  # one that keeps the outcome, or NO_MOVE
    Outcome after[MOVES]  # for each legal move, if they were asked for
    Counters counters
    double seconds


cdef inline bint succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    if state.rules.throw_ins:
        return throw_in_succeeds(search, state, draw_will_do)
    return single_succeeds(search, state, draw_will_do)


cdef inline Outcome outcome_of(Search* search, const State* state, int* move) noexcept nogil:
    """The outcome with perfect play and a move that keeps it; UNKNOWN and NO_MOVE if the search is stopped."""
    cdef int seat = seat_to_move(state)
    cdef Outcome outcome = result(state)
    move[0] = NO_MOVE
    if outcome != UNKNOWN:
        return outcome
    if succeeds(search, state, False):
        outcome = <Outcome>seat
    elif state.rules.both_out_draws and succeeds(search, state, True):
        outcome = DRAW
    else:
        outcome = <Outcome>(1 - seat)
        search.move = lowest_bit(legal_moves(state))
    if search.stopped:
        return UNKNOWN
    move[0] = search.move
    return outcome


cdef inline void weigh_moves(Search* search, const State* state, double deadline, Answer* answer) noexcept nogil:
    """Find every legal move's outcome. The open moves share the time left, so that a hard one starves no other."""
    cdef Moves unsolved = legal_moves(state)
    cdef Moves this_round
    cdef State child
    cdef double now
    cdef int move, reply
    while True:
        this_round = unsolved
        while this_round:
            move = lowest_bit(this_round)
            child = state[0]
            play(&child, move)
            now = monotonic()
            search_until(search, now + (deadline - now) / bit_count(this_round))
            answer.after[move] = outcome_of(search, &child, &reply)
            this_round ^= only(move)
            if answer.after[move] != UNKNOWN:
                unsolved ^= only(move)
        search_until(search, deadline)
        if not unsolved or search.stopped or monotonic() >= deadline:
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
    Search* search, const State* state, double deadline, bint all_moves, Answer* answer
) noexcept nogil:
    """Solve the state that the search has begun on, and with `all_moves` each of its moves."""
    cdef double start = monotonic()
    search_until(search, deadline)
    if all_moves and legal_moves(state):
        weigh_moves(search, state, deadline, answer)
        pick_best_move(state, answer)
    else:
        answer.outcome = outcome_of(search, state, &answer.move)
    answer.counters = search.counters
    answer.seconds = monotonic() - start
