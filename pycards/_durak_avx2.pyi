from pycards._durak import Cancellation as Cancellation
from pycards._durak import Game as Game
from pycards._durak import Refusal as Refusal
from pycards._durak import Solver as Solver
