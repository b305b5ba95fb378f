"""The Durak kernel, built for any CPU."""

include "bindings/game.pxi"
include "bindings/blocks.pxi"
include "bindings/solver.pxi"
include "bindings/viewpoint.pxi"
include "bindings/networks.pxi"
include "bindings/reading.pxi"
include "bindings/writing.pxi"
