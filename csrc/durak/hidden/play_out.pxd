# Plays a deal on by the policy, and asks the value network. Training and the search both weigh a move in this way.

from libc.math cimport INFINITY

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport Cards
from durak.core.rules cimport MOVES, Moves
from durak.core.state cimport DRAW, UNKNOWN, Outcome, legal_moves, result
from durak.core.chance cimport Chance, random_fraction
from durak.hidden.policy cimport PolicyNetwork, score_move, take_in
from durak.hidden.value cimport ValueNetwork, Evaluation, estimated_score
from durak.hidden.network cimport Option, Situation, exponential
from durak.hidden.sight cimport Deal, Sight, look

cdef struct Weights:
    ValueNetwork value
    PolicyNetwork policy

cdef struct ScoredMoves:
    int count
    int moves[MOVES]
    double scores[MOVES]


cdef inline void list_moves(Moves moves, ScoredMoves* logits) noexcept nogil:
    logits.count = 0
    while moves:
        logits.moves[logits.count] = lowest_bit(moves)
        logits.count += 1
        moves &= moves - 1


cdef inline void find_logits(const Weights* weights, const Deal* deal, ScoredMoves* logits) noexcept nogil:
    cdef Sight sight
    list_moves(legal_moves(&deal.state), logits)
    look(deal, &sight)
    score_moves(&weights.policy, &sight, logits)


cdef inline void score_moves(const PolicyNetwork* policy, const Sight* sight, ScoredMoves* logits) noexcept nogil:
    cdef Situation situation
    cdef Option option
    cdef int i
    take_in(policy, sight, &situation)
    for i in range(logits.count):
        logits.scores[i] = score_move(policy, sight, &situation, logits.moves[i], &option)


cdef inline void find_chances(const ScoredMoves* logits, double temperature, double* chances) noexcept nogil:
    """The chance of each move. At a temperature of 1 they are as trained; a greater one evens them out."""
    cdef double best = -INFINITY, total = 0
    cdef int i
    for i in range(logits.count):
        best = max(best, logits.scores[i])
    for i in range(logits.count):
        chances[i] = exponential((logits.scores[i] - best) / temperature)
        total += chances[i]
    for i in range(logits.count):
        chances[i] /= total


cdef inline int drawn_move(const ScoredMoves* logits, double temperature, Chance* chance) noexcept nogil:
    cdef double chances[MOVES]
    cdef double rest = random_fraction(chance)
    cdef int i
    find_chances(logits, temperature, chances)
    for i in range(logits.count - 1):
        rest -= chances[i]
        if rest < 0:
            return logits.moves[i]
    return logits.moves[logits.count - 1]


cdef inline int policy_move(
    const Weights* weights, const Deal* deal, double temperature, Chance* chance
) noexcept nogil:
    cdef ScoredMoves logits
    cdef Moves moves = legal_moves(&deal.state)
    if bit_count(moves) == 1:
        return lowest_bit(moves)
    find_logits(weights, deal, &logits)
    return drawn_move(&logits, temperature, chance)


cdef inline double points(Outcome outcome, int seat) noexcept nogil:
    return 0.5 if outcome == DRAW else <double>(outcome == <Outcome>seat)


cdef inline double score_after_bout(const Weights* weights, const Deal* deal, Cards undrawn, int seat) noexcept nogil:
    """`undrawn` is what was face down during the bout."""
    cdef Evaluation work
    if result(&deal.state) != UNKNOWN:
        return points(result(&deal.state), seat)
    cdef double score = estimated_score(&weights.value, deal, undrawn, &work)
    return score if seat == deal.state.attacking_seat else 1 - score
