"""The Durak kernel, built for any CPU."""

include "bindings/game.pxi"
include "bindings/solver.pxi"
