# The move generator for bouts with throw-ins: who chooses next, among which moves, and where each move leads.
# Alpha-beta and the proof-number search both walk a bout with it, and each adds only its own shortcuts.

from durak.core.cards cimport Cards, only
from durak.core.rules cimport (
    BOTH_OUT_DRAWS, DONE, JOKERS, MAY_TAKE, REFILL_EVERY_BOUT, SHORT_DECK, SHORT_FIRST_BOUT, TAKE, THROW_INS, TRANSFER,
    TRANSFERS, Hands, Moves, Rules, beaters, replies, transferring_card, transfers, within,
)
from durak.core.state cimport ADD_TO_LEAD, ANSWER, LEAD, PILE_ON, THROW_IN, Choice, State, choice_in, open_transfers
from durak.throw_in.bout cimport (
    Bout, Queue, answered, attacked, bout_of, first_in, joined, new_bout, piled, rest_of, taken, transferred,
    unbeaten_in,
)

# Where only the set of the cards laid together matters, and laying them together only serves to hinder a transfer.
cdef enum:
    CARD_SET_RULES = (
        JOKERS | THROW_INS | MAY_TAKE | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | TRANSFERS | SHORT_DECK | SHORT_FIRST_BOUT)

cdef struct Node:
    Bout bout
    Choice choice
    Queue unbeaten  # empty once the defender has taken
    Moves transfers  # open to a defender who is to move


cdef inline Node new_node(Bout bout, Choice choice, Queue unbeaten) noexcept nogil:
    cdef Node node
    node.bout, node.choice, node.unbeaten, node.transfers = bout, choice, unbeaten, 0
    return node


cdef inline Node between_bouts(Rules rules, Hands hands) noexcept nogil:
    return new_node(new_bout(rules, hands), LEAD, 0)


cdef inline Node node_of(const State* state) noexcept nogil:
    cdef Node node = new_node(bout_of(state), choice_in(state), 0 if state.taking else unbeaten_in(state))
    if node.choice == ANSWER:
        node.transfers = open_transfers(state)
    return node


cdef inline Moves moves_at(Rules rules, const Node* node) noexcept nogil:
    if node.choice == ANSWER:
        return replies(rules, node.bout.defender & beaters(first_in(node.unbeaten))) | node.transfers
    return node.bout.playable if node.choice == LEAD else node.bout.playable | only(DONE)


cdef inline Cards worth_adding(Rules rules, const Node* node) noexcept nogil:
    """To a lead or a transfer."""
    cdef const Bout* bout = &node.bout
    if within(rules, CARD_SET_RULES) and not transfers(rules, bout.attacker, bout.defender, bout.table):
        return 0
    return bout.playable


cdef inline bint ends_bout(const Node* node) noexcept nogil:
    """Then every card is beaten if its choice is THROW_IN, and otherwise the defender has taken."""
    return (node.choice == THROW_IN or node.choice == PILE_ON) and not node.bout.playable


cdef inline Node after(Rules rules, const Node* node, int move) noexcept nogil:
    """The node after a legal move. A transfer makes the defender its attacker."""
    if node.choice == ANSWER:
        return after_reply(rules, node, move)
    if move == DONE:
        return after_done(rules, node)
    if node.choice == PILE_ON:
        return new_node(piled(&node.bout, only(move)), PILE_ON, 0)
    cdef bint may_add = rules & TRANSFERS and node.choice != THROW_IN
    return new_node(attacked(&node.bout, move), ADD_TO_LEAD if may_add else ANSWER, joined(node.unbeaten, move))


cdef inline Node after_reply(Rules rules, const Node* node, int move) noexcept nogil:
    cdef int card
    if move == TAKE:
        return new_node(taken(&node.bout), PILE_ON, 0)
    if move >= TRANSFER:
        card = transferring_card(move, node.bout.table)
        return new_node(transferred(rules, &node.bout, card), ADD_TO_LEAD, joined(node.unbeaten, card))
    return new_node(answered(&node.bout, move), ANSWER if rest_of(node.unbeaten) else THROW_IN, rest_of(node.unbeaten))


cdef inline Node after_done(Rules rules, const Node* node) noexcept nogil:
    cdef Node child = node[0]
    if node.choice == ADD_TO_LEAD:
        child.choice = ANSWER
        child.transfers = transfers(rules, node.bout.attacker, node.bout.defender, node.bout.table)
    else:
        child.bout.playable = 0
    return child
