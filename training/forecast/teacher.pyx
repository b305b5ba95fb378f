# cython: boundscheck=False, wraparound=False
"""Walks through random games, and finds for each position a better forecast than the network's own."""

cimport cython
from libc.math cimport INFINITY, NAN, exp2, log2
from libc.stdint cimport UINT64_MAX, int16_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport bit_count
from durak.core.chance cimport Chance, random_below, random_fraction
from durak.core.dealing cimport shuffle_deck
from durak.core.rules cimport (
    ATTACKER_OUT, DEFENDER_OUT, DRAWN, FULL_HAND, NEEDS_DRAW, NEEDS_WIN, PLAY_ON, SHORT_DECK, Hands,
    Rules, whole_deck,
)
from durak.core.search cimport (
    Deadline, Search, begin_attempt, end_attempt, search_begin, search_close, search_open, search_until,
)
from durak.core.state cimport LEAD, State, set_of
from durak.core.transposition_table cimport table_forget
from durak.proof_number.claim cimport Claim, follow, new_claim, prover_attacks, prover_moves
from durak.proof_number.features cimport MOST_ROWS, WIDTH, Features, Row, Rows, describe
from durak.proof_number.forecast cimport OCTAVE, UNITS, WEIGHT_BITS, Forecast, Network, forecast_of, network_for
from durak.proof_number.numbers cimport initial_number, likely_nodes
from durak.throw_in.alpha_beta cimport proved_bound
from durak.throw_in.bout cimport hands_of
from durak.throw_in.endgame cimport NOT_KNOWN, evident_verdict
from durak.throw_in.move_ordering cimport SCORE_UNIT, Order, append, arrange, nth_move, nth_score
from durak.throw_in.moves cimport Node, between_bouts, moves_at

FEATURE_ROWS = sizeof(Features) // sizeof(Row)
LAYERS = (WIDTH, UNITS)
ROWS_OF_A_POSITION = MOST_ROWS
WEIGHT_SCALE = 1 << WEIGHT_BITS
OUTPUT_SCALE = OCTAVE

cdef enum:
    SURE = 10 * OCTAVE  # odds
    LONGEST_STOCK = 14
    FEWEST_CARDS = 8
    MOST_FORECASTS = 1500  # for one position's nodes
    SMALL_SEARCH = 240  # nodes

# The attacker's score, then the logarithm of the nodes of his proof and of the defender's. At most one is known.
cdef struct Target:
    float score
    float nodes[2]

# Nodes, with a proof number's allowance for risk and without.
cdef struct Proof:
    double cost
    double nodes


def set_weights(Rules rules, bytes weights not None):
    if len(weights) != sizeof(Network):
        raise ValueError("the weights do not fill the kernel's table")
    memcpy(<void*>network_for(rules), <char*>weights, len(weights))


def add_rows(float[:, ::1] sums, const float[:, ::1] table, const short[:, ::1] rows):
    """The first layer, whose inputs are too sparse for a product of matrices. A negative number ends each list."""
    cdef int i, j, lane
    cdef const float* row
    cdef float total[WIDTH]
    for i in range(rows.shape[0]):
        memset(total, 0, sizeof(total))
        for j in range(MOST_ROWS):
            if rows[i, j] < 0:
                break
            row = &table[rows[i, j], 0]
            for lane in range(WIDTH):
                total[lane] += row[lane]
        memcpy(&sums[i, 0], total, sizeof(total))


def add_to_rows(float[:, ::1] table, const float[:, ::1] slopes, const short[:, ::1] rows):
    """Its gradient."""
    cdef int i, j, lane
    cdef float* row
    cdef float slope[WIDTH]
    for i in range(rows.shape[0]):
        memcpy(slope, &slopes[i, 0], sizeof(slope))
        for j in range(MOST_ROWS):
            if rows[i, j] < 0:
                break
            row = &table[rows[i, j], 0]
            for lane in range(WIDTH):
                row[lane] += slope[lane]


cdef Claim claim_of_win(const Search* search, Hands hands, bint by_attacker) noexcept nogil:
    return new_claim(between_bouts(search.rules, hands), ATTACKER_OUT if by_attacker else DRAWN, NEEDS_WIN)


