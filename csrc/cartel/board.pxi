# The board and the rules. A move updates only the counts that it touches, and taking it back is the same in reverse.
#
# Cells are numbered row by row on a grid with a margin, so that looking two cells away needs no test for the edge.
#
# No sum can overflow. An income is at most 2,520 * 10^6 in sales, or 1,050 * 500^2 * 2,000 in fines, and there are at
# most 10^6 payments, so money stays within 6 * 10^17.

cdef enum:
    MAX_SIDE = 1000
    MAX_PLAYERS = 1000
    CELL_VALUE = 2520  # divisible by every number of sellers
    FINE = 1050
    AREA = 9
    MARGIN = 2

cdef enum:  # owners other than players
    NOBODY = -1
    POLICE = -2

cdef enum:
    OFF_BOARD = AREA + 1  # in the place of a number of sellers
    LIST_HEAD = 0  # a cell of the margin

cdef struct Link:
    int32_t previous
    int32_t next

cdef struct State:
    int rows, columns, players
    int width  # with the margins
    int64_t target
    int moves_played
    bint is_over

    # For each cell.
    int16_t* owners
    uint8_t* sellers

    # For each line: the rows, then the columns.
    int16_t* police
    int16_t* all_dealers
    int16_t* dealers  # at line * players + player

    # For each player.
    int64_t* incomes
    int64_t* money

    # The free cells, twice: linked in reading order, to find the first and skip the taken; and packed, to draw one.
    # A taken cell keeps its links and its slot, which is all that is needed to put it back.
    Link* links
    int32_t* packed  # the free cells, then the taken ones from the last to the first
    int32_t* slots  # each cell's index in `packed`


cdef inline int cell_at(const State* state, int row, int column) noexcept nogil:
    return (row + MARGIN) * state.width + column + MARGIN


cdef inline int row_of(const State* state, int cell) noexcept nogil:
    return cell // state.width - MARGIN


cdef inline int column_of(const State* state, int cell) noexcept nogil:
    return cell % state.width - MARGIN


cdef inline int around(const State* state, int cell, int index) noexcept nogil:
    """One of the AREA cells on which a dealer here would sell, and from which dealers sell here."""
    return cell + (index // 3 - 1) * state.width + index % 3 - 1


cdef inline int share(int sellers) noexcept nogil:
    return CELL_VALUE // sellers if 0 < sellers < OFF_BOARD else 0


cdef inline int64_t default_target(int64_t cells, int players) noexcept nogil:
    """Four fifths of what an equal part of the city would yield in as many rounds as fill the board."""
    return max(<int64_t>CELL_VALUE, CELL_VALUE * 4 // 5 * cells * cells // (players * players))


cdef inline int free_count(const State* state) noexcept nogil:
    return state.rows * state.columns - state.moves_played


cdef inline int player_to_move(const State* state) noexcept nogil:
    return state.moves_played % state.players


cdef void set_up(State* state) noexcept nogil:
    """Make an empty board in memory that is all zero."""
    cdef int cell, slot, last = LIST_HEAD
    for cell in range((state.rows + 2 * MARGIN) * state.width):
        state.owners[cell] = NOBODY
        state.sellers[cell] = OFF_BOARD
    for slot in range(state.rows * state.columns):
        cell = cell_at(state, slot // state.columns, slot % state.columns)
        state.sellers[cell] = 0
        state.packed[slot] = cell
        state.slots[cell] = slot
        state.links[cell].previous = last
        state.links[last].next = cell
        last = cell
    state.links[LIST_HEAD].previous = last


cdef void play_move(State* state, int cell, bint is_police) noexcept nogil:
    """The cell must be free, and the game not over."""
    if is_police:
        change_police(state, cell, 1)
    else:
        change_dealer(state, cell, player_to_move(state), 1)
    take_cell(state, cell)
    if is_payday(state):
        pay(state, 1)
        state.is_over = free_count(state) == 0 or greatest_fortune(state) >= state.target


cdef void undo_move(State* state) noexcept nogil:
    """A move must have been played."""
    if is_payday(state):
        pay(state, -1)
        state.is_over = False
    cdef int cell = release_last_cell(state)
    if state.owners[cell] == POLICE:
        change_police(state, cell, -1)
    else:
        change_dealer(state, cell, state.owners[cell], -1)


# In the functions below, `sign` is 1 to do a thing and -1 to undo it.

cdef void change_dealer(State* state, int cell, int player, int sign) noexcept nogil:
    cdef int row = row_of(state, cell), column = state.rows + column_of(state, cell)
    cdef int index, market
    count_sales(state, cell, -1)
    state.owners[cell] = player if sign > 0 else NOBODY
    for index in range(AREA):
        market = around(state, cell, index)
        if state.sellers[market] != OFF_BOARD:
            state.sellers[market] += sign
    count_sales(state, cell, 1)

    state.all_dealers[row] += sign
    state.all_dealers[column] += sign
    state.dealers[row * state.players + player] += sign
    state.dealers[column * state.players + player] += sign
    state.incomes[player] -= sign * FINE * (state.police[row] + state.police[column])


cdef void count_sales(State* state, int cell, int sign) noexcept nogil:
    """Add to the incomes what every dealer earns on the cells around this one."""
    cdef int index, neighbour, market, amount, owner
    for index in range(AREA):
        market = around(state, cell, index)
        amount = sign * share(state.sellers[market])
        for neighbour in range(AREA):
            owner = state.owners[around(state, market, neighbour)]
            if owner >= 0:
                state.incomes[owner] += amount


cdef void change_police(State* state, int cell, int sign) noexcept nogil:
    cdef int row = row_of(state, cell), column = state.rows + column_of(state, cell)
    cdef int player
    state.owners[cell] = POLICE if sign > 0 else NOBODY
    state.police[row] += sign
    state.police[column] += sign
    for player in range(state.players):
        state.incomes[player] -= sign * FINE * dealers_in_sight(state, row, column, player)


cdef inline int dealers_in_sight(const State* state, int line, int other_line, int player) noexcept nogil:
    return state.dealers[line * state.players + player] + state.dealers[other_line * state.players + player]


cdef inline bint is_payday(const State* state) noexcept nogil:
    return player_to_move(state) == 0 or free_count(state) == 0


cdef void pay(State* state, int sign) noexcept nogil:
    cdef int player
    for player in range(state.players):
        state.money[player] += sign * state.incomes[player]


cdef int64_t greatest_fortune(const State* state) noexcept nogil:
    cdef int player
    cdef int64_t greatest = state.money[0]
    for player in range(1, state.players):
        greatest = max(greatest, state.money[player])
    return greatest


cdef void take_cell(State* state, int cell) noexcept nogil:
    cdef Link link = state.links[cell]
    state.links[link.previous].next = link.next
    state.links[link.next].previous = link.previous

    state.moves_played += 1
    cdef int end = free_count(state)
    cdef int displaced = state.packed[end]
    state.packed[state.slots[cell]] = displaced
    state.slots[displaced] = state.slots[cell]
    state.packed[end] = cell


cdef int release_last_cell(State* state) noexcept nogil:
    cdef int end = free_count(state)
    cdef int cell = state.packed[end]
    cdef int displaced = state.packed[state.slots[cell]]
    state.packed[end] = displaced
    state.packed[state.slots[cell]] = cell
    state.slots[displaced] = end
    state.moves_played -= 1

    cdef Link link = state.links[cell]
    state.links[link.previous].next = cell
    state.links[link.next].previous = cell
    return cell
