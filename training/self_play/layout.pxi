# Where each kind of weight lies, as places in one array of floats.

import numpy as np

from durak.hidden.network cimport NARROW, SLIM, STEPS_A_UNIT, WIDE, Layers
from durak.hidden.play_out cimport Weights

WEIGHT_COUNT = sizeof(Weights) // sizeof(float)
STEP = 1 / <double>STEPS_A_UNIT

cdef Weights* NOWHERE = NULL


cdef object places(const void* start, size_t size):
    return np.arange(<size_t>start // sizeof(float), (<size_t>start + size) // sizeof(float))


cdef object between(const void* start, const void* end):
    return places(start, <size_t>end - <size_t>start)


cdef tuple matrices_of(list wide, list narrow, const Layers* layers):
    return (
        np.concatenate(wide).reshape(-1, WIDE),
        np.concatenate(narrow).reshape(-1, NARROW),
        between(layers.narrow, layers.slim).reshape(WIDE, NARROW),
        between(layers.slim, layers.slim_bias).reshape(NARROW, SLIM),
        between(layers.slim_bias, layers.score).reshape(1, SLIM),
        between(layers.score, layers + 1).reshape(SLIM, 1),
    )


def matrices():
    """For each network: the rows of its wide features and its narrow ones, and the four parts of `Layers`."""
    value, policy, recall = &NOWHERE.value, &NOWHERE.policy, &NOWHERE.policy.recall
    yield matrices_of(
        [between(value, value.stock_again), between(value.exposed, value + 1)],
        [between(value.stock_again, &value.layers)], &value.layers)
    stronger, weaker = &policy.manners[0], &policy.manners[1]
    yield matrices_of(
        [between(policy, policy.use_card), between(stronger, stronger.use_card), between(weaker, weaker.use_card),
         between(recall, recall.use_exposed)],
        [between(policy.use_card, stronger), between(stronger.use_card, weaker), between(weaker.use_card, weaker + 1),
         between(recall.use_exposed, recall + 1)], &policy.layers)


def of_sparring():
    """Those that games between equals do not use."""
    value, policy = &NOWHERE.value, &NOWHERE.policy
    return np.r_[places(value.skill_level, sizeof(value.skill_level)), places(value.bold, sizeof(value.bold)),
                 places(policy.manners, sizeof(policy.manners))]


def of_history():
    value, policy = &NOWHERE.value, &NOWHERE.policy
    return np.r_[places(value.exposed, sizeof(value.exposed)), places(&policy.recall, sizeof(policy.recall))]


def of_refinements():
    """Those of the features that small networks lack."""
    value, policy = &NOWHERE.value, &NOWHERE.policy
    return np.r_[places(value.prospect, sizeof(value.prospect)), places(&value.jokers, sizeof(value.jokers)),
                 places(policy.prospect, sizeof(policy.prospect)), places(&policy.jokers, sizeof(policy.jokers)),
                 between(policy.use_prospect, policy.chance_of_beater)]
