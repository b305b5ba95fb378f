# A proof-number search above the depth-first one. It works where a proof looks cheapest, puts a move aside as soon as
# another looks clearly cheaper, and hands each small position over. docs/search-planning.md has the proof.

from libc.math cimport INFINITY

from bits cimport bit_count
from durak.core.notes cimport Note
from durak.core.rules cimport (
    ATTACKER_OUT, BOTH_OUT_DRAWS, DRAWN, MAY_TAKE, NEEDS_DRAW, NEEDS_WIN, NEITHER, REFILL_EVERY_BOUT,
    SHORT_DECK, SHORT_FIRST_BOUT, THROW_INS, Hands, Rules, Side, within,
)
from durak.core.search cimport Search, begin_attempt, end_attempt, must_stop
from durak.core.state cimport State
from durak.core.table cimport Key
from durak.planning.claim cimport Claim, claim_of, follow, holds_given, key_of_claim, prover_attacks, prover_moves
from durak.planning.cost cimport (
    is_settled, note_between_bouts, noted, revised_cost, settled_cost, store_revised_cost, write_note,
)
from durak.planning.forecast cimport forecast_of
from durak.planning.options cimport Options, cost_of, list_options, price_of, surcharge, threshold_of_next, weigh
from durak.planning.sharing cimport begin_claim, end_claim, is_taken, is_move_taken
from durak.throw_in.bout cimport hands_of
from durak.throw_in.endgame cimport NOT_KNOWN
from durak.throw_in.memory cimport recall, remember
from durak.throw_in.order cimport LEAD, nth_move
from durak.throw_in.search cimport begin_bout, movers_bound
from durak.throw_in.sharing cimport show_failure

cdef enum:
    FORECAST_RULES = THROW_INS | MAY_TAKE | REFILL_EVERY_BOUT  # the network knows no others
    PLANNING_RULES = FORECAST_RULES | BOTH_OUT_DRAWS | SHORT_DECK | SHORT_FIRST_BOUT
    SMALL_ENDGAME = 14  # cards; as a rule, such a question is not worth even a forecast
    PATIENCE = 2  # an attempt may take so many times the nodes of the largest small position
    FIRST_PATIENCE = 20


cdef inline bint is_planned(Rules rules) noexcept nogil:
    return rules & FORECAST_RULES == FORECAST_RULES and within(rules, PLANNING_RULES)


cdef inline bint is_small_endgame(Hands hands) noexcept nogil:
    return not hands.left and bit_count(hands.attacker | hands.defender) <= SMALL_ENDGAME


cdef inline bint seems_lost(const Search* search, const State* state) noexcept nogil:
    """For the player to move."""
    if not is_planned(search.rules) or state.attack_count or is_small_endgame(state.hands):
        return False
    return forecast_of(&search.stock, state.hands).odds < 0


cdef inline bint planned_succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    cdef int bound, goal = DRAWN if draw_will_do else ATTACKER_OUT
    cdef Claim claims[2]
    claims[0] = claim_of(state, goal, NEEDS_DRAW if draw_will_do else NEEDS_WIN)
    claims[1] = claim_of(state, goal, NEEDS_WIN if draw_will_do else NEEDS_DRAW)
    if state.attack_count or is_small_endgame(state.hands) or is_small(search, note_between_bouts(search, claims)):
        begin_attempt(search, FIRST_PATIENCE * search.planned_from, NEITHER)
        bound = movers_bound(search, state, goal)
        if end_attempt(search):
            return bound >= goal
    return movers_claim_holds(search, claims)


cdef inline bint is_small(const Search* search, const Note* note) noexcept nogil:
    return note.nodes < search.planned_from


cdef inline bint movers_claim_holds(Search* search, const Claim* claims) noexcept nogil:
    """Work on the mover's claim or on his rival's, whichever looks cheaper, until one is settled."""
    cdef double costs[2]
    cdef int i
    for i in range(2):
        costs[i] = cost_of(search, claims + i, INFINITY if i == 0 else costs[0], INFINITY)
    while costs[0] != INFINITY and costs[1] != 0 and not search.stopped:
        i = costs[1] < costs[0]
        if search.crew and is_taken(search, claims + 1 - i):
            i = 1 - i
        begin_claim(search, claims + i)
        costs[i] = work_through(search, claims + i, 2 * max(costs[0], costs[1]), costs[i] if costs[i] else 1)
        end_claim(search, costs[i], shares_result=False)
        if costs[i] == settled_cost(i == 0):
            return True
    return False


cdef inline double work_on(Search* search, const Claim* claim, double bound, double hope) noexcept nogil:
    """Go on until the claim is settled, or its cost reaches the bound. Returns the cost, which is true if settled."""
    if claim.choice == LEAD:
        return work_between_bouts(search, claim, bound)
    cdef const Note* note = noted(search, key_of_claim(claim))
    return note.cost if note and is_settled(note.cost) else work_through(search, claim, bound, hope)


