# The learned player as a Python object. It never changes, so threads can share it.

cimport cython
from cpython.time cimport monotonic
from libc.math cimport sqrt
from libc.stdint cimport int16_t, uint8_t, uint64_t

from durak.core.search cimport Deadline, search_begin, search_until
from durak.core.state cimport legal_moves
from durak.core.transposition_table cimport CACHE_LINE
from durak.core.chance cimport random_bits
from durak.hidden.beginner cimport Habits, beginners_move
from durak.hidden.determinization cimport Beliefs, determinize, form_beliefs
from durak.hidden.inference cimport GUESSES, Evidence, Guess, infer
from durak.hidden.look_ahead cimport Foresight, look_ahead
from durak.hidden.network cimport STEPS_A_UNIT
from durak.hidden.play_out cimport Weights, policy_move
from durak.hidden.sampling cimport Player, Tally, favourite, sample_deals
from durak.hidden.sight cimport WEAKER, Deal, hide
from durak.hidden.trapping cimport score_against_the_fallible

cdef enum:
    PLAY_OUT_TABLE_BYTES = 1 << 22


def rule_of_thumb(Viewpoint view not None, uint64_t seed, Habits habits):
    view.check_turn()
    return public_move(&view.deal.state, beginners_move(&habits, &view.deal.state, &seed))


cdef Solver small_solver():
    cdef Solver solver = Solver(PLAY_OUT_TABLE_BYTES)
    solver.prepare(None)
    return solver


@cython.final
@cython.auto_pickle(False)
cdef class Networks:
    cdef bytes memory
    cdef const Weights* weights

    def __cinit__(self, bytes steps not None):
        """Each weight is a number of steps, in two bytes with the lower first."""
        cdef Py_ssize_t i, count = sizeof(Weights) // sizeof(float)
        if len(steps) != 2 * count:
            raise ValueError(f"these networks have {2 * count:,} bytes of weights, not {len(steps):,}")
        self.memory = blank(sizeof(Weights) + CACHE_LINE)
        cdef char* start = self.memory
        cdef float* weights = <float*>(start + -<size_t>start % CACHE_LINE)
        cdef const uint8_t* pairs = steps
        for i in range(count):
            weights[i] = <float><int16_t>(pairs[2 * i] | pairs[2 * i + 1] << 8) / <int>STEPS_A_UNIT
        self.weights = <const Weights*>weights

    def policy_move(self, Viewpoint view not None, uint64_t seed, double temperature):
        cdef Deal deal = view.deal
        cdef Beliefs beliefs
        view.check_turn()
        form_beliefs(&self.weights.policy, &deal, &view.unseen, &beliefs)
        if beliefs.is_blind:
            determinize(&beliefs, &deal.state, 1 - view.seat, &seed)
        return public_move(&deal.state, policy_move(self.weights, &deal, temperature, &seed))

    def inferred(self, Viewpoint view not None, uint64_t seed, double confidence):
        """The guesses that `sampled_move` makes from the rival's decisions: his unseen cards, and if he is weaker."""
        cdef Beliefs beliefs
        cdef Guess guesses[GUESSES]
        view.check_turn()
        form_beliefs(&self.weights.policy, &view.deal, &view.unseen, &beliefs)
        if beliefs.is_blind:
            raise Refusal("the view leaves out discards")
        infer(&self.weights.policy, &view.evidence, &beliefs, confidence, &seed, guesses)
        return [(public_moves(&view.deal.state, guess.hand), guess.skill_level == WEAKER) for guess in guesses]

    def sampled_move(self, Viewpoint view not None, uint64_t seed, uint64_t work, double confidence):
        """`confidence` is the chance that the rival is the weaker player."""
        cdef Tally tally
        self.sample(view, &view.evidence, seed, work, confidence, True, &tally)
        return public_move(&view.deal.state, tally.logits.moves[favourite(&tally)])

    def sampled_scores(self, Viewpoint view not None, uint64_t seed, uint64_t work):
        """Each move with its mean score over the deals, against an equal, and the standard error of that."""
        cdef Tally tally
        cdef list scores = []
        self.sample(view, NULL, seed, work, 0, False, &tally)
        for i in range(tally.logits.count):
            mean = tally.sums[i] / tally.deals
            variance = max(0, tally.products[i][i] / tally.deals - mean * mean)
            scores.append((public_move(&view.deal.state, tally.logits.moves[i]), mean, sqrt(variance / tally.deals)))
        return scores

    cdef int sample(self, Viewpoint view, const Evidence* evidence, uint64_t seed, uint64_t work, double confidence,
                    bint drops_moves, Tally* tally) except -1:
        cdef Solver solver = small_solver()
        cdef Player player = Player(self.weights, &solver.search, seed, confidence, 0)
        view.check_turn()
        with nogil:
            sample_deals(&player, view.deal, &view.unseen, evidence, work, drops_moves, tally)
        raise_pending()
        return 0

    def trap_score(self, Game game not None, int move, uint64_t seed, uint64_t work, double confidence):
        """With open hands: the move's mean score against a rival who makes mistakes."""
        cdef Solver solver = small_solver()
        cdef Player player = Player(self.weights, &solver.search, seed, confidence, 0)
        cdef Deal deal = hide(&game.state, 0)
        cdef double total = 0, games = 0
        move = game.legal(move)
        with nogil:
            search_begin(&solver.search, &game.state)
            while not games or player.work < work and not solver.search.stopping.interrupted:
                total += score_against_the_fallible(&player, deal, move, random_bits(&player.chance))
                games += 1
        raise_pending()
        return total / games

    def foreseen_scores(self, Game game not None, double time_limit, uint64_t node_limit, bint scores_all):
        """With open hands: how many bouts it looked ahead, and each move with its score then and one bout sooner."""
        cdef Solver solver = small_solver()
        cdef Deal deal = hide(&game.state, 0)
        cdef Foresight foresight
        if not legal_moves(&game.state):
            raise Refusal("the game is over")
        with nogil:
            search_begin(&solver.search, &game.state)
            search_until(&solver.search, Deadline(monotonic() + time_limit, node_limit))
            look_ahead(self.weights, &solver.search, &deal, scores_all, &foresight)
        raise_pending()
        cdef list scores = []
        for i in range(foresight.scored.count):
            move, score = foresight.scored.moves[i], foresight.scored.scores[i]
            sooner = foresight.one_bout_less[move] if foresight.bouts > 1 else score
            scores.append((public_move(&game.state, move), score, sooner))
        return foresight.bouts, scores
