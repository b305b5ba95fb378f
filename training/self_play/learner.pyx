# cython: boundscheck=False, wraparound=False
"""Plays games of the networks against themselves or weaker partners, and adds up what each would learn from them."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from bits cimport bit_count, lowest_bit
from durak.core.cards cimport DECK, Cards, only
from durak.core.dealing cimport deal_out, shuffle_deck
from durak.core.knowledge cimport face_down
from durak.core.rules cimport FULL_HAND, MOVES, Moves, Rules
from durak.core.search cimport Search, search_begin, search_close, search_open
from durak.core.state cimport DRAW, UNKNOWN, Outcome, legal_moves, result, seat_to_move
from durak.core.chance cimport Chance, random_below, random_bits, random_fraction
from durak.hidden.beginner cimport Habits, beginners_move
from durak.hidden.endgame cimport counted_outcome
from durak.hidden.policy cimport score_holding, score_move, take_in
from durak.hidden.value cimport Evaluation, estimated_score
from durak.hidden.play_out cimport (
    ScoredMoves, Weights, drawn_move, find_chances, policy_move, list_moves, points, score_after_bout,
)
from durak.hidden.sight cimport EVEN, STRONGER, WEAKER, Deal, Sight, look, play_in_view, set_skill_level
from durak.one_card.root cimport one_card_open

include "descent.pxi"
include "layout.pxi"

cdef enum:
    MOST_BOUTS = 100  # a longer game is going round in circles
    ENDGAME_NODES = 1000
    MOST_PARTNERS = 8
    DECOYS = 2  # cards of the stock, among which the policy is to pick out one of the other hand

cdef struct Lesson:
    double softness  # a move that scores this much less is to be e times as rare
    double foresight  # TD's lambda
    double share_of_choices  # that the policy learns from
    double weight_of_beliefs
    double share_of_wild_starts  # which reach the lopsided positions of games against weak players
    double share_of_endgames  # that are played on although they are solved
    double share_of_sparring  # games against a partner
    double weight_of_imitating  # the partners
    double share_of_beginners  # among the partners
    double share_of_bold_rivals  # among the equals, and again in the wild starts
    double share_with_history  # of the games; the others stand for typed views
    int nodes_between_equals  # for an endgame. A large hand is worth more to the solver than to the policy
    int guesses  # at the other hand, for each choice that the policy learns from

cdef struct Partner:
    const Weights* weights  # NULL for a beginner
    double temperature

cdef struct BoutEnd:
    Deal deal
    Cards undrawn
    Outcome solved


cdef void new_deal(Deal* deal, Rules rules, Chance* chance) noexcept nogil:
    cdef uint8_t cards[DECK]
    cdef int count = shuffle_deck(rules, chance, True, cards)
    memset(deal, 0, sizeof(Deal))
    deal_out(&deal.state, rules, cards, count, count - 2 * FULL_HAND)
    deal.skill_levels[0] = deal.skill_levels[1] = EVEN


cdef int random_card(Cards cards, Chance* chance) noexcept nogil:
    cdef int _
    for _ in range(random_below(chance, bit_count(cards))):
        cards &= cards - 1
    return lowest_bit(cards)


@cython.final
cdef class Learner:
    cdef object arrays
    cdef const Weights* weights
    cdef Py_ssize_t offset
    cdef Search search
    cdef bint never_cancelled
    cdef Lesson lesson
    cdef Chance chance
    cdef Option options[MOVES]
    cdef Partner partners[MOST_PARTNERS]  # each with its greatest temperature
    cdef int partner_count
    cdef Partner partner  # in this game
    cdef Habits habits

    def __cinit__(self, float[::1] weights, float[::1] gradient, list partners):
        cdef float[::1] partner
        if len(partners) > MOST_PARTNERS:
            raise ValueError("too many partners")
        self.arrays = weights, gradient, partners
        for partner, temperature in partners:
            self.partners[self.partner_count] = Partner(<const Weights*>&partner[0], temperature)
            self.partner_count += 1
        self.weights = <const Weights*>&weights[0]
        self.offset = &gradient[0] - &weights[0]
        if not search_open(&self.search, 1 << 19) or not one_card_open(&self.search):
            raise MemoryError
        self.search.stopping.cancelled = &self.never_cancelled

    def __dealloc__(self):
        search_close(&self.search)

    def learn(self, Rules rules, int games, uint64_t seed, Lesson lesson):
        cdef int _
        self.lesson = lesson
        self.chance = random_bits(&seed)
        with nogil:
            for _ in range(games):
                self.learn_from_game(rules)

    def score_against(self, float[::1] rival, Rules rules, int deals):
        """The policy's score against another's, always over the same deals, each from both seats."""
        cdef const Weights* other = <const Weights*>&rival[0]
        cdef double total = 0
        cdef int number
        with nogil:
            for number in range(2 * deals):
                self.chance = number // 2
                total += self.play_against(other, rules, number % 2)
        return total / (2 * deals)

    cdef double play_against(self, const Weights* other, Rules rules, int seat) noexcept nogil:
        cdef Deal deal
        cdef const Weights* mover
        cdef Outcome outcome
        cdef int _
        new_deal(&deal, rules, &self.chance)
        search_begin(&self.search, &deal.state)
        deal.has_history = True
        for _ in range(MOST_BOUTS * FULL_HAND):
            if not deal.state.attack_count:
                outcome = counted_outcome(&self.search, &deal.state, ENDGAME_NODES)
                if outcome != UNKNOWN:
                    return points(outcome, seat)
            mover = self.weights if seat_to_move(&deal.state) == seat else other
            play_in_view(&deal, policy_move(mover, &deal, 0.01, &self.chance))
        return points(DRAW, seat)

    cdef bint happens(self, double share) noexcept nogil:
        return share > 0 and random_fraction(&self.chance) < share

    cdef double between(self, double least, double most) noexcept nogil:
        return least + (most - least) * random_fraction(&self.chance)

    cdef void learn_from_game(self, Rules rules) noexcept nogil:
        cdef BoutEnd ends[MOST_BOUTS]
        cdef BoutEnd* end
        cdef Deal deal
        cdef int nodes, bouts = 0
        cdef bint plays_on = self.happens(self.lesson.share_of_endgames)
        new_deal(&deal, rules, &self.chance)
        search_begin(&self.search, &deal.state)
        deal.has_history = self.happens(self.lesson.share_with_history)
        if self.partner_count and self.happens(self.lesson.share_of_sparring):
            self.seat_partner(&deal)
        elif self.happens(self.lesson.share_of_bold_rivals):
            set_skill_level(&deal, random_below(&self.chance, 2), STRONGER)
        elif self.happens(self.lesson.share_of_wild_starts):
            self.start_wildly(&deal)
        nodes = self.lesson.nodes_between_equals if deal.skill_levels[0] == deal.skill_levels[1] else ENDGAME_NODES
        while bouts < MOST_BOUTS and result(&deal.state) == UNKNOWN:
            end = &ends[bouts]
            bouts += 1
            end.undrawn = face_down(&deal.state)
            play_in_view(&deal, self.choose(&deal))
            while deal.state.attack_count:
                play_in_view(&deal, self.choose(&deal))
            end.deal = deal
            end.solved = counted_outcome(&self.search, &deal.state, nodes)
            if end.solved != UNKNOWN and not plays_on:
                break
        self.teach_value(ends, bouts)

    cdef void seat_partner(self, Deal* deal) noexcept nogil:
        self.partner = self.partners[random_below(&self.chance, self.partner_count)]
        self.partner.temperature = self.between(1, self.partner.temperature)
        if self.happens(self.lesson.share_of_beginners):
            self.partner.weights = NULL
            self.habits.dearest_added, self.habits.dearest_spent = self.between(4, 12), self.between(11, 20)
            self.habits.oversight, self.habits.whim = self.between(0, 0.1), self.between(0, 2)
            self.habits.fondness_for_pairs = self.between(0, 3)
        set_skill_level(deal, 1 - random_below(&self.chance, 2), WEAKER)

    cdef void start_wildly(self, Deal* deal) noexcept nogil:
        cdef int wild_seat = random_below(&self.chance, 2)
        cdef int until = 2 + random_below(&self.chance, deal.state.hands.left)
        cdef double temperature = 3 + 30 * random_fraction(&self.chance)
        if self.happens(self.lesson.share_of_bold_rivals):
            deal.skill_levels[wild_seat], temperature = STRONGER, 1
        while deal.state.attack_count or deal.state.hands.left > until and result(&deal.state) == UNKNOWN:
            play_in_view(deal, policy_move(
                self.weights, deal, temperature if seat_to_move(&deal.state) == wild_seat else 1, &self.chance))
        deal.skill_levels[wild_seat] = EVEN

    cdef void teach_value(self, const BoutEnd* ends, int bouts) noexcept nogil:
        """From the last bout back, move each estimate toward a blend of the later ones and the outcome."""
        cdef const Layers* layers = &self.weights.value.layers
        cdef const BoutEnd* end
        cdef Evaluation work
        cdef NarrowRow slopes
        cdef double estimate, target = points(DRAW, 0)  # both are for the first seat
        cdef int bout, attacker, sign
        for bout in reversed(range(bouts)):
            end = ends + bout
            if end.solved != UNKNOWN:
                target = points(end.solved, 0)
            if result(&end.deal.state) != UNKNOWN:
                continue
            attacker = end.deal.state.attacking_seat
            sign = 1 - 2 * attacker
            estimate = attacker + sign * estimated_score(&self.weights.value, &end.deal, end.undrawn, &work)
            memset(slopes, 0, sizeof(NarrowRow))
            blame_option(layers, self.offset, &work.option, sign * (target - estimate), slopes)
            blame_situation(layers, self.offset, &work.situation, slopes)
            target = estimate + self.lesson.foresight * (target - estimate)

    cdef int choose(self, const Deal* deal) noexcept nogil:
        cdef bint has_a_choice = bit_count(legal_moves(&deal.state)) > 1
        if has_a_choice and not bold_rival_to_move(deal) and self.happens(self.lesson.share_of_choices):
            return self.teach_imitating(deal) if partner_to_move(deal) else self.teach_policy(deal)
        return self.usual_move(deal, &self.chance)

    cdef int usual_move(self, const Deal* deal, Chance* chance) noexcept nogil:
        if not partner_to_move(deal):
            return policy_move(self.weights, deal, 1, chance)
        if not self.partner.weights:
            return beginners_move(&self.habits, &deal.state, chance)
        return policy_move(self.partner.weights, deal, self.partner.temperature, chance)

    cdef void consider_moves(self, const Deal* deal, Sight* sight, Situation* situation,
                             ScoredMoves* logits) noexcept nogil:
        """As `find_logits`, but it keeps what each layer did."""
        cdef int i
        look(deal, sight)
        take_in(&self.weights.policy, sight, situation)
        list_moves(legal_moves(&deal.state), logits)
        for i in range(logits.count):
            logits.scores[i] = score_move(
                &self.weights.policy, sight, situation, logits.moves[i], &self.options[i])

    cdef int teach_imitating(self, const Deal* deal) noexcept nogil:
        """Lean, as the weaker player, toward the partner's move. Returns that."""
        cdef Sight sight
        cdef Situation situation
        cdef ScoredMoves logits
        cdef NarrowRow slopes
        cdef int move = self.usual_move(deal, &self.chance)
        cdef int place = bit_count(legal_moves(&deal.state) & (<Moves>1 << move) - 1)
        self.consider_moves(deal, &sight, &situation, &logits)
        memset(slopes, 0, sizeof(NarrowRow))
        self.lean_toward(&logits, place, self.lesson.weight_of_imitating, slopes)
        blame_situation(&self.weights.policy.layers, self.offset, &situation, slopes)
        return move

    cdef int teach_policy(self, const Deal* deal) noexcept nogil:
        """Play the bout out after each move, and lean toward those of highest value. Returns a move to make."""
        cdef const Layers* layers = &self.weights.policy.layers
        cdef Sight sight
        cdef Situation situation
        cdef ScoredMoves logits
        cdef NarrowRow slopes
        cdef double[MOVES] attention, merits
        cdef double mean = 0
        cdef Chance luck = random_bits(&self.chance)
        cdef int i, _
        self.consider_moves(deal, &sight, &situation, &logits)
        # Rare moves get more attention than their chance, so that one which has become good can come back.
        find_chances(&logits, 2, attention)
        for i in range(logits.count):
            if attention[i] < 0.01 and not self.happens(attention[i] / 0.01):
                attention[i] = merits[i] = 0
                continue
            attention[i] = max(attention[i], 0.01)
            merits[i] = self.score_of(deal[0], logits.moves[i], luck) - self.lesson.softness * logits.scores[i]
        mean = weighted_mean(merits, attention, logits.count)
        memset(slopes, 0, sizeof(NarrowRow))
        for i in range(logits.count):
            if attention[i]:
                blame_option(layers, self.offset, &self.options[i], attention[i] * (merits[i] - mean), slopes)
        for _ in range(self.lesson.guesses if sight.unknown else 0):
            self.teach_beliefs(deal, &sight, &situation, slopes)
        blame_situation(layers, self.offset, &situation, slopes)
        return drawn_move(&logits, 1, &self.chance)

    cdef double score_of(self, Deal deal, int move, Chance luck) noexcept nogil:
        cdef int seat = seat_to_move(&deal.state)
        cdef Cards undrawn = face_down(&deal.state)
        play_in_view(&deal, move)
        while deal.state.attack_count:
            play_in_view(&deal, self.usual_move(&deal, &luck))
        return score_after_bout(self.weights, &deal, undrawn, seat)

    cdef void teach_beliefs(self, const Deal* deal, const Sight* sight, const Situation* situation,
                            float* slopes) noexcept nogil:
        cdef Cards decoys = face_down(&deal.state)
        cdef ScoredMoves guesses
        cdef int i, card
        guesses.count = 1 + min(<int>DECOYS, bit_count(decoys))
        for i in range(guesses.count):
            card = random_card(decoys if i else sight.unseen ^ decoys, &self.chance)
            decoys &= ~only(card)
            guesses.scores[i] = score_holding(&self.weights.policy, sight, situation, card, &self.options[i])
        self.lean_toward(&guesses, 0, self.lesson.weight_of_beliefs, slopes)

    cdef void lean_toward(self, const ScoredMoves* logits, int right, double weight, float* slopes) noexcept nogil:
        """Make the right one of the options likelier, by the gradient of the logarithm of its chance."""
        cdef double chances[MOVES]
        cdef int i
        find_chances(logits, 1, chances)
        for i in range(logits.count):
            blame_option(&self.weights.policy.layers, self.offset, &self.options[i],
                         weight * ((i == right) - chances[i]), slopes)


cdef bint partner_to_move(const Deal* deal) noexcept nogil:
    return deal.skill_levels[seat_to_move(&deal.state)] == WEAKER


cdef bint bold_rival_to_move(const Deal* deal) noexcept nogil:
    """He learns nothing, as his manner is to stay that which suits weaker players."""
    cdef int seat = seat_to_move(&deal.state)
    return deal.skill_levels[seat] == STRONGER and deal.skill_levels[1 - seat] == EVEN


cdef double weighted_mean(const double* values, const double* weights, int count) noexcept nogil:
    cdef double total = 0, weight = 0
    cdef int i
    for i in range(count):
        total += weights[i] * values[i]
        weight += weights[i]
    return total / weight
