"""Fits the weights of csrc/durak/one_card/move_ordering.pxd to recorded choices."""

from libc.math cimport INFINITY, exp, fabsf, pow, sqrt, sqrtf
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from bits cimport VECTOR_LANES as LANES
from durak.core.rules cimport Stock
from durak.core.search cimport Deadline, Search, search_begin, search_close, search_open, search_until
from durak.one_card.features cimport (
    DETAIL_ROWS, HAND_SIZE_ROWS, JOKER_ROWS, MOST_FEATURES, ROWS, STOCK_SIZE_ROWS, Features, Situation, history_row,
    move_features, situation_features, stock_features,
)
from durak.one_card.node cimport node_of
from durak.one_card.root cimport begin_walk, one_card_open

import random

include "durak/bindings/game.pxi"
include "choices.pxi"

cdef enum:
    PASSES = 2  # over each batch
    FEWEST_USES = 20  # of a row that is kept

BATCH_SIZE = BATCH

cdef double RATE = 0.12
cdef double TEMPERATURE = 2  # the distance that divides a move's odds by e
cdef double FAILURE_SHARE = 0.7  # of a failed move's cost that counts, since the next move reuses some of its work
cdef double SIZE_POWER = 0.2  # how much more a large choice counts; in full, the few largest would drown the rest
cdef double DOUBT = 0.001  # pulls a choice's scores together, which keeps the fit from growing too sure to learn

# A point: rows of weights, each taken so many times.
cdef struct Terms:
    int count
    int rows[2 * MOST_FEATURES + REFILL_KINDS]
    float times[2 * MOST_FEATURES + REFILL_KINDS]


cdef inline void add_term(Terms* terms, size_t row, float times) noexcept:
    terms.rows[terms.count], terms.times[terms.count] = row, times
    terms.count += 1


cdef inline void add_features(Terms* terms, const Features* features) noexcept:
    cdef int i
    for i in range(features.count):
        add_term(terms, features.rows[i], 1)


cdef inline double cost_of(const Choice* choice, int i) noexcept:
    """More than in proportion, because a move that heads towards known positions also makes later ones cheap."""
    cdef double nodes = choice.nodes[i] + 0.5
    return nodes * sqrt(nodes) * (1 if choice.succeeds[i] else FAILURE_SHARE)


cdef void find_slopes(const Choice* choice, const double* scores, double* slopes) noexcept:
    """The slope, by each score, of the cost to expect when moves are drawn by their odds until one succeeds."""
    cdef double odds[MOST_MOVES]
    cdef double good_odds = 0, good_cost = 0, waste_slope = 0, mean_cost = 0, mean_score = 0, tried, importance
    cdef int i
    for i in range(choice.count):
        mean_cost += cost_of(choice, i) / choice.count
        mean_score += scores[i] / choice.count
    for i in range(choice.count):
        odds[i] = exp(scores[i] - mean_score)
        if choice.succeeds[i]:
            good_odds += odds[i]
            good_cost += odds[i] * cost_of(choice, i)
    for i in range(choice.count):
        if not choice.succeeds[i]:
            tried = odds[i] / (odds[i] + good_odds)
            slopes[i] = cost_of(choice, i) * tried * (1 - tried)
            waste_slope += slopes[i]
    importance = pow(mean_cost, SIZE_POWER)
    for i in range(choice.count):
        if choice.succeeds[i]:
            slopes[i] = odds[i] / good_odds * (cost_of(choice, i) - good_cost / good_odds - waste_slope)
        slopes[i] = importance * (slopes[i] / mean_cost + DOUBT * (scores[i] - mean_score))


