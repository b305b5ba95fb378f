"""The Durak kernel, built for x86-64 with POPCNT, BMI2 and AVX2."""

include "bindings/game.pxi"
include "bindings/blocks.pxi"
include "bindings/solver.pxi"
include "bindings/viewpoint.pxi"
include "bindings/networks.pxi"
include "bindings/reading.pxi"
include "bindings/writing.pxi"
