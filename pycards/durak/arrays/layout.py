"""The columns of a row, and the places that a card's column can hold. The kernel has them in bindings/rows.pxi."""

TRUMP = 54
ATTACKER = 55
TAKING = 56
ADDING = 57
WIDTH = 64

GONE = 0
IN_HAND = 1  # plus the seat, like the next
SEEN_IN_HAND = 3
AS_ATTACK = 10  # plus the number of those before it, like the next
AS_DEFENCE = 20
IN_STOCK = 30  # plus the number of cards under it
