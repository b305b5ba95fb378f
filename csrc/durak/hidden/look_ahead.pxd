# The search with open hands, where the solver cannot reach: alpha-beta over a few bouts, and then the judge.

from durak.core.rules cimport MOVES
from durak.core.search cimport Search, must_stop
from durak.core.state cimport UNKNOWN, result, seat_to_move
from durak.hidden.play_out cimport Leanings, Weights, find_leanings, score_after_bout
from durak.hidden.sight cimport Deal, face_down, play_in_view

cdef enum:
    MOST_BOUTS_AHEAD = 12

cdef struct Foresight:
    Leanings leanings  # best first, with the scores of the deepest search that finished
    int bouts  # how deep that was; at 0 the scores are the instinct's
    double one_bout_less[MOVES]  # by the move's own number


cdef inline void look_ahead(const Weights* weights, Search* search, const Deal* deal, bint scores_all,
                            Foresight* foresight) noexcept nogil:
    """Look a bout further each time, until the search must stop. Without `scores_all`, only the best score is true."""
    cdef Leanings* leanings = &foresight.leanings
    cdef double scores[MOVES]
    cdef double best
    cdef int i, bouts
    find_leanings(weights, deal, leanings)
    sort_leanings(leanings)
    foresight.bouts = 0
    for bouts in range(1, MOST_BOUTS_AHEAD + 1):
        best = 0
        for i in range(leanings.count):
            scores[i] = score_of_move(weights, search, deal[0], leanings.moves[i], bouts, 0 if scores_all else best, 1)
            best = max(best, scores[i])
        if search.stopped:
            return
        for i in range(leanings.count):
            foresight.one_bout_less[leanings.moves[i]] = leanings.scores[i]
            leanings.scores[i] = scores[i]
        sort_leanings(leanings)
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
    cdef Leanings leanings
    cdef int i
    find_leanings(weights, deal, &leanings)
    sort_leanings(&leanings)
    for i in range(leanings.count):
        low = max(low, score_of_move(weights, search, deal[0], leanings.moves[i], bouts, low, high))
        if low >= high:
            break
    return low


cdef inline void sort_leanings(Leanings* leanings) noexcept nogil:
    """Best first. Equals keep their order."""
    cdef int i, last
    for last in range(1, leanings.count):
        for i in reversed(range(last)):
            if leanings.scores[i] >= leanings.scores[i + 1]:
                break
            leanings.scores[i], leanings.scores[i + 1] = leanings.scores[i + 1], leanings.scores[i]
            leanings.moves[i], leanings.moves[i + 1] = leanings.moves[i + 1], leanings.moves[i]
