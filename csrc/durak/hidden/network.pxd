# The shape that both networks have. A situation is read once; then each option in it gets a score:
#
#   the situation's features -> WIDE -> NARROW, plus the option's features -> SLIM -> score
#
# A feature is a row of weights that is added in. So is a hidden unit, and those that are not positive cost nothing.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from bits cimport lowest_bit

cdef extern from "rows.h" nogil:
    # Adds `rows[i]` times `scales[i]` to the sum, for each i below `count`. The width is 32 or a multiple of 64.
    void add_rows(float* sum, int width, const float** rows, const float* scales, int count)

    uint64_t positive_lanes(const float* lanes)

cdef enum:
    WIDE = 384
    NARROW = 128
    SLIM = 32
    MOST_TERMS = WIDE
    STEPS_A_UNIT = 512  # a file has each weight as a whole number of steps

ctypedef float WideRow[WIDE]
ctypedef float NarrowRow[NARROW]
ctypedef float SlimRow[SLIM]

cdef struct Layers:
    NarrowRow narrow[WIDE]
    SlimRow slim[NARROW]
    SlimRow slim_bias
    SlimRow score

cdef struct Terms:
    int count
    const float* rows[MOST_TERMS]
    float scales[MOST_TERMS]

# These two keep what each layer did, which training needs.
cdef struct Situation:
    Terms features
    Terms wide
    NarrowRow narrow

cdef struct Option:
    Terms features
    Terms narrow
    SlimRow slim


cdef inline void note_amount(Terms* terms, const float* row, float amount) noexcept nogil:
    terms.rows[terms.count] = row
    terms.scales[terms.count] = amount
    terms.count += 1


cdef inline void note(Terms* terms, const float* row) noexcept nogil:
    note_amount(terms, row, 1)


cdef inline void add_terms(float* sum, int width, const Terms* terms) noexcept nogil:
    add_rows(sum, width, <const float**>terms.rows, terms.scales, terms.count)


cdef inline void note_positives(Terms* terms, const float* units, int count, const float* rows,
                                int width) noexcept nogil:
    cdef uint64_t positive
    cdef int block, unit, found = 0
    for block in range(count // 64):
        positive = positive_lanes(units + 64 * block)
        while positive:
            unit = 64 * block + lowest_bit(positive)
            terms.rows[found], terms.scales[found] = rows + unit * width, units[unit]
            found += 1
            positive &= positive - 1
    terms.count = found


cdef inline void read_situation(const Layers* layers, Situation* situation) noexcept nogil:
    cdef WideRow wide
    memset(wide, 0, sizeof(WideRow))
    add_terms(wide, WIDE, &situation.features)
    note_positives(&situation.wide, wide, WIDE, layers.narrow[0], NARROW)
    memset(situation.narrow, 0, sizeof(NarrowRow))
    add_terms(situation.narrow, NARROW, &situation.wide)


cdef inline float score_option(const Layers* layers, const Situation* situation, Option* option) noexcept nogil:
    cdef NarrowRow narrow
    cdef float score = 0
    cdef int unit
    memcpy(narrow, situation.narrow, sizeof(NarrowRow))
    add_terms(narrow, NARROW, &option.features)
    note_positives(&option.narrow, narrow, NARROW, layers.slim[0], SLIM)
    memcpy(option.slim, layers.slim_bias, sizeof(SlimRow))
    add_terms(option.slim, SLIM, &option.narrow)
    for unit in range(SLIM):
        option.slim[unit] = max(<float>0, option.slim[unit])
    for unit in range(SLIM):
        score += option.slim[unit] * layers.score[unit]
    return score


cdef inline double exponential(double x) noexcept nogil:
    """Close to `exp` from -30 to 30, and unlike that the same in every C library."""
    cdef double small = min(30.0, max(-30.0, x)) / 64
    cdef double power = 1 + small * (1 + small / 2)
    cdef int _
    for _ in range(6):
        power *= power
    return power
