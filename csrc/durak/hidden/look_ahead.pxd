# The search with open hands, where the solver cannot reach: alpha-beta over a few bouts, and then the value network.

from durak.core.knowledge cimport face_down
from durak.core.rules cimport MOVES
from durak.core.search cimport Search, must_stop
from durak.core.state cimport UNKNOWN, result, seat_to_move
from durak.hidden.play_out cimport ScoredMoves, Weights, find_logits, score_after_bout
from durak.hidden.sight cimport Deal, play_in_view

cdef enum:
    MOST_BOUTS_AHEAD = 12

cdef struct Foresight:
    ScoredMoves scored  # best first, with the scores of the deepest search that finished
    int bouts  # how deep that was; at 0 the scores are the policy's
    double one_bout_less[MOVES]  # by the move's own number


cdef inline void look_ahead(const Weights* weights, Search* search, const Deal* deal, bint scores_all,
                            Foresight* foresight) noexcept nogil:
    """Look a bout further each time, until the search must stop. Without `scores_all`, only the best score is true."""
    cdef ScoredMoves* scored = &foresight.scored
    cdef double scores[MOVES]
    cdef double best
    cdef int i, bouts
    find_logits(weights, deal, scored)
    sort_by_score(scored)
    foresight.bouts = 0
    for bouts in range(1, MOST_BOUTS_AHEAD + 1):
        best = 0
        for i in range(scored.count):
            scores[i] = score_of_move(weights, search, deal[0], scored.moves[i], bouts, 0 if scores_all else best, 1)
            best = max(best, scores[i])
        if search.stopped:
            return
        for i in range(scored.count):
            foresight.one_bout_less[scored.moves[i]] = scored.scores[i]
            scored.scores[i] = scores[i]
        sort_by_score(scored)
        foresight.bouts = bouts


cdef inline double score_of_move(const Weights* weights, Search* search, Deal deal, int move, int bouts, double low,
                                 double high) noexcept nogil:
    """The mover's score. One that is not between `low` and `high` is only a bound."""
    cdef int seat = seat_to_move(&deal.state)
    undrawn = face_down(&deal.state)
    if must_stop(search):
        return low
    play_in_view(&deal, move)
    bouts -= not deal.state.attack_count
    if not bouts or result(&deal.state) != UNKNOWN:
        return score_after_bout(weights, &deal, undrawn, seat)
    if seat_to_move(&deal.state) == seat:
        return best_score(weights, search, &deal, bouts, low, high)
    return 1 - best_score(weights, search, &deal, bouts, 1 - high, 1 - low)


cdef inline double best_score(const Weights* weights, Search* search, const Deal* deal, int bouts, double low,
                              double high) noexcept nogil:
    cdef ScoredMoves scored
    cdef int i
    find_logits(weights, deal, &scored)
    sort_by_score(&scored)
    for i in range(scored.count):
        low = max(low, score_of_move(weights, search, deal[0], scored.moves[i], bouts, low, high))
        if low >= high:
            break
    return low


cdef inline void sort_by_score(ScoredMoves* scored) noexcept nogil:
    """Best first. Equals keep their order."""
    cdef int i, last
    for last in range(1, scored.count):
        for i in reversed(range(last)):
            if scored.scores[i] >= scored.scores[i + 1]:
                break
            scored.scores[i], scored.scores[i + 1] = scored.scores[i + 1], scored.scores[i]
            scored.moves[i], scored.moves[i + 1] = scored.moves[i + 1], scored.moves[i]
