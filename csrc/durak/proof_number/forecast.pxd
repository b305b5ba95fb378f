# A network that guesses who wins a position between bouts, and how many nodes each player's proof would take.
#
# The arithmetic is in integers, so every build makes the same guesses.

from libc.stdint cimport int16_t, int64_t
from libc.string cimport memcpy

from bits cimport WideVector, compile_time_check
from durak.core.rules cimport TRANSFERS, Hands, Rules
from durak.core.search cimport Search
from durak.proof_number.features cimport WIDTH, Features, Row, Rows, describe, sum_short_rows

cdef enum:
    UNITS = 16  # in the second layer
    OUTPUTS = 3
    WEIGHT_BITS = 8  # after the point, in the weights between layers
    OCTAVE_BITS = 14  # and in the outputs, which are logarithms to the base 2
    OCTAVE = 1 << OCTAVE_BITS

cdef struct Network:
    Features features
    Row second[UNITS]
    int16_t second_bias[UNITS]
    int16_t output[OUTPUTS][UNITS]
    int16_t output_bias[UNITS]  # the first few

cdef extern from "durak/weights/podkidnoy_forecast.h" nogil:
    const WideVector PODKIDNOY_FORECAST_WEIGHTS[]

cdef extern from "durak/weights/perevodnoy_forecast.h" nogil:
    const WideVector PEREVODNOY_FORECAST_WEIGHTS[]

cdef struct Forecast:
    int odds  # on the attacker
    int nodes[2]  # to prove that he wins, if he does; and the same for the defender


cdef inline const Network* network_for(Rules rules) noexcept nogil:
    compile_time_check(sizeof(PODKIDNOY_FORECAST_WEIGHTS) == sizeof(Network))
    compile_time_check(sizeof(PEREVODNOY_FORECAST_WEIGHTS) == sizeof(Network))
    if rules & TRANSFERS:
        return <const Network*>PEREVODNOY_FORECAST_WEIGHTS
    return <const Network*>PODKIDNOY_FORECAST_WEIGHTS


cdef inline Forecast forecast_of(const Search* search, Hands hands) noexcept nogil:
    cdef const Network* weights = network_for(search.rules)
    cdef int16_t second[UNITS]
    cdef int outputs[OUTPUTS]
    cdef Row first
    cdef Rows found
    cdef Forecast forecast
    cdef int unit, i, total
    describe(&weights.features, &search.stock, hands, &found)
    sum_short_rows(first, found.rows, found.count)
    for i in range(WIDTH):
        first[i] = first[i] if first[i] > 0 else 0
    for unit in range(UNITS):
        total = 0
        for i in range(WIDTH):
            total += first[i] * weights.second[unit][i]
        second[unit] = max(0, (total >> WEIGHT_BITS) + weights.second_bias[unit])
    for unit in range(OUTPUTS):
        outputs[unit] = weights.output_bias[unit] * (1 << WEIGHT_BITS)
        for i in range(UNITS):
            outputs[unit] += second[i] * weights.output[unit][i]
    forecast.odds, forecast.nodes[0], forecast.nodes[1] = outputs[0], outputs[1], outputs[2]
    return forecast


cdef inline double power_of_two(int64_t logarithm) noexcept nogil:
    """Exact at whole octaves and straight between them, since it is written into the bits of the number."""
    cdef int64_t bits = (1023 * OCTAVE + max(-100 * OCTAVE, min(logarithm, 100 * OCTAVE))) << 52 - OCTAVE_BITS
    cdef double power
    memcpy(&power, &bits, sizeof(double))
    return power


cdef inline int logarithm_of(double power) noexcept nogil:
    cdef int64_t bits
    memcpy(&bits, &power, sizeof(double))
    return (bits >> 52 - OCTAVE_BITS) - 1023 * OCTAVE
