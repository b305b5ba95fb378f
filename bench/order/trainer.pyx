"""Records the choices that the real search meets, and fits the weights of its move order to them."""

from libc.math cimport INFINITY, exp, fabs, sqrt
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from bits cimport LANES, bit_count, lowest_bit
from durak.search cimport search_begin, search_until
from durak.single cimport attacker_wins, lead_wins, prepare_walk, wins_after
from durak.single_node cimport Node, Walk, after_lead
from durak.single_order cimport (
    DETAIL_ROWS, HAND_SIZE_ROWS, JOKER_ROWS, ROWS, Features, Patterns, find_patterns, move_features, situation_features,
)
from durak.state cimport NO_MOVE, Moves, State
from durak.table cimport Entry, table_close, table_open

import random

include "durak/game.pxi"

cdef enum:
    MOST_MOVES = 12
    TABLE_ENTRIES = 1 << 14  # few, because they are copied for every move that is weighed

# The pull of a choice's distances towards their mean, which keeps the fit from growing too sure to learn.
cdef double DOUBT = 0.01
cdef double TEMPERATURE = 2

cdef struct Choice:
    Node node
    int card
    int count
    uint8_t moves[MOST_MOVES]
    uint8_t succeeds[MOST_MOVES]
    float nodes[MOST_MOVES]

cdef struct Watch:
    Walk walk  # first, so that the observer finds the rest from it
    uint64_t interval
    uint64_t seen
    Choice* choices
    size_t count
    size_t room
    Entry table_before[TABLE_ENTRIES]


cdef void observe(Walk* walk, Node node, int card, Moves moves) noexcept nogil:
    cdef Watch* watch = <Watch*>walk
    watch.seen += 1
    if watch.seen % watch.interval or watch.count == watch.room or bit_count(moves) > MOST_MOVES:
        return
    walk.observer = NULL
    watch.choices[watch.count] = weigh(watch, node, card, moves)
    walk.observer = observe
    for i in range(bit_count(moves)):
        if watch.choices[watch.count].succeeds[i] and not walk.search.stopped:
            watch.count += 1
            return


cdef Choice weigh(Watch* watch, Node node, int card, Moves moves) noexcept nogil:
    """Search each move as if it came first. The table is the search's own, so a move gains by what is known already."""
    cdef Walk* walk = &watch.walk
    cdef uint64_t nodes_before = walk.search.counters.nodes
    cdef Choice choice
    cdef int i, move
    choice.node, choice.card, choice.count = node, card, bit_count(moves)
    memcpy(watch.table_before, walk.search.table.entries, sizeof(watch.table_before))
    for i in range(choice.count):
        move = choice.moves[i] = lowest_bit(moves)
        moves &= moves - 1
        if card == NO_MOVE:
            choice.succeeds[i] = lead_wins(walk, after_lead(node, move), move, True)
        else:
            choice.succeeds[i] = not wins_after(walk, node, card, move, False)
        choice.nodes[i] = walk.search.counters.nodes - nodes_before + 0.5
        walk.search.counters.nodes = nodes_before
        memcpy(walk.search.table.entries, watch.table_before, sizeof(watch.table_before))
    return choice


cdef void find_slopes(const Choice* choice, const double* scores, double* slopes) noexcept nogil:
    """The slope, by each score, of the nodes expected when moves are drawn by their odds until one succeeds."""
    cdef double odds[MOST_MOVES]
    cdef double good_odds = 0, good_nodes = 0, waste_slope = 0, mean_nodes = 0, mean_score = 0, tried
    cdef int i
    for i in range(choice.count):
        mean_nodes += choice.nodes[i] / choice.count
        mean_score += scores[i] / choice.count
    for i in range(choice.count):
        odds[i] = exp(scores[i] - mean_score)
        if choice.succeeds[i]:
            good_odds += odds[i]
            good_nodes += odds[i] * choice.nodes[i]
    for i in range(choice.count):
        if not choice.succeeds[i]:
            tried = odds[i] / (odds[i] + good_odds)
            slopes[i] = choice.nodes[i] * tried * (1 - tried)
            waste_slope += slopes[i]
    for i in range(choice.count):
        if choice.succeeds[i]:
            slopes[i] = odds[i] / good_odds * (choice.nodes[i] - good_nodes / good_odds - waste_slope)
        # Relative to the size of the choice, or the few largest would drown the rest.
        slopes[i] = slopes[i] / mean_nodes + DOUBT * (scores[i] - mean_score)


