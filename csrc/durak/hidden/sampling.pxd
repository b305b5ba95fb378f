# The Monte Carlo search with hidden hands: determinize many times, and play each move out in each of those deals.
#
# The players in a play-out go by the policy, so neither acts on a card that he has not seen. Nobody tells
# the bot how good its rival is, so each deal has one of the skill levels, as often as his play so far suggests.

from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, uint64_t
from libc.string cimport memset

from bits cimport bit_count
from durak.core.cards cimport Cards
from durak.core.knowledge cimport face_down, face_down_count
from durak.core.rules cimport MOVES
from durak.core.search cimport Deadline, Search, poll, search_begin, search_until
from durak.core.state cimport UNKNOWN, Outcome, State, legal_moves, result, seat_to_move
from durak.core.chance cimport Chance, random_below, random_bits, random_fraction
from durak.hidden.endgame cimport counted_outcome
from durak.hidden.determinization cimport Beliefs, Unseen, deal_hand, form_beliefs, give_hand
from durak.hidden.inference cimport GUESSES, Evidence, Guess, infer
from durak.hidden.play_out cimport ScoredMoves, Weights, find_logits, policy_move, points, score_after_bout
from durak.hidden.sight cimport EVEN, SKILL_LEVELS, WEAKER, Deal, SkillLevel, play_in_view, set_skill_level

# Work is counted in the solver's nodes.
cdef enum:
    NODES_A_NETWORK = 16
    ENDGAME_NODES = 3000
    BOUTS_PLAYED_OUT = 3
    STOCK_PLAYED_OUT = 4  # the value network errs most just before the endgame, so a play-out does not stop there
    MOST_BOUTS_PLAYED_OUT = 12  # with transfers it could go round in circles
    DEALS_A_ROUND = 16
    INFERRED_A_ROUND = 10  # inference is the sharper guide, but the policy's own guesses are the steadier

cdef struct Player:
    const Weights* weights
    Search* search
    Chance chance
    double confidence  # the chance that the rival is the weaker, before his moves are weighed
    uint64_t work

# One kind of rival, and the cards that he is likely to hold.
cdef struct Supposition:
    Deal deal
    Beliefs beliefs
    ScoredMoves logits

# The moves are numbered as in the logits.
cdef struct Tally:
    ScoredMoves logits
    bint dropped[MOVES]
    int deals
    double sums[MOVES]
    double products[MOVES][MOVES]  # the sum, over the deals, of one move's score times another's


cdef inline void sample_deals(Player* player, Deal deal, const Unseen* unseen, const Evidence* evidence, uint64_t work,
                              bint drops_moves, Tally* tally) noexcept nogil:
    """Go on until the work is done. With `drops_moves`, clearly worse ones get no more, and it stops at one move."""
    cdef Supposition suppositions[<int>SKILL_LEVELS]
    cdef Guess guesses[GUESSES]
    cdef Guess guess
    cdef Supposition* rival
    cdef int i, seat = 1 - seat_to_move(&deal.state)
    for i in range(<int>SKILL_LEVELS):
        set_skill_level(&deal, seat, <SkillLevel>i)
        suppose(player.weights, &deal, unseen, &suppositions[i])
    rival = &suppositions[<int>EVEN]
    cdef bint infers = evidence != NULL and evidence.count > 0 and not rival.beliefs.is_blind
    if infers:
        infer(&player.weights.policy, evidence, &rival.beliefs, player.confidence, &player.chance, guesses)
    else:
        for i in range(GUESSES):
            guesses[i].skill_level = WEAKER if i < player.confidence * GUESSES else EVEN
    begin_tally(tally, suppositions, guesses)
    search_begin(player.search, &deal.state)
    while True:
        for i in range(DEALS_A_ROUND):
            guess = guesses[random_below(&player.chance, GUESSES)]
            rival = &suppositions[<int>guess.skill_level]
            if not infers or i >= INFERRED_A_ROUND:
                guess.hand = deal_hand(&rival.beliefs, &player.chance)
            give_hand(unseen, guess.hand, &rival.deal.state, seat, &player.chance)
            try_moves(player, &rival.deal, tally)
        search_until(player.search, Deadline(INFINITY, UINT64_MAX))
        if poll(player.search) or player.work >= work or drops_moves and drop_worse_moves(tally) == 1:
            return


cdef inline void suppose(const Weights* weights, const Deal* deal, const Unseen* unseen,
                         Supposition* rival) noexcept nogil:
    rival.deal = deal[0]
    find_logits(weights, deal, &rival.logits)
    form_beliefs(&weights.policy, deal, unseen, &rival.beliefs)
    if rival.beliefs.is_blind:
        memset(rival.logits.scores, 0, sizeof(rival.logits.scores))


