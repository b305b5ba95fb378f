"""Durak as a PettingZoo environment, in the style of its classic games."""

import operator
from typing import Any, Literal

from pycards.durak.cards import CARDS, MOVES
from pycards.durak.deals import Dealer, seeded
from pycards.durak.game import Game
from pycards.durak.position import Position, game_of
from pycards.durak.rules import DURNIUS, Rules, checked
from pycards.durak.view import View
from pycards.errors import IllegalMoveError, needs_extra

with needs_extra("rl", __name__):
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers

    from pycards.durak.arrays import PLANES, Int8s, view_planes

__all__ = ["env", "raw_env"]

Observation = dict[str, Int8s]
RenderMode = Literal["ansi", "human"] | None

_AGENTS = ("player_0", "player_1")
_RENDER_MODES = ["ansi", "human"]


def env(
    rules: Rules | str = DURNIUS, hidden: bool = True, *, stock: int | None = None, render_mode: RenderMode = None
) -> AECEnv[str, Observation, int | None]:
    """`raw_env` in the classic games' wrappers: an illegal move ends the game, and costs its player 1."""
    raw = raw_env(rules, hidden, stock=stock, render_mode=render_mode)
    forgiving = wrappers.TerminateIllegalWrapper(raw, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(forgiving))


class raw_env(AECEnv[str, Observation, int | None]):
    """An action is an index into `arrays.MOVES`, and an illegal one raises `IllegalMoveError`.

    The only rewards come at the end: 1 for a win, -1 for a loss, 0 for a draw. `stock` is as in `random_deals`.
    """

    metadata = {"name": "durak_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}  # noqa: RUF012

    game: Game
    """With both hands, for a record or a referee. An agent's own knowledge is its `view`."""

    def __init__(
        self,
        rules: Rules | str = DURNIUS,
        hidden: bool = True,
        *,
        stock: int | None = None,
        render_mode: RenderMode = None,
    ) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.rules, self.hidden, self.render_mode = checked(rules), bool(hidden), render_mode
        self._dealer, self._chance = Dealer(self.rules, stock), seeded(None)
        self.possible_agents = list(_AGENTS)
        self.state_space = _planes_space()
        self.action_spaces: dict[str, spaces.Space[Any]] = {agent: spaces.Discrete(len(MOVES)) for agent in _AGENTS}
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(observation=_planes_space(), action_mask=spaces.Box(0, 1, (len(MOVES),), np.int8))
            for agent in _AGENTS
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """From a seed on, the deals are those of `random_deals`. `options={"position": p}` starts from `p` instead."""
        if unknown := (options or {}).keys() - {"position", "options"}:  # PettingZoo's own test passes the second
            raise ValueError(f"the only option is 'position', not {unknown.pop()!r}")
        if seed is not None:
            self._chance = seeded(seed)
        self.game = Game(self._start((options or {}).get("position")), open_hands=not self.hidden)
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos = {agent: {} for agent in _AGENTS}
        self._begin_turn()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= operator.index(action) < len(MOVES):
            raise IllegalMoveError(f"the action must be from 0 to {len(MOVES) - 1}, not {action}")
        self.game.play(MOVES[action])
        if outcome := self.game.outcome:
            self.terminations = dict.fromkeys(_AGENTS, True)
            if outcome.winner is not None:
                self.rewards = {_AGENTS[outcome.winner]: 1, _AGENTS[1 - outcome.winner]: -1}
                self._accumulate_rewards()
        self._begin_turn()

    def view(self, agent: str | None = None) -> View:
        """What the agent knows, as the package's players take it; by default the agent whose turn it is."""
        agent = self.agent_selection if agent is None else agent
        if agent not in _AGENTS:
            raise ValueError(f"the agent must be 'player_0' or 'player_1', not {agent!r}")
        return self.game.view(_AGENTS.index(agent))

    def observe(self, agent: str) -> Observation:
        view, mask = self.view(agent), np.zeros(len(MOVES), np.int8)
        if not self.terminations.get(
            agent, True
        ):  # a view's moves allow for neither a repetition nor an illegal action
            mask[[move._number for move in view.legal_moves()]] = 1
        return {"observation": view_planes([view])[0], "action_mask": mask}

    def state(self) -> Int8s:
        """The planes with nothing hidden, from the seat of player_0."""
        state: Int8s = view_planes([View.of(self._position, 0)])[0]
        return state

    def render(self) -> str | None:
        """A line: whose turn it is and what that agent sees, or how the game ended."""
        if self.render_mode is None:
            gymnasium.logger.warn("render() needs an environment made with render_mode='ansi' or 'human'")
            return None
        if outcome := self.game.outcome:
            news = "a draw" if outcome.winner is None else f"{_AGENTS[outcome.winner]} has won"
            line = f"{news}: {self.game.position}"
        else:
            line = f"{self.agent_selection} to move: {self.view()}"
        if self.render_mode == "ansi":
            return line
        print(line)
        return None

    def close(self) -> None:
        """Nothing is held, but PettingZoo asks for this of an environment that renders."""

    @property
    def _position(self) -> Position:
        assert self.game.position
        return self.game.position

    def _start(self, position: Position | None) -> Position:
        if position is None:
            return self._dealer.deal(self._chance)
        game_of(position)
        if position.rules != self.rules:
            raise ValueError(f"the position's rules are {position.rules}, but the environment's are {self.rules}")
        if position.outcome:
            raise ValueError("the position is a finished game")
        return position

    def _begin_turn(self) -> None:
        self.agent_selection = _AGENTS[self._position.to_move]
        if self.render_mode == "human":
            self.render()


def _planes_space() -> spaces.Box:
    return spaces.Box(0, len(CARDS), (len(PLANES), len(CARDS)), np.int8)