cdef class Trainer:
    cdef Watch watch
    cdef bint never
    cdef bytearray memory
    cdef float weights[2 * ROWS][LANES]
    cdef float squared_slopes[2 * ROWS][LANES]
    cdef int uses[2 * ROWS]
    cdef uint8_t rounded[2 * ROWS][LANES]

    def __cinit__(self, size_t most_choices):
        if not table_open(&self.watch.walk.search.table, TABLE_ENTRIES * sizeof(Entry)):
            raise MemoryError
        self.watch.walk.search.cancelled = &self.never
        self.memory = bytearray(most_choices * sizeof(Choice))
        self.watch.choices = <Choice*><char*>self.memory

    def __dealloc__(self):
        table_close(&self.watch.walk.search.table)

    def record(self, games, size_t count, uint64_t interval):
        """Solve games with the latest weights, weighing one choice in `interval`, until there are `count` new ones."""
        cdef State* state
        assert count * sizeof(Choice) <= <size_t>len(self.memory)
        self.watch.count, self.watch.room, self.watch.interval = 0, count, interval
        nodes = solved = 0
        for game in games:
            state = &(<Game?>game).state
            search_begin(&self.watch.walk.search, state)
            search_until(&self.watch.walk.search, INFINITY)
            prepare_walk(&self.watch.walk)
            self.watch.walk.weights, self.watch.walk.observer = self.rounded[0], observe
            attacker_wins(&self.watch.walk, Node(state.attacker, state.defender, state.left), True)
            nodes, solved = nodes + self.watch.walk.search.counters.nodes, solved + 1
            if self.watch.count == count:
                return nodes / solved

    def fit(self, int passes, double rate, seed):
        """Fit new weights to the recorded choices, by AdaGrad with a rate that falls to nothing."""
        chance = random.Random(seed)
        cdef size_t step, steps = passes * self.watch.count
        cdef int row, lane
        for row in range(2 * ROWS):
            self.uses[row] = 0
            for lane in range(LANES):
                self.weights[row][lane] = (chance.random() - 0.5) / 6
                self.squared_slopes[row][lane] = 1
        for step in range(steps):
            # A prime stride, because neighbouring choices come from one deal.
            self.learn(&self.watch.choices[step * 15485863 % self.watch.count], rate * min(1, 2 - 2.0 * step / steps))
        self.round(passes)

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
        self.find_point(situation, centre)
        for i in range(choice.count):
            self.find_point(moves[i], offsets[i])
            scores[i] = 0
            for lane in range(LANES):
                offsets[i][lane] -= centre[lane]
                scores[i] -= fabs(offsets[i][lane]) / TEMPERATURE
        find_slopes(choice, scores, slopes)
        for lane in range(LANES):
            centre_slope[lane] = 0
        for i in range(choice.count):
            for lane in range(LANES):
                slope[lane] = (-slopes[i] if offsets[i][lane] > 0 else slopes[i]) / TEMPERATURE
                centre_slope[lane] -= slope[lane]
            self.descend(moves[i], slope, rate)
        self.descend(situation, centre_slope, rate)

    cdef void describe(self, const Choice* choice, Features* situation, Features* moves) noexcept:
        cdef bint replying = choice.card != NO_MOVE
        cdef Patterns patterns
        cdef int i
        find_patterns(choice.node, &patterns)
        situation_features(choice.node, &patterns, replying, choice.card, situation)
        for i in range(choice.count):
            move_features(&self.watch.walk, choice.node, &patterns, replying, choice.moves[i], &moves[i])

    cdef void find_point(self, Features features, float* point) noexcept:
        cdef int i, lane
        for lane in range(LANES):
            point[lane] = 0
        for i in range(features.count):
            for lane in range(LANES):
                point[lane] += self.weights[features.rows[i]][lane]

    cdef void descend(self, Features features, const float* slope, float rate) noexcept:
        cdef int i, lane, row
        for i in range(features.count):
            row = features.rows[i]
            self.uses[row] += 1
            for lane in range(LANES):
                self.squared_slopes[row][lane] += slope[lane] * slope[lane]
                self.weights[row][lane] -= rate * slope[lane] / <float>sqrt(self.squared_slopes[row][lane])

    cdef round(self, int passes):
        """Scale the weights to bytes, so that a point hardly ever wraps around. Rows seldom used become zero."""
        cdef float point[LANES]
        cdef Features situation
        cdef Features moves[MOST_MOVES]
        sizes = []
        for i in range(0, self.watch.count, 100):
            self.describe(&self.watch.choices[i], &situation, moves)
            self.find_point(situation, point)
            sizes += map(abs, point)
            self.find_point(moves[0], point)
            sizes += map(abs, point)
        scale = 110 / sorted(sizes)[-1 - len(sizes) // 5000]
        for row in range(2 * ROWS):
            # Every point has one of these rows, which moves it to the middle of a byte's range.
            middle = 128 if JOKER_ROWS <= row % ROWS < HAND_SIZE_ROWS or DETAIL_ROWS <= row % ROWS else 0
            for lane in range(LANES):
                weight = round(scale * self.weights[row][lane]) if self.uses[row] >= 50 * passes else 0
                self.rounded[row][lane] = (middle + weight) & 255

    def rows(self):
        return [[self.rounded[row][lane] for lane in range(LANES)] for row in range(2 * ROWS)]
