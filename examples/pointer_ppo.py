"""Masked PPO with self-play and a pointer network, in one file.

    python examples/pointer_ppo.py --minutes 60 --out runs/ppo
    ortona play --agent PPO=examples/pointer_ppo.py:player   # It reads runs/ppo.

The network scores each legal action from its row of features, so it plays any table and any army.
Nothing loops over games in Python.
"""

import argparse
import functools
import json
import time
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from matplotlib.figure import Figure
from numpy.typing import NDArray
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

import ortona
import ortona.rl

LAYOUT: ortona.LayoutOptions = {"observation": "entities", "actions": True, "turned": True}
NAMES = ortona.ENTITY_FEATURES
WIDTH = 64
GAMES, STEPS = 128, 96  # In each rollout.
EPOCHS, MINIBATCH, CLIP, LAMBDA = 2, 1024, 0.2, 0.85
RATINGS = 12  # Points on the learning curve.
LEARNING_RATE, ENTROPY = 1.5e-3, 0.015  # Both fall to zero over the run.


class Batch(NamedTuple):
    """Some states, with no padding: the rows of each follow those of the last."""

    states: Tensor
    unit_counts: Tensor
    units: Tensor
    action_counts: Tensor
    actions: Tensor
    links: Tensor  # For each action: its word, and its unit among those of its own state, or -1.

    @classmethod
    def of(cls, seen: dict[str, NDArray[np.float32]], masks: NDArray[np.bool_]) -> Self:
        is_unit, legal = seen["units_mask"] > 0, np.divmod(np.flatnonzero(masks), masks.shape[1])
        states = np.concatenate([seen["global"], seen["mission"]], 1)
        links = seen["actions_links"][legal][:, :2].astype(np.int64)
        counts = np.bincount(legal[0], minlength=len(masks))
        arrays = (
            states,
            is_unit.sum(1),
            seen["units"][is_unit],
            counts,
            seen["actions"][legal],
            links,
        )
        return cls(*map(torch.from_numpy, arrays))

    def take(self, chosen: Tensor) -> "Batch":
        def rows(counts: Tensor) -> Tensor:
            shifts = starts(counts)[chosen] - starts(counts[chosen])
            spread = shifts.repeat_interleave(counts[chosen])
            return spread + torch.arange(len(spread))

        units, actions = rows(self.unit_counts), rows(self.action_counts)
        indices = chosen, chosen, units, chosen, actions, actions
        return Batch(*(it.index_select(0, at) for it, at in zip(self, indices, strict=True)))


def starts(counts: Tensor) -> Tensor:
    return counts.cumsum(0) - counts


def sums(rows: Tensor, owners: Tensor, count: int) -> Tensor:
    return rows.new_zeros(count, *rows.shape[1:]).index_add_(0, owners, rows)


def maxima(values: Tensor, owners: Tensor, count: int) -> Tensor:
    return values.new_full((count,), -torch.inf).scatter_reduce_(0, owners, values, "amax")


