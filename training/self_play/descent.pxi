# Gradients of the networks in csrc/durak/hidden/network.pxd, and Adam's step along them.
#
# The gradients have the shape of the weights, and lie `offset` floats after them.

from libc.math cimport sqrtf
from libc.string cimport memset

from durak.hidden.network cimport NARROW, SLIM, WIDE, Layers, NarrowRow, Option, Situation, SlimRow, Terms, WideRow


cdef inline void add_to_gradient(const float* row, Py_ssize_t offset, const float* slopes, int width,
                                 float scale) noexcept nogil:
    cdef float* gradient = <float*>row + offset
    cdef int i
    for i in range(width):
        gradient[i] += scale * slopes[i]


cdef inline void blame_terms(const Terms* terms, Py_ssize_t offset, const float* slopes, int width) noexcept nogil:
    cdef int i
    for i in range(terms.count):
        add_to_gradient(terms.rows[i], offset, slopes, width, terms.scales[i])


cdef inline float dot(const float* first, const float* second, int width) noexcept nogil:
    cdef float lanes[8]
    cdef int block, i
    memset(lanes, 0, sizeof(lanes))
    for block in range(width // 8):
        for i in range(8):
            lanes[i] += first[8 * block + i] * second[8 * block + i]
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))


cdef inline void pass_back(const Terms* units, const float* first_row, const float* slopes, int width,
                           float* unit_slopes) noexcept nogil:
    cdef int i
    for i in range(units.count):
        unit_slopes[(units.rows[i] - first_row) // width] = dot(units.rows[i], slopes, width)


cdef void blame_option(const Layers* layers, Py_ssize_t offset, const Option* option, float slope,
                       float* situation_slopes) noexcept nogil:
    """`slope` is the gain for each unit that the option's score rises. The situation's part is added up for later."""
    cdef SlimRow slim
    cdef NarrowRow narrow
    cdef int unit
    add_to_gradient(layers.score, offset, option.slim, SLIM, slope)
    for unit in range(SLIM):
        slim[unit] = slope * layers.score[unit] * <int>(option.slim[unit] > 0)
    add_to_gradient(layers.slim_bias, offset, slim, SLIM, 1)
    blame_terms(&option.narrow, offset, slim, SLIM)
    memset(narrow, 0, sizeof(NarrowRow))
    pass_back(&option.narrow, layers.slim[0], slim, SLIM, narrow)
    blame_terms(&option.features, offset, narrow, NARROW)
    for unit in range(NARROW):
        situation_slopes[unit] += narrow[unit]


cdef void blame_situation(const Layers* layers, Py_ssize_t offset, const Situation* situation,
                          const float* slopes) noexcept nogil:
    cdef WideRow wide
    blame_terms(&situation.wide, offset, slopes, NARROW)
    memset(wide, 0, sizeof(WideRow))
    pass_back(&situation.wide, layers.narrow[0], slopes, NARROW, wide)
    blame_terms(&situation.features, offset, wide, WIDE)


def climb(float[::1] weights, float[:, ::1] gradients, float[:, ::1] moments, float rate, float decay):
    """One step of AdamW up the sum of the two gradients, which are then cleared."""
    cdef float kept = 0.9, kept_square = 0.999, floor = 1e-4, one = 1
    cdef float never_subnormal = 1e-12
    cdef float* values = &weights[0]
    cdef float* first = &gradients[0, 0]
    cdef float* second = &gradients[1, 0]
    cdef float* means = &moments[0, 0]
    cdef float* squares = &moments[1, 0]
    cdef float gradient
    cdef Py_ssize_t i
    for i in range(weights.shape[0]):
        gradient = first[i] + second[i] + never_subnormal
        means[i] = kept * means[i] + (one - kept) * gradient
        squares[i] = kept_square * squares[i] + (one - kept_square) * gradient * gradient
    for i in range(weights.shape[0]):
        values[i] += rate * (means[i] / (sqrtf(squares[i]) + floor) - decay * values[i])
    memset(first, 0, 2 * weights.shape[0] * sizeof(float))
