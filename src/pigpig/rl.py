"""Pig as a PettingZoo environment, for reinforcement learning. It needs the `rl` extra.

An observation is the agent's banked points, this turn's, then the rivals' in playing order.
The actions are `HOLD` and `ROLL`. The winner gets a reward of 1, and the rest share -1.
"""

from typing import Any, ClassVar

from pigpig.lab.extras import require

require("pettingzoo", "rl")

import numpy as np  # noqa: E402
from gymnasium import spaces  # noqa: E402
from gymnasium.utils import seeding  # noqa: E402
from numpy.typing import NDArray  # noqa: E402
from pettingzoo import AECEnv  # type: ignore[import-untyped]  # noqa: E402

from pigpig.engine import BadInput, Game, IllegalMove, RollOff, Rules  # noqa: E402
from pigpig.engine.faces import AnyDice  # noqa: E402
from pigpig.engine.rules import check_number  # noqa: E402

__all__ = ["HOLD", "ROLL", "PigEnv", "env"]

HOLD, ROLL = 0, 1

Observation = dict[str, NDArray[Any]]


class PigEnv(AECEnv):  # type: ignore[misc]
    """The agents `player_0`, `player_1` and so on. `game` is the engine's position.

    Like the bots, an agent opens every turn with a roll: the action mask says so, and holding
    then raises `IllegalMove`. A game is truncated after `max_moves`. `dice` is as for `Game.new`.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "pigpig_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | None = None,
        players: int = 2,
        *,
        dice: AnyDice = None,
        max_moves: int = 100_000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        check_number("max_moves", max_moves, 1, 10**12)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BadInput(f'render_mode must be "ansi" or "human", not {render_mode!r:.40}.')
        self.game = Game.new(rules or Rules.preset("classic"), players, dice=dice)
        self.max_moves, self.render_mode = max_moves, render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(2) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, self.game.rules.goal, (players + 1,), np.int32),
                action_mask=spaces.Box(0, 1, (2,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._dice, _ = seeding.np_random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """`HOLD` or `ROLL`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game, after a roll-off if the rules have one. A seed fixes the dice from here."""
        if seed is not None:
            self._dice, _ = seeding.np_random(seed)
        rules, players = self.game.rules, len(self.possible_agents)
        roll_off = RollOff(tuple(range(players if rules.roll_off else 1)))
        while roll_off.winner is None:
            roll_off = roll_off.roll(self._face(rules.sides))
        self.game = Game.new(rules, players, seat=roll_off.winner, dice=self.game.dice)
        self._moves = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.seat]

    def observe(self, agent: str) -> Observation:
        """The position from this agent's seat. Only the agent to move has any legal action."""
        game, seat = self.game, self.possible_agents.index(agent)
        mine, *rivals = (min(n, game.rules.goal) for n in game.scores[seat:] + game.scores[:seat])
        moving = seat == game.seat and game.winner is None
        return {
            "observation": np.array([mine, game.turn, *rivals], np.int32),
            "action_mask": np.array([moving and game.turn > 0 and game.can_hold, moving], np.int8),
        }

    def step(self, action: int | None) -> None:
        """Make the selected agent's move. Once the game is over, each agent steps with None."""
        agent, game = self.agent_selection, self.game
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action not in (HOLD, ROLL):
            raise BadInput(f"An action is 0 to hold or 1 to roll, not {action!r:.40}.")
        if action == ROLL:
            rules = game.rules_of(game.seat)
            game = game.roll([self._face(rules.highest) for _ in range(rules.dice)])
        elif game.turn:
            game = game.hold()
        else:
            raise IllegalMove("Every turn opens with a roll. Follow the action mask.")
        self.game, self._moves = game, self._moves + 1
        self.agent_selection = self.agents[game.seat]
        if game.winner is not None:
            self.rewards = dict.fromkeys(self.agents, -1 / (len(self.agents) - 1)) | {agent: 1.0}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._moves >= self.max_moves:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The position in one line: returned in "ansi" mode, printed in "human" mode."""
        game = self.game
        state = f"to move, this turn {game.turn}" if game.winner is None else "wins"
        line = f"banked {' '.join(map(str, game.scores))}; player_{game.seat} {state}"
        if self.render_mode == "human":
            print(line)
        return line if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _face(self, sides: int) -> int:
        return int(self._dice.integers(sides)) + 1


env = PigEnv
"""The name by which PettingZoo's own games are made."""
