# Builds outcomes from the searches' yes-or-no answers.

from cpython.time cimport monotonic
from libc.stdint cimport uint64_t

from atomics cimport or_relaxed
from bits cimport bit_count, lowest_bit
from durak.core.cards cimport only
from durak.core.rules cimport BOTH_OUT_DRAWS, MOVES, NO_MOVE, Moves, may_repeat
from durak.core.search cimport Deadline, Search, is_past, search_until
from durak.core.state cimport DRAW, UNKNOWN, Outcome, State, legal_moves, play, result, seat_to_move
from durak.core.statistics cimport show_position
from durak.progress cimport progressing_move
from durak.proof_number.search cimport seems_lost
from durak.threads cimport succeeds

# What is asked for beside the outcome.
cdef struct Wanted:
    bint best_move
    bint all_moves

cdef struct Answer:
    Outcome outcome
    int move  # the best, or NO_MOVE
    Outcome after[MOVES]  # for each legal move, if they were asked for
    uint64_t nodes
    double seconds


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


cdef inline Outcome with_best_move(
    Search* search, const State* state, Outcome outcome, int move, int* best
) noexcept nogil:
    """Given a move that keeps the outcome, find the best: a winner's must also bring the end nearer.

    Returns the outcome, or UNKNOWN if the search is stopped first, so that no outcome comes without its move.
    """
    best[0] = move
    if move != NO_MOVE and outcome == <Outcome>seat_to_move(state):
        best[0] = progressing_move(search, state, move)
    return UNKNOWN if best[0] == NO_MOVE and move != NO_MOVE else outcome


cdef inline Deadline share_of(const Search* search, Deadline deadline, int shares) noexcept nogil:
    cdef double now = monotonic()
    cdef uint64_t nodes = search.counters.nodes
    return Deadline(now + (deadline.time - now) / shares, nodes + (deadline.nodes - nodes) // shares)


cdef inline Outcome outcome_after(
    Search* search, const State* state, int move, bint finds_best, int* best
) noexcept nogil:
    """With `finds_best`, a move is not known to win until the best of those that do is known too."""
    cdef State child = state[0]
    cdef int reply
    play(&child, move)
    cdef Outcome outcome = outcome_of(search, &child, &reply)
    if finds_best and best[0] == NO_MOVE and outcome == <Outcome>seat_to_move(state):
        return with_best_move(search, state, outcome, move, best)
    return outcome


cdef inline void weigh_moves(Search* search, const State* state, bint finds_best, Answer* answer) noexcept nogil:
    """Find every legal move's outcome. The open moves share what is left, so that a hard one starves no other."""
    cdef Moves unsolved = legal_moves(state)
    cdef Moves this_round
    cdef Deadline deadline = search.stopping.deadline
    cdef uint64_t nodes_before
    cdef int move
    while True:
        this_round, nodes_before = unsolved, search.counters.nodes
        while this_round:
            move = lowest_bit(this_round)
            search_until(search, share_of(search, deadline, bit_count(this_round)))
            answer.after[move] = outcome_after(search, state, move, finds_best, &answer.move)
            this_round ^= only(move)
            if search.watch.statistics and answer.after[move] != UNKNOWN:
                or_relaxed(&search.watch.statistics.leading_to[<int>answer.after[move]], only(move))
            if answer.after[move] != UNKNOWN or search.stopping.out_of_room:
                unsolved ^= only(move)
        search_until(search, deadline)
        if not unsolved or search.stopped or is_past(search, deadline) or search.counters.nodes == nodes_before:
            return


cdef inline int merit(Outcome outcome, int seat) noexcept nogil:
    # An unknown move may hide a win, so it stands above a draw.
    return 3 if outcome == <Outcome>seat else 2 if outcome == UNKNOWN else 1 if outcome == DRAW else 0


cdef inline void pick_best_move(const State* state, Answer* answer) noexcept nogil:
    """Unless the best is known already, because it wins."""
    cdef Moves rest = legal_moves(state)
    cdef int seat = seat_to_move(state)
    cdef int best = lowest_bit(rest)
    if answer.move != NO_MOVE:
        best = answer.move
        answer.after[best] = <Outcome>seat  # even if its own share of the limits did not suffice
    while rest:
        if merit(answer.after[lowest_bit(rest)], seat) > merit(answer.after[best], seat):
            best = lowest_bit(rest)
        rest &= rest - 1
    answer.outcome = answer.after[best]
    answer.move = NO_MOVE if answer.outcome == UNKNOWN else best


cdef inline void find_answer(Search* search, const State* state, Wanted wanted, Answer* answer) noexcept nogil:
    """Solve a state of the deal that the search has begun on, within its deadline."""
    cdef double start = monotonic()
    cdef uint64_t nodes_before = search.counters.nodes
    answer.move = NO_MOVE
    if search.watch.statistics:
        show_position(search.watch.statistics, legal_moves(state))
    if wanted.all_moves and legal_moves(state):
        weigh_moves(search, state, wanted.best_move, answer)
        pick_best_move(state, answer)
    else:
        search.watch.root = state if search.watch.statistics else NULL
        answer.outcome = outcome_of(search, state, &answer.move)
        search.watch.root = NULL
        if wanted.best_move:
            answer.outcome = with_best_move(search, state, answer.outcome, answer.move, &answer.move)
    if not wanted.best_move:
        answer.move = NO_MOVE
    answer.nodes, answer.seconds = search.counters.nodes - nodes_before, monotonic() - start
