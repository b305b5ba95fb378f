# The search for bouts of any length, which plays by every rule. It may use core/ and its own weights.