cdef class Trainer:
    """Only one may record at a time."""

    cdef Search search
    cdef bint never
    cdef bytearray stocks  # by deal
    cdef float weights[2 * ROWS][LANES]
    cdef float squared_slopes[2 * ROWS][LANES]
    cdef uint64_t uses[2 * ROWS]
    cdef uint8_t* rounded  # the kernel's own table

    def __cinit__(self, Rules rules, seed):
        # No table but the cache, which is all that `weigh` puts back.
        if not search_open(&self.search, 0) or not one_card_open(&self.search):
            raise MemoryError
        self.search.stopping.cancelled = &self.never
        self.rounded = <uint8_t*>move_ordering.weights_for(rules)
        memset(recorder.pauses, 0, sizeof(recorder.pauses))
        chance = random.Random(seed)
        for row in range(2 * ROWS):
            for lane in range(LANES):
                self.weights[row][lane] = (chance.random() - 0.5) / (60 if row % ROWS >= STOCK_SIZE_ROWS else 6)
                self.squared_slopes[row][lane] = 1

    def __dealloc__(self):
        search_close(&self.search)

    def record(self, games, size_t count):
        """Solve games with the latest weights until `count` new choices are weighed. Returns their mean nodes."""
        cdef State state
        cdef Walk* walk
        self.stocks = bytearray()
        recorder.count = recorder.deal = 0
        nodes = 0
        while recorder.count < min(count, <size_t>BATCH):
            state = (<Game?>next(games)).state
            search_begin(&self.search, &state)
            search_until(&self.search, Deadline(INFINITY, MOST_NODES))
            self.stocks += (<char*>&self.search.stock)[:sizeof(Stock)]
            walk = begin_walk(&self.search, False)
            attacker_wins(walk, node_of(&self.search.stock, state.hands))
            nodes += walk.search.counters.nodes
            recorder.deal += 1
        return nodes / recorder.deal

    def fit(self, double progress):
        """Learn from the recorded choices, by AdaGrad with a rate that falls to nothing as the progress nears 1."""
        cdef size_t step
        for step in range(PASSES * recorder.count):
            # A prime stride, because neighbouring choices come from one deal.
            self.learn(&recorder.choices[step * 15485863 % recorder.count], RATE * min(1, 2 - 2 * progress))
        self.round_to_bytes()

    def rows(self):
        return [[self.rounded[LANES * row + lane] for lane in range(LANES)] for row in range(2 * ROWS)]

    cdef void learn(self, const Choice* choice, double rate) noexcept:
        cdef Terms situation
        cdef Terms moves[MOST_MOVES]
        cdef float centre[LANES]
        cdef float offsets[MOST_MOVES][LANES]
        cdef float slope[LANES]
        cdef float centre_slope[LANES]
        cdef double scores[MOST_MOVES]
        cdef double slopes[MOST_MOVES]
        cdef float distance, pull
        cdef int i, lane
        self.describe(choice, &situation, moves)
        self.find_point(&situation, centre)
        for i in range(choice.count):
            self.find_point(&moves[i], offsets[i])
            distance = 0
            for lane in range(LANES):
                offsets[i][lane] -= centre[lane]
                distance += fabsf(offsets[i][lane])
            scores[i] = -distance / TEMPERATURE
        find_slopes(choice, scores, slopes)
        for lane in range(LANES):
            centre_slope[lane] = 0
        for i in range(choice.count):
            pull = slopes[i] / TEMPERATURE
            for lane in range(LANES):
                slope[lane] = -pull if offsets[i][lane] > 0 else pull
                centre_slope[lane] -= slope[lane]
            self.descend(&moves[i], slope, rate)
        self.descend(&situation, centre_slope, rate)

    cdef void describe(self, const Choice* choice, Terms* situation, Terms* moves) noexcept:
        cdef const Walk* walk = <Walk*>self.search.one_card.walks
        cdef bint replying = choice.card != NO_MOVE
        cdef Situation shared
        cdef Features features
        cdef int i, kind
        situation.count = 0
        find_situation(walk, choice.node, &shared)
        situation_features(walk, &shared, replying, choice.card, &features)
        add_features(situation, &features)
        stock_features(<Stock*><char*>self.stocks + choice.deal, choice.node.left, replying, &features)
        add_features(situation, &features)
        for kind in range(REFILL_KINDS):
            if choice.history[kind]:
                add_term(situation, history_row(replying, shared.balance, kind), choice.history[kind])
        for i in range(choice.count):
            moves[i].count = 0
            move_features(walk, &shared, replying, choice.moves[i], &features)
            add_features(&moves[i], &features)

    cdef void find_point(self, const Terms* terms, float* point) noexcept:
        cdef float total[LANES]
        cdef int i, lane
        memset(total, 0, sizeof(total))
        for i in range(terms.count):
            for lane in range(LANES):
                total[lane] += terms.times[i] * self.weights[terms.rows[i]][lane]
        memcpy(point, total, sizeof(total))

    cdef void descend(self, const Terms* terms, const float* point_slope, float rate) noexcept:
        cdef float slope, times
        cdef int i, lane, row
        for i in range(terms.count):
            row, times = terms.rows[i], terms.times[i]
            self.uses[row] += 1
            for lane in range(LANES):
                slope = times * point_slope[lane]
                self.squared_slopes[row][lane] += slope * slope
                self.weights[row][lane] -= rate * slope / sqrtf(self.squared_slopes[row][lane])

    cdef round_to_bytes(self):
        """At a scale where a point hardly ever leaves a byte's range."""
        cdef Terms situation
        cdef Terms moves[MOST_MOVES]
        cdef float centre[LANES]
        cdef float point[LANES]
        sizes = []
        for i in range(0, recorder.count, 1 + recorder.count // 4000):
            self.describe(&recorder.choices[i], &situation, moves)
            self.find_point(&situation, centre)
            self.find_point(&moves[0], point)
            sizes += [fabsf(centre[lane]) for lane in range(LANES)] + [fabsf(point[lane]) for lane in range(LANES)]
        scale = 120 / sorted(sizes)[-1 - len(sizes) // 20_000]
        for row in range(2 * ROWS):
            # Every point has just one of these rows, which moves it to the middle of the range.
            middle = 128 * (JOKER_ROWS <= row % ROWS < HAND_SIZE_ROWS or DETAIL_ROWS <= row % ROWS < STOCK_SIZE_ROWS)
            for lane in range(LANES):
                weight = round(scale * self.weights[row][lane]) if self.uses[row] >= FEWEST_USES * PASSES else 0
                self.rounded[LANES * row + lane] = (middle + weight) & 255
