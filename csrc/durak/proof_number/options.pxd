# Finds the proof number of a claim from those of its moves, by looking as far as the end of the bout.
#
# The prover needs one move, so his number is the least. Every move of his rival must be met, so there it is the sum.

from libc.math cimport INFINITY

from durak.core.cards cimport only
from durak.core.notes cimport Note
from durak.core.rules cimport MOVES, PLAY_ON, TAKE, Moves
from durak.core.search cimport Search, must_stop
from durak.core.state cimport LEAD
from durak.core.transposition_table cimport Key
from durak.proof_number.claim cimport Claim, follow, holds_given, key_of_claim, prover_moves
from durak.proof_number.cycles cimport may_be_circling
from durak.proof_number.forecast cimport power_of_two
from durak.proof_number.numbers cimport capped, note_between_bouts, noted, number_of_circle, settled_number, write_note
from durak.throw_in.move_ordering cimport SCORE_UNIT, Order, append, arrange, nth_move, nth_score
from durak.throw_in.moves cimport moves_at

cdef enum:
    SAMPLED_MOVES = 4  # of the rival's, which stand for all in a claim that is only looked at
    CLOSE_SCORES = 3 * SCORE_UNIT // 2
    HIGH_STAKES = 1000  # nodes; from here on, every move of the prover's is worth a look

cdef struct Options:
    Order order
    int weighed  # so many of the first moves have a number
    double numbers[MOVES]
    double hope  # a proof number that the prover could be content with


cdef inline void list_options(Options* options, Search* search, const Claim* claim, double hope) noexcept nogil:
    must_stop(search)  # to count the node
    options.weighed, options.hope, options.order.count = 0, hope, 0
    cdef Moves moves = moves_at(search.rules, &claim.node)
    cdef Moves unlike_the_rest = moves & -only(TAKE)  # to take, add no more or transfer: no card can stand for those
    if prover_moves(claim):
        arrange(&options.order, search, &claim.node.bout, claim.node.choice, moves)
    else:
        append(&options.order, unlike_the_rest)
        append(&options.order, moves ^ unlike_the_rest)


cdef inline double proof_number_of(Search* search, const Claim* claim, double bound, double hope) noexcept nogil:
    """One that reaches the bound may be far too low."""
    cdef Options options
    if claim.node.choice == LEAD:
        if may_be_circling(search, claim):
            return number_of_circle(search, claim)
        return note_between_bouts(search, claim).number
    cdef Key key = key_of_claim(claim)
    cdef const Note* note = noted(search, key)
    if note:
        return note.number
    if search.stopped:  # two large hands have millions of ways to end a bout
        return 1
    list_options(&options, search, claim, hope)
    cdef double number = weigh(&options, search, claim, bound, SAMPLED_MOVES)
    return number if search.stopped else write_note(search, key, number, 0).number


cdef inline double weigh(Options* options, Search* search, const Claim* claim, double bound, int most) noexcept nogil:
    if prover_moves(claim):
        return capped(least_number(options, search, claim, bound))
    return capped(total_number(options, search, claim, bound, most))


cdef inline double weigh_next(Options* options, Search* search, const Claim* claim, double bound) noexcept nogil:
    cdef Claim following
    cdef int end = follow(search, claim, nth_move(&options.order, options.weighed), &following)
    cdef double number = (
        proof_number_of(search, &following, bound, options.hope) if end == PLAY_ON
        else settled_number(holds_given(&following, end)))
    options.numbers[options.weighed] = number
    options.weighed += 1
    return number


cdef inline double total_number(
    Options* options, Search* search, const Claim* claim, double bound, int most
) noexcept nogil:
    cdef double total = 0
    cdef int i
    for i in range(options.weighed):
        total += options.numbers[i]
    while options.weighed < min(options.order.count, most) and total < bound:
        total += weigh_next(options, search, claim, bound - total)
    if options.weighed == options.order.count:
        return total
    return (total + 1) * options.order.count / options.weighed if total < bound else total + 1


cdef inline double least_number(Options* options, Search* search, const Claim* claim, double bound) noexcept nogil:
    cdef double least = INFINITY
    cdef int i
    for i in range(options.weighed):
        least = min(least, price_of(options, i))
    while least > 0 and options.weighed < options.order.count and least >= threshold_of_next(options):
        i = options.weighed
        weigh_next(options, search, claim, min(bound, 1.3 * least) / surcharge(options, i))
        least = min(least, price_of(options, i))
        if least < bound:
            options.hope = min(options.hope, max(least, 1))
    return least


cdef inline int shortfall(const Options* options, int i) noexcept nogil:
    """How far below its first the move order scores this move."""
    return nth_score(&options.order, 0) - nth_score(&options.order, i)


cdef inline double surcharge(const Options* options, int i) noexcept nogil:
    """The order knows things that the forecast does not. This is about a tenth for each unit of its score."""
    return power_of_two(shortfall(options, i))


cdef inline double price_of(const Options* options, int i) noexcept nogil:
    return options.numbers[i] * surcharge(options, i)


cdef inline double threshold_of_next(const Options* options) noexcept nogil:
    """The prover looks at a move that the order dislikes only once his others cost this much."""
    cdef int excess = shortfall(options, options.weighed) - CLOSE_SCORES
    return options.hope * power_of_two(6 * excess) if excess > 0 and options.hope < HIGH_STAKES else 0
