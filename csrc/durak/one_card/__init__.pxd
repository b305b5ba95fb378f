# The search for bouts of one card. It may use core/ and its own weights.