cdef inline void begin_tally(Tally* tally, const Supposition* suppositions, const Guess* guesses) noexcept nogil:
    cdef int i, j
    memset(tally, 0, sizeof(Tally))
    tally.logits = suppositions[0].logits
    for i in range(tally.logits.count):
        tally.logits.scores[i] = 0
        for j in range(GUESSES):
            tally.logits.scores[i] += suppositions[<int>guesses[j].skill_level].logits.scores[i] / GUESSES


cdef inline void try_moves(Player* player, const Deal* deal, Tally* tally) noexcept nogil:
    cdef double scores[MOVES]
    cdef Chance luck = random_bits(&player.chance)  # the same for each move
    cdef int i, j
    tally.deals += 1
    for i in range(tally.logits.count):
        scores[i] = 0 if tally.dropped[i] else play_out(player, deal[0], tally.logits.moves[i], luck)
        tally.sums[i] += scores[i]
        for j in range(i + 1):
            tally.products[i][j] += scores[i] * scores[j]


cdef inline double play_out(Player* player, Deal deal, int move, Chance luck) noexcept nogil:
    """The mover's score. A game seldom takes the line that is played out, so the estimate after one bout counts too."""
    cdef int seat = seat_to_move(&deal.state), bouts = 1
    cdef Cards undrawn = face_down(&deal.state)
    play_in_view(&deal, move)
    while deal.state.attack_count:
        play_on(player, &deal, &luck)
    cdef double first = judged(player, &deal, undrawn, seat)
    while not is_played_out(&deal.state, bouts):
        undrawn, bouts = face_down(&deal.state), bouts + 1
        play_on(player, &deal, &luck)
        while deal.state.attack_count:
            play_on(player, &deal, &luck)
    return first if bouts == 1 else (first + judged(player, &deal, undrawn, seat)) / 2


cdef inline void play_on(Player* player, Deal* deal, Chance* luck) noexcept nogil:
    """A good player sees more than the policy, and so strays from it. It has learned a weaker one's slips already."""
    cdef double temperature = 1 if deal.skill_levels[seat_to_move(&deal.state)] == WEAKER else 4
    player.work += NODES_A_NETWORK * (bit_count(legal_moves(&deal.state)) > 1)
    play_in_view(deal, policy_move(player.weights, deal, temperature, luck))


cdef inline double judged(Player* player, const Deal* deal, Cards undrawn, int seat) noexcept nogil:
    """By the solver if the stock has run out, and otherwise by the value network."""
    cdef Outcome outcome = counted_outcome(player.search, &deal.state, ENDGAME_NODES)
    player.work += player.search.counters.nodes + NODES_A_NETWORK
    return score_after_bout(player.weights, deal, undrawn, seat) if outcome == UNKNOWN else points(outcome, seat)


cdef inline bint is_played_out(const State* state, int bouts) noexcept nogil:
    return not face_down_count(state) or result(state) != UNKNOWN or bouts >= (
        BOUTS_PLAYED_OUT if state.hands.left > STOCK_PLAYED_OUT else MOST_BOUTS_PLAYED_OUT)


cdef inline double merit(const Tally* tally, int i) noexcept nogil:
    """The policy has learned from far more deals than are sampled, so it settles what they leave close."""
    return tally.sums[i] / tally.deals + 0.0015 * tally.logits.scores[i]


cdef inline int favourite(const Tally* tally) noexcept nogil:
    cdef int i, best = -1
    for i in range(tally.logits.count):
        if not tally.dropped[i] and (best < 0 or merit(tally, i) > merit(tally, best)):
            best = i
    return best


cdef inline int drop_worse_moves(Tally* tally) noexcept nogil:
    """Drop those that are two standard errors short of beating the favourite by 0.005. Returns how many remain."""
    cdef int i, best = favourite(tally), remaining = 0
    cdef double shortfall
    for i in range(tally.logits.count):
        shortfall = merit(tally, best) + 0.005 - merit(tally, i)
        tally.dropped[i] |= i != best and shortfall * shortfall > 4 * variance_of_gap(tally, i, best)
        remaining += not tally.dropped[i]
    return remaining


cdef inline double variance_of_gap(const Tally* tally, int one, int other) noexcept nogil:
    """That of the difference between two moves' means, allowing for one large difference that is yet to be met."""
    cdef int later = max(one, other), earlier = min(one, other)
    cdef double gap = (tally.sums[later] - tally.sums[earlier]) / tally.deals
    cdef double squares = tally.products[later][later] + tally.products[earlier][earlier]
    return ((squares - 2 * tally.products[later][earlier] + 0.1) / tally.deals - gap * gap) / tally.deals