cdef inline double work_between_bouts(Search* search, const Claim* claim, double bound) noexcept nogil:
    cdef Hands hands = hands_of(&claim.bout)
    cdef Key key = key_of_claim(claim)
    cdef Note note = note_between_bouts(search, claim)[0]
    cdef int known = recall(search, hands, claim.goal)
    if known == NOT_KNOWN and is_small(search, &note):
        begin_attempt(search, PATIENCE * search.planned_from, <Side>(NEEDS_WIN + NEEDS_DRAW - claim.prover))
        known = begin_bout(search, hands, claim.goal)
        if not end_attempt(search):
            known = NOT_KNOWN
    if known != NOT_KNOWN:
        return write_note(search, key, settled_cost(holds_given(claim, known)), 0).cost
    cdef double revised = revised_cost(search, key)
    if revised >= bound:
        return revised
    return work_through(search, claim, bound, max(1, min(note.cost, max(note.nodes, search.planned_from))))


cdef inline double work_through(Search* search, const Claim* claim, double bound, double hope) noexcept nogil:
    """As `work_on`, but always by the moves. If the player to move gets his way, his move is left in `search.move`."""
    cdef size_t nodes_before = search.counters.nodes
    cdef Options options
    list_options(&options, search, claim, hope)
    cdef double cost = weigh(&options, search, claim, bound, options.order.count)
    while 0 < cost < bound and not must_stop(search):
        if prover_moves(claim):
            work_on_cheapest(search, claim, &options, bound)
        else:
            work_on_dearest(search, claim, &options, bound - cost)
        cost = weigh(&options, search, claim, bound, options.order.count)
        if search.watched:
            show_failures(search, claim, &options)
    search.move = move_at_cost(&options, cost)
    conclude(search, claim, cost, hope, search.counters.nodes - nodes_before)
    return cost


cdef inline void work_on_cheapest(Search* search, const Claim* claim, Options* options, double bound) noexcept nogil:
    """Until it costs somewhat more than the next best. A thread joins another, as the prover needs only one move."""
    cdef double next_best = INFINITY if options.weighed == options.order.count else threshold_of_next(options)
    cdef int i, best = 0
    for i in range(1, options.weighed):
        next_best = min(next_best, max(price_of(options, i), price_of(options, best)))
        if price_of(options, i) < price_of(options, best):
            best = i
    for i in range(options.weighed if search.crew else 0):
        if options.costs[i] != INFINITY and is_move_taken(search, claim, nth_move(&options.order, i)):
            best = i
    work_on_move(search, claim, options, best, min(bound, 1.3 * next_best) / surcharge(options, best))


cdef inline void work_on_dearest(Search* search, const Claim* claim, Options* options, double slack) noexcept nogil:
    """That is the likeliest to refute the claim. A thread leaves alone the moves that others are on, while it can."""
    cdef int i, dearest = 0, free = -1
    for i in range(options.weighed):
        if options.costs[i] > options.costs[dearest]:
            dearest = i
        if search.crew and options.costs[i] > (0 if free < 0 else options.costs[free]):
            if not is_move_taken(search, claim, nth_move(&options.order, i)):
                free = i
    i = dearest if free < 0 else free
    work_on_move(search, claim, options, i, options.costs[i] + slack)


cdef inline void work_on_move(Search* search, const Claim* claim, Options* options, int i, double bound) noexcept nogil:
    """It is unsettled, so it does not end the game. Its bound is always well above its cost, so the search gets on."""
    cdef Claim following
    follow(search, claim, nth_move(&options.order, i), &following)
    begin_claim(search, &following)
    cdef double cost = work_on(search, &following, max(bound, 1.1 * options.costs[i]), options.hope)
    options.costs[i] = end_claim(search, cost, shares_result=True)


cdef inline int move_at_cost(const Options* options, double cost) noexcept nogil:
    cdef int i
    for i in range(options.weighed):
        if options.costs[i] == cost:
            return nth_move(&options.order, i)
    return 0


cdef inline void conclude(Search* search, const Claim* claim, double cost, double hope, size_t nodes) noexcept nogil:
    cdef Key key = key_of_claim(claim)
    write_note(search, key, cost, max(hope, search.planned_from))
    if claim.choice != LEAD:
        return
    if is_settled(cost):
        remember(search, hands_of(&claim.bout), claim.goal, claim.goal - ((cost == 0) != prover_attacks(claim)), nodes)
    else:
        store_revised_cost(search, key, cost, nodes)


cdef inline void show_failures(Search* search, const Claim* claim, const Options* options) noexcept nogil:
    cdef int i
    for i in range(options.weighed):
        if options.costs[i] == settled_cost(not prover_moves(claim)):
            show_failure(search, &claim.bout, nth_move(&options.order, i))
