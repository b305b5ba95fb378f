# What the search sets out to prove: that one player, the prover, gets his way at a point in a bout.

from libc.stdint cimport uint64_t

from bits cimport bit_count, compile_time_check
from durak.core.cards cimport DECK, only
from durak.core.rules cimport DONE, LONGEST_BOUT, PLAY_ON, TAKE, TRANSFER, Hands, Side, end_bout
from durak.core.search cimport Search
from durak.core.state cimport ADD_TO_LEAD, ANSWER, LEAD, PILE_ON, THROW_IN, State
from durak.core.transposition_table cimport SECOND_WORD_BITS, Key
from durak.throw_in.bout cimport Queue, first_in, hands_of, rest_of
from durak.throw_in.move_ordering cimport rivals_goal, side_to_move
from durak.throw_in.moves cimport Node, after, between_bouts, ends_bout, moves_at, node_of, worth_adding
from durak.throw_in.sharing cimport ROOM_SHIFT, UNBEATEN_SHIFT, key_of_node

cdef struct Claim:
    Node node
    int last_piled  # by the prover's rival, if he is piling on; otherwise 0
    int goal  # the attacker's
    Side prover


cdef inline Claim new_claim(Node node, int goal, Side prover) noexcept nogil:
    cdef Claim claim
    claim.node, claim.last_piled, claim.goal, claim.prover = node, 0, goal, prover
    return claim


cdef inline Claim claim_of(const State* state, int goal, Side prover) noexcept nogil:
    """The goal is that of the player to move."""
    cdef Node node = node_of(state)
    return new_claim(node, rivals_goal(goal) if node.choice == ANSWER else goal, prover)


cdef inline bint prover_attacks(const Claim* claim) noexcept nogil:
    return claim.prover == side_to_move(LEAD, claim.goal)


cdef inline bint prover_moves(const Claim* claim) noexcept nogil:
    return claim.prover == side_to_move(claim.node.choice, claim.goal)


cdef inline bint holds_given(const Claim* claim, int bound) noexcept nogil:
    """The bound is one that settles whether the attacker reaches his goal."""
    return (bound >= claim.goal) == prover_attacks(claim)


cdef inline Key key_of_claim(const Claim* claim) noexcept nogil:
    """No key of a position has anything beside the cards in its second word."""
    compile_time_check(DECK + 2 <= SECOND_WORD_BITS)
    cdef Key key = key_of_node(&claim.node, unbeaten_places(&claim.node) | claim.last_piled, claim.goal)
    return Key(key.first, key.second | <uint64_t>claim.prover << DECK)


cdef inline uint64_t unbeaten_places(const Node* node) noexcept nogil:
    """A bit for each card on the table, set if it is unbeaten. The order in which those are answered is no matter."""
    compile_time_check(2 * LONGEST_BOUT <= ROOM_SHIFT - UNBEATEN_SHIFT)
    cdef uint64_t places = 0
    cdef Queue queue = node.unbeaten
    while queue:
        places |= only(bit_count(node.bout.table & only(first_in(queue)) - 1))
        queue = rest_of(queue)
    return places


cdef inline int follow(const Search* search, const Claim* claim, int move, Claim* following) noexcept nogil:
    """Find the claim after the move and any that are forced. Returns PLAY_ON, or else how the game has ended."""
    cdef int goal = rivals_goal(claim.goal) if move >= TRANSFER else claim.goal
    following[0] = new_claim(after(search.rules, &claim.node, move), goal, claim.prover)
    if claim.node.choice == PILE_ON and move != DONE and not prover_moves(claim):
        following.node.bout.playable &= -only(move)  # all sets must be tried, so each is built in rising order
        following.last_piled = move
    if following.node.choice == ADD_TO_LEAD and not worth_adding(search.rules, &following.node):
        following.node = after(search.rules, &following.node, DONE)
    if following.node.choice == ANSWER and moves_at(search.rules, &following.node) == only(TAKE):
        following.node = after(search.rules, &following.node, TAKE)
    return finish_bout(search, following) if ends_bout(&following.node) else PLAY_ON


cdef inline int finish_bout(const Search* search, Claim* claim) noexcept nogil:
    cdef Hands hands = hands_of(&claim.node.bout)
    cdef bint beaten = claim.node.choice == THROW_IN
    cdef int end = end_bout(search.rules, &search.stock, &hands, beaten)
    if end == PLAY_ON:
        claim.node, claim.last_piled = between_bouts(search.rules, hands), 0
        claim.goal = rivals_goal(claim.goal) if beaten else claim.goal
    return end
