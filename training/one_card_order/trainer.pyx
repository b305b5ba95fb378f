"""Fits the weights of csrc/durak/one_card/order.pxd to recorded choices."""

from libc.math cimport INFINITY, exp, fabs, pow, sqrt
from libc.stdint cimport uint8_t, uint64_t

from bits cimport LANES
from durak.core.search cimport Deadline, Search, search_begin, search_close, search_open, search_until
from durak.one_card.search cimport attacker_wins, prepare_walk
from durak.one_card.order cimport (
    DETAIL_ROWS, HAND_SIZE_ROWS, JOKER_ROWS, ROWS, Features, Patterns, find_patterns, move_features, situation_features,
)

import random

include "durak/bindings/game.pxi"
include "choices.pxi"

cdef enum:
    MOST_NODES = 1 << 17  # for a deal; a longer search would need the table
    PASSES = 6
    FEWEST_USES = 50  # of a row that is kept

cdef double RATE = 0.15
cdef double TEMPERATURE = 2  # the distance that divides a move's odds by e
cdef double FAILURE_SHARE = 0.3  # of a failed move's cost that counts, since the next move reuses much of its work
cdef double SIZE_POWER = 0.15  # how much more a large choice counts; in full, the few largest would drown the rest
cdef double DOUBT = 0.005  # pulls a choice's scores together, which keeps the fit from growing too sure to learn


cdef double cost_of(const Choice* choice, int i) noexcept:
    """Squared, because a move that is cheap for heading towards known positions also makes later ones cheap."""
    return (choice.nodes[i] + 0.5) ** 2 * (1 if choice.succeeds[i] else FAILURE_SHARE)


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
    cdef Recorder recorder
    cdef bint never
    cdef bytearray memory
    cdef float weights[2 * ROWS][LANES]
    cdef float squared_slopes[2 * ROWS][LANES]
    cdef int uses[2 * ROWS]
    cdef uint8_t rounded[2 * ROWS][LANES]

    def __cinit__(self):
        # No table but the cache, which is all that `weigh` puts back.
        if not search_open(&self.recorder.walk.search, 0):
            raise MemoryError
        self.recorder.walk.search.cancelled = &self.never

    def __dealloc__(self):
        search_close(&self.recorder.walk.search)

    def record(self, games, size_t count, uint64_t interval):
        """Solve games with the latest weights until `count` new choices are weighed. Returns their mean nodes."""
        cdef Recorder* recorder = &self.recorder
        cdef Search* search = &recorder.walk.search
        cdef State state
        self.memory = bytearray(count * sizeof(Choice))
        recorder.choices = <Choice*><char*>self.memory
        recorder.count, recorder.room, recorder.interval = 0, count, interval
        nodes = []
        while recorder.count < count:
            state = (<Game?>next(games)).state
            search_begin(search, &state)
            search_until(search, Deadline(INFINITY, MOST_NODES))
            prepare_walk(&recorder.walk)
            recorder.walk.weights, recorder.walk.observer = self.rounded[0], observe
            attacker_wins(&recorder.walk, state.hands, True)
            nodes.append(search.counters.nodes)
        return sum(nodes) / len(nodes)

    def fit(self, seed):
        """Fit new weights to the recorded choices, by AdaGrad with a rate that falls to nothing."""
        cdef size_t step, count = self.recorder.count, steps = PASSES * count
        chance = random.Random(seed)
        for row in range(2 * ROWS):
            self.uses[row] = 0
            for lane in range(LANES):
                self.weights[row][lane] = (chance.random() - 0.5) / 6
                self.squared_slopes[row][lane] = 1
        for step in range(steps):
            # A prime stride, because neighbouring choices come from one deal.
            self.learn(&self.recorder.choices[step * 15485863 % count], RATE * min(1, 2 - 2.0 * step / steps))
        self.round_to_bytes()

    def rows(self):
        return [[self.rounded[row][lane] for lane in range(LANES)] for row in range(2 * ROWS)]

    cdef void learn(self, const Choice* choice, double rate) noexcept:
        cdef Features situation
        cdef Features moves[MOST_MOVES]
        cdef float centre[LANES]
        cdef float offsets[MOST_MOVES][LANES]
        cdef float slope[LANES]
        cdef float centre_slope[LANES]
        cdef double scores[MOST_MOVES]
        cdef double slopes[MOST_MOVES]
        cdef int i, lane
        self.describe(choice, &situation, moves)
        self.find_point(&situation, centre)
        for i in range(choice.count):
            self.find_point(&moves[i], offsets[i])
            scores[i] = 0
            for lane in range(LANES):
                offsets[i][lane] -= centre[lane]
                scores[i] -= fabs(offsets[i][lane]) / TEMPERATURE
        find_slopes(choice, scores, slopes)
        for lane in range(LANES):
            centre_slope[lane] = 0
        for i in range(choice.count):
            for lane in range(LANES):
                slope[lane] = (-1 if offsets[i][lane] > 0 else 1) * slopes[i] / TEMPERATURE
                centre_slope[lane] -= slope[lane]
            self.descend(&moves[i], slope, rate)
        self.descend(&situation, centre_slope, rate)

    cdef void describe(self, const Choice* choice, Features* situation, Features* moves) noexcept:
        cdef bint replying = choice.card != NO_MOVE
        cdef Patterns patterns
        cdef int i
        find_patterns(choice.node, &patterns)
        situation_features(choice.node, &patterns, replying, choice.card, situation)
        for i in range(choice.count):
            move_features(&self.recorder.walk, choice.node, &patterns, replying, choice.moves[i], &moves[i])

    cdef void find_point(self, const Features* features, float* point) noexcept:
        cdef int i, lane
        for lane in range(LANES):
            point[lane] = 0
        for i in range(features.count):
            for lane in range(LANES):
                point[lane] += self.weights[features.rows[i]][lane]

    cdef void descend(self, const Features* features, const float* slope, float rate) noexcept:
        cdef int i, lane, row
        for i in range(features.count):
            row = features.rows[i]
            self.uses[row] += 1
            for lane in range(LANES):
                self.squared_slopes[row][lane] += slope[lane] * slope[lane]
                self.weights[row][lane] -= rate * slope[lane] / <float>sqrt(self.squared_slopes[row][lane])

    cdef round_to_bytes(self):
        """At a scale where a point hardly ever leaves a byte's range."""
        cdef Features situation
        cdef Features moves[MOST_MOVES]
        cdef float centre[LANES]
        cdef float point[LANES]
        sizes = []
        for i in range(0, self.recorder.count, 100):
            self.describe(&self.recorder.choices[i], &situation, moves)
            self.find_point(&situation, centre)
            self.find_point(&moves[0], point)
            sizes += [fabs(centre[lane]) for lane in range(LANES)] + [fabs(point[lane]) for lane in range(LANES)]
        scale = 120 / sorted(sizes)[-1 - len(sizes) // 5000]
        for row in range(2 * ROWS):
            # Every point has just one of these rows, which moves it to the middle of the range.
            middle = 128 if JOKER_ROWS <= row % ROWS < HAND_SIZE_ROWS or DETAIL_ROWS <= row % ROWS else 0
            for lane in range(LANES):
                weight = round(scale * self.weights[row][lane]) if self.uses[row] >= FEWEST_USES * PASSES else 0
                self.rounded[row][lane] = (middle + weight) & 255