cdef int step(const Search* search, const Claim* claim, int move, Claim* following) noexcept nogil:
    """PLAY_ON, or the verdict for the prover if the game has ended or its end is evident."""
    cdef int end = follow(search, claim, move, following)
    if end == PLAY_ON and following.node.choice == LEAD:
        end = evident_verdict(search.rules, &search.stock, hands_of(&following.node.bout))
    if end == PLAY_ON or end == NOT_KNOWN:
        return PLAY_ON
    return end if prover_attacks(following) else -end


@cython.final
cdef class Teacher:
    cdef Rules rules
    cdef Search search
    cdef bint never_cancelled
    cdef Chance chance
    cdef int forecasts_left
    cdef Claim walker

    def __cinit__(self, Rules rules, uint64_t seed):
        if not search_open(&self.search, 1 << 16):
            raise MemoryError
        self.rules, self.search.stopping.cancelled, self.chance = rules, &self.never_cancelled, seed
        self.deal()

    def __dealloc__(self):
        search_close(&self.search)

    def teach(self, short[:, ::1] rows, float[:, ::1] targets):
        """Fill in each position's rows and its target, with NaN for what is not known."""
        cdef int i
        with nogil:
            for i in range(rows.shape[0]):
                self.list_rows(&rows[i, 0])
                self.find_target(hands_of(&self.walker.node.bout), <Target*>&targets[i, 0])
                self.walker = claim_of_win(&self.search, hands_of(&self.walker.node.bout), targets[i, 0] > 0.5)
                if not self.walk_on():
                    self.deal()

    cdef bint happens(self, double share) noexcept nogil:
        return random_fraction(&self.chance) < share

    cdef void deal(self) noexcept nogil:
        """With a stock, or an even endgame, or a large one that is most often lopsided."""
        cdef Rules rules = self.rules
        cdef int held, left = 0, attacker = 4 + random_below(&self.chance, 6), few = 1 + random_below(&self.chance, 7)
        if self.happens(0.3):
            held = 16 + random_below(&self.chance, 16)
            attacker = few if self.happens(0.5) else held - few
            attacker = attacker if self.happens(0.7) else 1 + random_below(&self.chance, held - 1)
            left = 1 + random_below(&self.chance, 4) if self.happens(0.15) else 0
        elif self.happens(0.15):
            held = attacker + 4 + random_below(&self.chance, 6)
        else:
            attacker, held, left = FULL_HAND, 2 * FULL_HAND, 1 + random_below(&self.chance, LONGEST_STOCK)
        if held + left <= bit_count(whole_deck(rules | SHORT_DECK)) and self.happens(0.3):
            rules |= SHORT_DECK
        self.lay_out(rules, left, attacker, held - attacker)

    cdef void lay_out(self, Rules rules, int left, int attacker, int defender) noexcept nogil:
        cdef State state
        memset(&state, 0, sizeof(State))
        shuffle_deck(rules, &self.chance, left > 0, state.stock)
        state.rules = rules
        state.hands = Hands(set_of(state.stock + left, attacker), set_of(state.stock + left + attacker, defender), left)
        search_begin(&self.search, &state)
        search_until(&self.search, Deadline(INFINITY, UINT64_MAX))
        self.walker = claim_of_win(&self.search, state.hands, True)

    cdef void order_moves(self, Order* order, const Claim* claim) noexcept nogil:
        arrange(order, &self.search, &claim.node.bout, claim.node.choice, moves_at(self.search.rules, &claim.node))

    cdef bint walk_on(self) noexcept nogil:
        """Play a bout as a proof might: the winner's moves are mostly good, and the loser's anything. Is there more?"""
        cdef Claim before
        cdef Order order
        cdef int n
        while True:
            before, n = self.walker, 0
            self.order_moves(&order, &before)
            if not prover_moves(&before) and self.happens(0.6):
                n = random_below(&self.chance, order.count)
            while prover_moves(&before) and n + 1 < order.count and self.happens(0.25):
                n += 1
            if step(&self.search, &before, nth_move(&order, n), &self.walker) != PLAY_ON:
                return False
            if self.walker.node.choice == LEAD:
                return bit_count(self.walker.node.bout.attacker | self.walker.node.bout.defender) >= FEWEST_CARDS

    cdef void list_rows(self, short* numbers) noexcept nogil:
        cdef const Features* features = &network_for(self.rules).features
        cdef Rows found
        cdef int i
        describe(features, &self.search.stock, hands_of(&self.walker.node.bout), &found)
        for i in range(MOST_ROWS):
            numbers[i] = (found.rows[i] - <const int16_t*>features) // WIDTH if i < found.count else -1

    cdef void find_target(self, Hands hands, Target* target) noexcept nogil:
        """By alpha-beta where the position would be left to that, and otherwise by looking a bout ahead."""
        cdef Forecast forecast = forecast_of(&self.search, hands)
        target.nodes[0] = target.nodes[1] = NAN
        if likely_nodes(forecast) < SMALL_SEARCH and self.search_out(hands, forecast.odds >= 0, target):
            return
        cdef Claim claim = claim_of_win(&self.search, hands, True)
        target.score = 1 / (1 + exp2(-<double>self.best_odds(&claim, -SURE, SURE) / OCTAVE))
        claim = claim_of_win(&self.search, hands, self.happens(target.score))
        self.forecasts_left = MOST_FORECASTS
        cdef Proof proof = self.best_proof(&claim, INFINITY)
        if self.forecasts_left >= 0 and proof.cost < 1e5 * proof.nodes:
            target.nodes[not prover_attacks(&claim)] = log2(proof.nodes + 1)

    cdef bint search_out(self, Hands hands, bint attacker_is_likelier, Target* target) noexcept nogil:
        cdef uint64_t nodes_before = self.search.counters.nodes
        cdef int bound, goal = ATTACKER_OUT if attacker_is_likelier else DRAWN
        cdef Node node = between_bouts(self.search.rules, hands)
        table_forget(&self.search.table)
        begin_attempt(&self.search, 3 * SMALL_SEARCH, NEEDS_DRAW)
        bound = proved_bound(&self.search, &node, goal)
        if bound == DRAWN:
            bound = proved_bound(&self.search, &node, 1 - goal)
        if not end_attempt(&self.search):
            return False
        target.score = (bound - DEFENDER_OUT) / 2.0
        if bound != DRAWN:
            target.nodes[bound == DEFENDER_OUT] = log2(self.search.counters.nodes - nodes_before)
        return True

    cdef int best_odds(self, const Claim* claim, int low, int high) noexcept nogil:
        """On the prover, by alpha-beta over the likelier moves to the end of the bout."""
        cdef Claim following
        cdef Order order
        cdef int i, end, odds
        self.order_moves(&order, claim)
        for i in range(min(order.count, 12 if claim.node.choice == LEAD else 3)):
            end = step(&self.search, claim, nth_move(&order, i), &following)
            if end != PLAY_ON:
                odds = end * SURE
            elif following.node.choice == LEAD:
                odds = forecast_of(&self.search, hands_of(&following.node.bout)).odds
                odds = odds if prover_attacks(&following) else -odds
            else:
                odds = self.best_odds(&following, low, high)
            low, high = (max(low, odds), high) if prover_moves(claim) else (low, min(high, odds))
            if low >= high:
                break
        return low if prover_moves(claim) else high

    cdef Proof best_proof(self, const Claim* claim, double bound) noexcept nogil:
        """The one of least cost, to the end of the bout."""
        cdef Proof proof, best = Proof(INFINITY, 1), whole = Proof(1, 1)
        cdef Order order
        cdef int i
        if self.forecasts_left < 0:
            return best
        if prover_moves(claim):
            self.order_moves(&order, claim)
            for i in range(min(order.count, 4)):
                if nth_score(&order, 0) - nth_score(&order, i) < 3 * SCORE_UNIT:
                    proof = self.proof_after(claim, nth_move(&order, i), min(best.cost, bound))
                    best = proof if proof.cost < best.cost else best
            return best
        order.count = 0
        append(&order, moves_at(self.search.rules, &claim.node))
        for i in range(order.count):
            if whole.cost < bound:
                proof = self.proof_after(claim, nth_move(&order, i), bound - whole.cost)
                whole = Proof(whole.cost + proof.cost, whole.nodes + proof.nodes)
        return whole

    cdef Proof proof_after(self, const Claim* claim, int move, double bound) noexcept nogil:
        cdef Claim following
        cdef int end = step(&self.search, claim, move, &following)
        if end != PLAY_ON:
            return Proof(1 if end > 0 else INFINITY, 1)
        if following.node.choice != LEAD:
            return self.best_proof(&following, bound)
        self.forecasts_left -= 1
        cdef Forecast forecast = forecast_of(&self.search, hands_of(&following.node.bout))
        cdef bint attacks = prover_attacks(&following)
        return Proof(initial_number(forecast, attacks), exp2(<double>forecast.nodes[not attacks] / OCTAVE))