class Pointer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.state = nn.Linear(len(NAMES["global"]) + len(NAMES["mission"]), 2 * WIDTH)
        self.unit = nn.Linear(len(NAMES["units"]), WIDTH)
        self.context = nn.Sequential(nn.Linear(4 * WIDTH, 2 * WIDTH), nn.ReLU())
        self.value = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        self.word = nn.Embedding(65, WIDTH, _weight=torch.zeros(65, WIDTH))
        self.action = nn.Linear(len(NAMES["actions"]), WIDTH)
        self.pointed = nn.Linear(WIDTH, WIDTH, bias=False)
        self.query = nn.Linear(2 * WIDTH, 2 * WIDTH + len(NAMES["actions"]))

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The log of each action's chance, and each state's value for the side to move."""
        size = len(batch.states)
        of_unit, of_action = map(torch.repeat_interleave, (batch.unit_counts, batch.action_counts))
        is_mine, in_play, is_actor = (
            batch.units[:, NAMES["units"].index(name)]
            for name in ("is_mine", "in_play", "is_actor")
        )
        for_units, state = self.state(batch.states).chunk(2, 1)
        units = (self.unit(2 * batch.units) + for_units.index_select(0, of_unit)).relu()
        units = units * in_play[:, None]
        sides = sums(units, 2 * of_unit + is_mine.long(), 2 * size).view(size, -1) / 4
        actor = sums(units * is_actor[:, None], of_unit, size)
        context = self.context(torch.cat([state.relu(), sides, actor], 1))

        # The state says what to look for, and each action is scored by how well it matches that.
        bias, query = self.query(context).index_select(0, of_action).tensor_split([WIDTH], 1)
        words, targets = batch.links.unbind(1)
        naming = (targets >= 0).nonzero()[:, 0]
        pointed = units.index_select(0, (starts(batch.unit_counts)[of_action] + targets)[naming])
        hidden = self.action(2 * batch.actions) + self.word(words + 1) + bias
        hidden = hidden.index_add(0, naming, self.pointed(pointed)).relu()
        logits = (query * torch.cat([hidden / 4, batch.actions], 1)).sum(1)
        logits = logits - maxima(logits.detach(), of_action, size)[of_action]
        totals = sums(logits.exp(), of_action, size).log()
        return logits - totals.index_select(0, of_action), self.value(context)[:, 0]


def best_rows(scores: Tensor, counts: Tensor) -> Tensor:
    """For each state, the row of its action with the highest score."""
    owners = torch.repeat_interleave(counts)
    is_best = scores == maxima(scores, owners, len(counts))[owners]
    return maxima(torch.arange(len(scores)).double().where(is_best, -1), owners, len(counts)).long()


def ids_of(rows: Tensor, masks: NDArray[np.bool_]) -> NDArray[np.int64]:
    ids: NDArray[np.int64] = np.flatnonzero(masks)[rows.numpy()] % masks.shape[1]
    return ids


def as_agent(network: Pointer) -> ortona.Agent:
    @torch.no_grad()
    def ppo(seen: dict[str, NDArray[np.float32]], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        batch = Batch.of(seen, masks)
        return ids_of(best_rows(network(batch)[0], batch.action_counts), masks)

    return ortona.agent(ppo, **LAYOUT)


def load(folder: Path) -> ortona.Agent:
    network = Pointer()
    network.load_state_dict(load_file(folder / "weights.safetensors"))
    return as_agent(network)


def __getattr__(name: str) -> ortona.Agent:
    if name != "player":
        raise AttributeError(name)
    return load(Path("runs/ppo"))


class Rollouts:
    """Plays both sides of many games."""

    def __init__(self, scenario: str, seed: int, threads: int | None) -> None:
        self.env = ortona.rl.vector_env(
            scenario, GAMES, threads=threads, copy=False, autoreset_mode="same_step",
            reward="shaped", pool_size=32, pool_turnover=16, **LAYOUT,
        )  # fmt: skip
        self.seen, self.info = self.env.reset(seed=seed)

    @torch.no_grad()
    def collect(self, network: Pointer) -> tuple[Batch, Tensor, Tensor, Tensor, Tensor]:
        """The states, and for each the action taken, its log chance, advantage and return."""
        batches, steps = [], []
        for _ in range(STEPS):
            masks, movers = self.env.action_masks(), self.info["to_move"]
            batches.append(batch := Batch.of(self.seen, masks))
            chances, values = network(batch)
            rows = best_rows(
                chances - torch.rand_like(chances).log().neg().log(), batch.action_counts
            )
            self.seen, rewards, over, _, self.info = self.env.step(ids_of(rows, masks))
            # What the next state is worth counts against the mover, if it is the other side's.
            signs = np.where(movers == self.info["to_move"], 1, -1).astype(np.float32) * ~over
            taken = rows - starts(batch.action_counts)
            steps.append((taken, chances[rows], values, *map(torch.from_numpy, (rewards, signs))))
        taken, chances, values, gains, carry = map(torch.stack, zip(*steps, strict=True))
        later = network(Batch.of(self.seen, self.env.action_masks()))[1]
        returns, value = torch.zeros_like(values), later
        for step in reversed(range(STEPS)):
            returns[step] = later = gains[step] + carry[step] * value.lerp(later, LAMBDA)
            value = values[step]
        every = Batch(*map(torch.cat, zip(*batches, strict=True)))
        return (
            every,
            taken.flatten(),
            chances.flatten(),
            (returns - values).flatten(),
            returns.flatten(),
        )


def train(scenario: str, minutes: float, out: Path, seed: int, threads: int | None) -> Pointer:
    torch.manual_seed(seed)
    network = Pointer()
    optimiser = torch.optim.Adam(network.parameters(), betas=(0.9, 0.99), fused=True)
    rollouts = Rollouts(scenario, seed, threads)
    rate = functools.partial(ortona.match, games=200, seed=seed, threads=threads)
    curve: list[dict[str, float]] = []
    began, steps, left = time.monotonic(), 0, 1.0
    while left > 0:
        left = max(0, 1 - (time.monotonic() - began) / (60 * minutes))
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * left
        batch, taken, old, advantages, returns = rollouts.collect(network)
        advantages = (advantages - advantages.mean()) / advantages.std()
        shuffled = torch.cat([torch.randperm(len(taken)) for _ in range(EPOCHS)])
        for chosen in torch.split(shuffled, MINIBATCH):
            some = batch.take(chosen)
            chances, values = network(some)
            ratios = (chances[starts(some.action_counts) + taken[chosen]] - old[chosen]).exp()
            clipped = ratios.clamp(1 - CLIP, 1 + CLIP)
            gain = torch.minimum(ratios * advantages[chosen], clipped * advantages[chosen]).mean()
            entropy = -(chances.exp() * chances).sum() / len(chosen)
            error = nn.functional.mse_loss(values, returns[chosen])
            optimiser.zero_grad()
            (10 * error - gain - ENTROPY * left * entropy).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
        steps += len(taken)
        if RATINGS * (1 - left) >= len(curve) + 1:
            result = rate(as_agent(network), "greedy", scenario)
            low, high = result.interval
            row = {"minutes": round((time.monotonic() - began) / 60, 1), "steps": steps}
            curve.append(row | {"score": result.score, "low": low, "high": high})
            print(json.dumps(curve[-1]), flush=True)
            save_file(network.state_dict(), out / "weights.safetensors")
            plot(curve, out / "curve.svg")
    return network


def plot(curve: list[dict[str, float]], path: Path) -> None:
    minutes, score, low, high = (
        np.array([row[key] for row in curve]) for key in ("minutes", "score", "low", "high")
    )
    figure = Figure(figsize=(6, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.plot(minutes, 100 * score, marker="o")
    axes.fill_between(minutes, 100 * low, 100 * high, alpha=0.2)
    axes.axhline(50, color="grey", linewidth=0.8)
    axes.set(xlabel="Minutes", ylabel="Score against greedy, in percent", xlim=0)
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="generated_small")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--out", type=Path, default=Path("runs/ppo"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, help="by default, one for each core")
    options = parser.parse_args()
    if (options.out / "weights.safetensors").exists():
        parser.error(f"{options.out} holds a run already: choose another --out")
    options.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(options.threads or torch.get_num_threads())
    player = as_agent(train(**vars(options)))
    print(ortona.rl.evaluate(player, "ortona/GeneratedSmall-v2", opponent="greedy"))


if __name__ == "__main__":
    main()
