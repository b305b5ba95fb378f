# A depth-first proof-number search above alpha-beta. It works where a proof looks cheapest, puts a move aside as soon
# as another looks clearly cheaper, and hands each small position over.
# docs/proofs/proof-number-search.md shows that it is exact.

from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, uint64_t

from bits cimport bit_count
from durak.core.notes cimport Note
from durak.core.rules cimport (
    ATTACKER_OUT, BOTH_OUT_DRAWS, DRAWN, MAY_TAKE, NEEDS_DRAW, NEEDS_WIN, NEITHER, REFILL_EVERY_BOUT,
    SHORT_DECK, SHORT_FIRST_BOUT, THROW_INS, TRANSFERS, Hands, Rules, Side, within,
)
from durak.core.search cimport Search, begin_attempt, end_attempt, must_stop
from durak.core.state cimport LEAD, State
from durak.core.transposition_table cimport Key
from durak.proof_number.claim cimport Claim, claim_of, follow, holds_given, key_of_claim, prover_attacks, prover_moves
from durak.proof_number.cycles cimport enter, key_of_circle, leave, may_be_circling
from durak.proof_number.forecast cimport forecast_of
from durak.proof_number.numbers cimport (
    capped, is_settled, note_between_bouts, noted, number_of_circle, revised_number, settled_number,
    store_revised_number, write_note,
)
from durak.proof_number.options cimport (
    Options, list_options, price_of, proof_number_of, surcharge, threshold_of_next, weigh,
)
from durak.proof_number.sharing cimport begin_claim, end_claim, is_move_taken, is_taken
from durak.throw_in.alpha_beta cimport proved_bound
from durak.throw_in.bout cimport hands_of
from durak.throw_in.endgame cimport NOT_KNOWN
from durak.throw_in.move_ordering cimport nth_move
from durak.throw_in.sharing cimport show_failure
from durak.throw_in.transpositions cimport probe, store

cdef enum:
    FORECAST_RULES = THROW_INS | MAY_TAKE  # without these, or with jokers, the forecasts do more harm than good
    PROOF_NUMBER_RULES = FORECAST_RULES | REFILL_EVERY_BOUT | BOTH_OUT_DRAWS | TRANSFERS | SHORT_DECK | SHORT_FIRST_BOUT
    SMALL_ENDGAME = 14  # cards; as a rule, such a question is not worth even a forecast
    PATIENCE = 2  # an attempt may take so many times the nodes of the largest small position
    FIRST_PATIENCE = 20
    CREDULITY = 2  # a claim's number is at least the nodes just spent on it, over this


cdef inline bint uses_proof_numbers(Rules rules) noexcept nogil:
    return rules & FORECAST_RULES == FORECAST_RULES and within(rules, PROOF_NUMBER_RULES)


cdef inline bint is_small_endgame(Hands hands) noexcept nogil:
    return not hands.left and bit_count(hands.attacker | hands.defender) <= SMALL_ENDGAME


cdef inline bint seems_lost(const Search* search, const State* state) noexcept nogil:
    """For the player to move."""
    if not uses_proof_numbers(search.rules) or state.attack_count or is_small_endgame(state.hands):
        return False
    return forecast_of(search, state.hands).odds < 0


cdef inline bint proof_number_succeeds(Search* search, const State* state, bint draw_will_do) noexcept nogil:
    cdef int bound, goal = DRAWN if draw_will_do else ATTACKER_OUT
    cdef Claim claims[2]
    claims[0] = claim_of(state, goal, NEEDS_DRAW if draw_will_do else NEEDS_WIN)
    claims[1] = claim_of(state, goal, NEEDS_WIN if draw_will_do else NEEDS_DRAW)
    if state.attack_count or is_small_endgame(state.hands) or is_small(search, note_between_bouts(search, claims)):
        begin_attempt(search, FIRST_PATIENCE * search.proof_numbers.leaf_nodes, NEITHER)
        bound = proved_bound(search, &claims[0].node, claims[0].goal)
        if end_attempt(search):
            return holds_given(claims, bound)
    return movers_claim_holds(search, claims)


cdef inline bint is_small(const Search* search, const Note* note) noexcept nogil:
    return note.nodes < search.proof_numbers.leaf_nodes


cdef inline bint movers_claim_holds(Search* search, const Claim* claims) noexcept nogil:
    """Work on the mover's claim or on his rival's, whichever looks cheaper, until one is settled."""
    cdef double numbers[2]
    cdef int i
    for i in range(2):
        numbers[i] = proof_number_of(search, claims + i, INFINITY if i == 0 else numbers[0], INFINITY)
    while numbers[0] != INFINITY and numbers[1] != 0 and not search.stopped:
        i = numbers[1] < numbers[0]
        if search.threads.pool and is_taken(search, claims + 1 - i):
            i = 1 - i
        begin_claim(search, claims + i)
        numbers[i] = work_through(search, claims + i, 2 * max(numbers[0], numbers[1]), numbers[i] if numbers[i] else 1)
        end_claim(search, numbers[i], shares_result=False)
        if numbers[i] == settled_number(i == 0):
            return True
    return False


cdef inline double work_on(Search* search, const Claim* claim, double bound, double hope) noexcept nogil:
    """Go on until the claim is settled, or its proof number reaches the bound. Returns that number."""
    if claim.node.choice == LEAD:
        if may_be_circling(search, claim):
            return work_on_circle(search, claim, bound)
        return work_between_bouts(search, claim, bound)
    cdef const Note* note = noted(search, key_of_claim(claim))
    return note.number if note and is_settled(note.number) else work_through(search, claim, bound, hope)


