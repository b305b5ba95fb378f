"""Cartel in plain Python: works everything out from the whole board, and tries every move to find the best."""

from fractions import Fraction
from itertools import product

POLICE = "police"


class Game:
    """`pieces` maps each occupied cell to POLICE or to the dealer's owner, in the order played."""

    def __init__(self, rows, columns, players, target=None):
        self.cells = list(product(range(rows), range(columns)))
        self.players = players
        self.target = target or max(2520, 2016 * len(self.cells) ** 2 // players**2)
        self.pieces = {}
        self.payments = {}  # by the number of moves after which they were made

    @property
    def to_move(self):
        return len(self.pieces) % self.players

    @property
    def money(self):
        return tuple(sum(paid[player] for paid in self.payments.values()) for player in range(self.players))

    @property
    def winners(self):
        money = self.money
        if max(money) < self.target and self.free_cells():
            return ()
        return tuple(player for player in range(self.players) if money[player] == max(money))

    def free_cells(self):
        return [cell for cell in self.cells if cell not in self.pieces]

    def legal_moves(self):
        return [(is_police, cell) for cell in self.free_cells() for is_police in (False, True)]

    def sellers(self, row, column):
        area = product((row - 1, row, row + 1), (column - 1, column, column + 1))
        return [self.pieces[cell] for cell in area if self.pieces.get(cell, POLICE) != POLICE]

    def police(self, row, column):
        return sum(piece == POLICE and (cell[0] == row or cell[1] == column) for cell, piece in self.pieces.items())

    def incomes(self):
        incomes = [0] * self.players
        for cell in self.cells:
            sellers = self.sellers(*cell)
            for owner in sellers:
                incomes[owner] += 2520 // len(sellers)
        for cell, piece in self.pieces.items():
            if piece != POLICE:
                incomes[piece] -= 1050 * self.police(*cell)
        return tuple(incomes)

    def play(self, is_police, cell):
        self.pieces[cell] = POLICE if is_police else self.to_move
        if self.to_move == 0 or not self.free_cells():
            self.payments[len(self.pieces)] = self.incomes()

    def undo(self):
        self.payments.pop(len(self.pieces), None)
        self.pieces.popitem()

    def greedy(self):
        player, before = self.to_move, self.incomes()

        def merit(move):
            is_police, cell = move
            self.pieces[cell] = POLICE if is_police else player
            changes = [new - old for new, old in zip(self.incomes(), before, strict=True)]
            del self.pieces[cell]
            own = changes.pop(player)
            return own - (Fraction(sum(changes), len(changes)) if changes else 0), own

        return max(self.legal_moves(), key=merit)

    def final_lead(self, move):
        """By how much the mover ends ahead after this move, if both of two players then play perfectly."""
        player = self.to_move
        self.play(*move)
        if self.winners:
            lead = self.money[player] - self.money[1 - player]
        else:
            lead = -max(map(self.final_lead, self.legal_moves()))
        self.undo()
        return lead
