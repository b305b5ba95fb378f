"""The Durak kernel, built for any CPU."""

include "game.pxi"
include "solver.pxi"
