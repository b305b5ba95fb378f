"""The Durak kernel, built for x86-64 with POPCNT, BMI2 and AVX2."""

include "game.pxi"
include "solver.pxi"
