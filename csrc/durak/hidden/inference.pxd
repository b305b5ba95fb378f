# Infers the rival's hand and his skill level from his decisions: each is as likely as it makes the moves that he made.
#
# What he held at each decision follows from the order in which he got his cards. Metropolis's algorithm samples that
# order: it swaps two cards, and keeps the swap by the ratio of the likelihoods.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from durak.core.cards cimport DECK, Cards, only
from durak.core.chance cimport Chance, random_below, random_fraction
from durak.core.knowledge cimport card_of
from durak.core.rules cimport NO_MOVE
from durak.core.state cimport set_of
from durak.hidden.decision cimport Decision, chance_of_move
from durak.hidden.determinization cimport Beliefs, deal_hand, list_cards
from durak.hidden.policy cimport PolicyNetwork
from durak.hidden.sight cimport EVEN, STRONGER, WEAKER, SkillLevel

cdef enum:
    MOST_DECISIONS = 48  # the latest. Their chances can be multiplied without underflow
    GUESSES = 256
    BURN_IN = GUESSES // 16
    SWEEPS_A_GUESS = 4
    GUESSES_A_SKILL_LEVEL = 4
    CACHE_BITS = 12

cdef struct Evidence:
    int count
    Decision decisions[MOST_DECISIONS]

cdef struct Guess:
    Cards hand  # its unseen cards
    SkillLevel skill_level

cdef struct CachedChance:
    uint64_t key
    double chance

cdef struct Chain:
    const PolicyNetwork* policy
    const Evidence* evidence
    uint8_t cards[DECK]  # his own in the order that he got them, played or not, and then the stock
    int count
    int his
    uint8_t due[DECK]  # a card must be among so many of the first, for him to have played it when he did
    uint8_t got[MOST_DECISIONS]  # how many he had got by then
    SkillLevel skill_level
    double likelihood
    CachedChance cache[1 << CACHE_BITS]


cdef inline void infer(const PolicyNetwork* policy, const Evidence* evidence, const Beliefs* beliefs, double confidence,
                       Chance* chance, Guess* guesses) noexcept nogil:
    """`confidence` is the chance that he is the weaker, before the evidence."""
    cdef Chain chain
    cdef int i, _
    begin_chain(&chain, policy, evidence, beliefs, chance)
    for i in range(-BURN_IN, GUESSES):
        if i % GUESSES_A_SKILL_LEVEL == 0:
            try_skill_level(&chain, confidence, chance)
        for _ in range(SWEEPS_A_GUESS if beliefs.unseen.held else 0):
            sweep(&chain, beliefs.unseen.set, chance)
        guesses[max(0, i)] = Guess(set_of(chain.cards, chain.his) & beliefs.unseen.set, chain.skill_level)


cdef inline void begin_chain(Chain* chain, const PolicyNetwork* policy, const Evidence* evidence,
                             const Beliefs* beliefs, Chance* chance) noexcept nogil:
    """He got the cards in the order that he played them, and after those a hand that the policy guesses."""
    cdef const Decision* decision
    cdef int i, card
    memset(chain, 0, sizeof(Chain))
    memset(chain.due, DECK, DECK)
    chain.policy, chain.evidence = policy, evidence
    for i in range(evidence.count):
        decision = &evidence.decisions[i]
        chain.got[i], card = chain.his + decision.unshown, card_of(decision.move, decision.sight.table)
        if card != NO_MOVE and decision.sight.unseen & only(card):
            chain.cards[chain.his], chain.due[card] = card, chain.got[i]
            chain.his += 1
    cdef Cards hand = deal_hand(beliefs, chance)
    chain.his += list_cards(hand, chain.cards + chain.his)
    chain.count = chain.his + list_cards(beliefs.unseen.set ^ hand, chain.cards + chain.his)
    chain.skill_level = EVEN
    chain.likelihood = likelihood(chain, EVEN)


cdef inline void sweep(Chain* chain, Cards unseen, Chance* chance) noexcept nogil:
    """Late in a game most swaps only reorder his past, so every third is of a card in his hand for one in the stock."""
    cdef int i = random_below(chance, chain.his), _
    while not unseen & only(chain.cards[i]):
        i = random_below(chance, chain.his)
    try_swap(chain, i, chain.his + random_below(chance, chain.count - chain.his), chance)
    for _ in range(2):
        i = random_below(chance, chain.his)
        try_swap(chain, i, random_below(chance, chain.count), chance)


cdef inline void try_swap(Chain* chain, int i, int j, Chance* chance) noexcept nogil:
    if j >= chain.due[chain.cards[i]] or i >= chain.due[chain.cards[j]]:
        return
    chain.cards[i], chain.cards[j] = chain.cards[j], chain.cards[i]
    if not accepts(chain, chain.skill_level, chance):
        chain.cards[i], chain.cards[j] = chain.cards[j], chain.cards[i]


cdef inline void try_skill_level(Chain* chain, double confidence, Chance* chance) noexcept nogil:
    """It is drawn from the prior. A rival who is not the weaker is as likely to be bold as not."""
    cdef SkillLevel skill_level = EVEN if random_below(chance, 2) else STRONGER
    accepts(chain, WEAKER if random_fraction(chance) < confidence else skill_level, chance)


cdef inline bint accepts(Chain* chain, SkillLevel skill_level, Chance* chance) noexcept nogil:
    cdef double proposed = likelihood(chain, skill_level)
    if proposed < chain.likelihood * random_fraction(chance):
        return False
    chain.likelihood, chain.skill_level = proposed, skill_level
    return True


cdef inline double likelihood(Chain* chain, SkillLevel skill_level) noexcept nogil:
    cdef Cards got = 0, unshown
    cdef CachedChance* cached
    cdef double product = 1
    cdef uint64_t key
    cdef int i, taken = 0
    for i in range(chain.evidence.count):
        got |= set_of(chain.cards + taken, chain.got[i] - taken)
        taken, unshown = chain.got[i], got & chain.evidence.decisions[i].sight.unseen
        key = unshown | <uint64_t>(1 + i + MOST_DECISIONS * <int>skill_level) << DECK
        cached = &chain.cache[key * 0x9E3779B97F4A7C15ULL >> 64 - CACHE_BITS]
        if cached.key != key:
            cached.key = key
            cached.chance = chance_of_move(chain.policy, &chain.evidence.decisions[i], unshown, skill_level)
        product *= cached.chance
    return product
