# Plays a deal on by instinct, and asks the judge. Training and the search both weigh a move in this way.

from libc.math cimport INFINITY

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport Cards
from durak.core.rules cimport MOVES, Moves
from durak.core.state cimport DRAW, UNKNOWN, Outcome, legal_moves, result
from durak.hidden.chance cimport Chance, random_fraction
from durak.hidden.instinct cimport Instinct, score_move, take_in
from durak.hidden.judge cimport Judge, Judging, judged_score
from durak.hidden.network cimport Option, Situation, exponential
from durak.hidden.sight cimport Deal, Sight, look

cdef struct Weights:
    Judge judge
    Instinct instinct

cdef struct Leanings:
    int count
    int moves[MOVES]
    double scores[MOVES]


cdef inline void list_moves(Moves moves, Leanings* leanings) noexcept nogil:
    leanings.count = 0
    while moves:
        leanings.moves[leanings.count] = lowest_bit(moves)
        leanings.count += 1
        moves &= moves - 1


cdef inline void find_leanings(const Weights* weights, const Deal* deal, Leanings* leanings) noexcept nogil:
    cdef Sight sight
    cdef Situation situation
    cdef Option option
    cdef int i
    list_moves(legal_moves(&deal.state), leanings)
    look(deal, &sight)
    take_in(&weights.instinct, &sight, &situation)
    for i in range(leanings.count):
        leanings.scores[i] = score_move(&weights.instinct, &sight, &situation, leanings.moves[i], &option)


cdef inline void find_chances(const Leanings* leanings, double heat, double* chances) noexcept nogil:
    """The chance of each move. At a heat of 1 they are as trained; a greater one evens them out."""
    cdef double best = -INFINITY, total = 0
    cdef int i
    for i in range(leanings.count):
        best = max(best, leanings.scores[i])
    for i in range(leanings.count):
        chances[i] = exponential((leanings.scores[i] - best) / heat)
        total += chances[i]
    for i in range(leanings.count):
        chances[i] /= total


cdef inline int drawn_move(const Leanings* leanings, double heat, Chance* chance) noexcept nogil:
    cdef double chances[MOVES]
    cdef double rest = random_fraction(chance)
    cdef int i
    find_chances(leanings, heat, chances)
    for i in range(leanings.count - 1):
        rest -= chances[i]
        if rest < 0:
            return leanings.moves[i]
    return leanings.moves[leanings.count - 1]


cdef inline int instinctive_move(const Weights* weights, const Deal* deal, double heat, Chance* chance) noexcept nogil:
    cdef Leanings leanings
    cdef Moves moves = legal_moves(&deal.state)
    if bit_count(moves) == 1:
        return lowest_bit(moves)
    find_leanings(weights, deal, &leanings)
    return drawn_move(&leanings, heat, chance)


cdef inline double points(Outcome outcome, int seat) noexcept nogil:
    return 0.5 if outcome == DRAW else <double>(outcome == <Outcome>seat)


cdef inline double score_after_bout(const Weights* weights, const Deal* deal, Cards undrawn, int seat) noexcept nogil:
    """`undrawn` is what was face down during the bout."""
    cdef Judging work
    if result(&deal.state) != UNKNOWN:
        return points(result(&deal.state), seat)
    cdef double score = judged_score(&weights.judge, deal, undrawn, &work)
    return score if seat == deal.state.attacking_seat else 1 - score