cdef inline double work_between_bouts(Search* search, const Claim* claim, double bound) noexcept nogil:
    cdef Key key = key_of_claim(claim)
    cdef Note note = note_between_bouts(search, claim)[0]
    cdef int known = probe(search, hands_of(&claim.node.bout), claim.goal)
    if known == NOT_KNOWN and is_small(search, &note):
        known = attempt(search, claim, PATIENCE * search.proof_numbers.leaf_nodes)
    if known != NOT_KNOWN:
        return write_note(search, key, settled_number(holds_given(claim, known)), 0).number
    cdef double number = revised_number(search, key)
    if number >= bound:
        return number
    cdef double hope = max(1, min(note.number, max(note.nodes, search.proof_numbers.leaf_nodes)))
    enter(search, claim)
    number = work_through(search, claim, bound, hope)
    leave(search)
    return number


cdef inline int attempt(Search* search, const Claim* claim, uint64_t nodes) noexcept nogil:
    """The bound that alpha-beta proves within so many nodes, or NOT_KNOWN."""
    begin_attempt(search, nodes, <Side>(NEEDS_WIN + NEEDS_DRAW - claim.prover))
    cdef int bound = proved_bound(search, &claim.node, claim.goal)
    return bound if end_attempt(search) else NOT_KNOWN


cdef inline double work_on_circle(Search* search, const Claim* claim, double bound) noexcept nogil:
    cdef double number = number_of_circle(search, claim)
    cdef int known
    while 0 < number < bound and not search.stopped:
        known = attempt(search, claim, <uint64_t>min(number, 1e18))
        if known != NOT_KNOWN:
            return settled_number(holds_given(claim, known))
        number = capped(2 * number)
        store_revised_number(search, key_of_circle(claim), number, UINT64_MAX)
    return number


cdef inline double work_through(Search* search, const Claim* claim, double bound, double hope) noexcept nogil:
    """As `work_on`, but always by the moves. If the player to move gets his way, his move is left in `search.move`."""
    cdef size_t nodes_before = search.counters.nodes
    cdef Options options
    list_options(&options, search, claim, hope)
    cdef double number = weigh(&options, search, claim, bound, options.order.count)
    while 0 < number < bound and not must_stop(search):
        if prover_moves(claim):
            work_on_cheapest(search, claim, &options, bound)
        else:
            work_on_dearest(search, claim, &options, bound - number)
        number = weigh(&options, search, claim, bound, options.order.count)
        if number:  # a forecast that keeps promising a quick end is not believed for ever
            number = max(number, <double>(search.counters.nodes - nodes_before) / CREDULITY)
        if search.watch.root:
            show_failures(search, claim, &options)
    search.move = move_with_number(&options, number)
    conclude(search, claim, number, hope, search.counters.nodes - nodes_before)
    return number


cdef inline void work_on_cheapest(Search* search, const Claim* claim, Options* options, double bound) noexcept nogil:
    """Until it costs somewhat more than the next best. A thread joins another, as the prover needs only one move."""
    cdef double next_best = INFINITY if options.weighed == options.order.count else threshold_of_next(options)
    cdef int i, best = 0
    for i in range(1, options.weighed):
        next_best = min(next_best, max(price_of(options, i), price_of(options, best)))
        if price_of(options, i) < price_of(options, best):
            best = i
    for i in range(options.weighed if search.threads.pool else 0):
        if options.numbers[i] != INFINITY and is_move_taken(search, claim, nth_move(&options.order, i)):
            best = i
    work_on_move(search, claim, options, best, min(bound, 1.3 * next_best) / surcharge(options, best))


cdef inline void work_on_dearest(Search* search, const Claim* claim, Options* options, double slack) noexcept nogil:
    """That is the likeliest to refute the claim. A thread leaves alone the moves that others are on, while it can."""
    cdef int i, dearest = 0, free = -1
    for i in range(options.weighed):
        if options.numbers[i] > options.numbers[dearest]:
            dearest = i
        if search.threads.pool and options.numbers[i] > (0 if free < 0 else options.numbers[free]):
            if not is_move_taken(search, claim, nth_move(&options.order, i)):
                free = i
    i = dearest if free < 0 else free
    work_on_move(search, claim, options, i, options.numbers[i] + slack)


cdef inline void work_on_move(Search* search, const Claim* claim, Options* options, int i, double bound) noexcept nogil:
    """It is unsettled, so it does not end the game. Its bound is always well above its number, so work gets done."""
    cdef Claim following
    follow(search, claim, nth_move(&options.order, i), &following)
    begin_claim(search, &following)
    cdef double number = work_on(search, &following, max(bound, 1.1 * options.numbers[i]), options.hope)
    options.numbers[i] = end_claim(search, number, shares_result=True)


cdef inline int move_with_number(const Options* options, double number) noexcept nogil:
    cdef int i
    for i in range(options.weighed):
        if options.numbers[i] == number:
            return nth_move(&options.order, i)
    return 0


cdef inline void conclude(Search* search, const Claim* claim, double number, double hope, size_t nodes) noexcept nogil:
    cdef Key key = key_of_claim(claim)
    write_note(search, key, number, max(hope, search.proof_numbers.leaf_nodes))
    if claim.node.choice != LEAD:
        return
    cdef Hands hands = hands_of(&claim.node.bout)
    if is_settled(number):
        store(search, hands, claim.goal, claim.goal - ((number == 0) != prover_attacks(claim)), nodes)
    else:
        store_revised_number(search, key, number, nodes)


cdef inline void show_failures(Search* search, const Claim* claim, const Options* options) noexcept nogil:
    cdef int i
    for i in range(options.weighed):
        if options.numbers[i] == settled_number(not prover_moves(claim)):
            show_failure(search, &claim.node.bout, nth_move(&options.order, i))
