"""A small transformer for Ortona's search and trainer.

    MODEL=examples/transformer.py:Transformer
    ortona train first --model $MODEL --out runs/mine
    ortona match zero:model=$MODEL,weights=runs/mine/best.safetensors greedy

There is a token for the game as a whole, and one for each unit and objective.
"""

import torch
from torch import Tensor, nn

import ortona
import ortona.nn

COLUMNS = {name: len(columns) for name, columns in ortona.ENTITY_FEATURES.items()}
CANDIDATE_COLUMNS = len(ortona.nn.INPUT_NAMES["candidates"])


class Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.before = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.after = nn.Linear(width, width)
        self.mix = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, tokens: Tensor, bias: Tensor) -> Tensor:
        projected = self.before(tokens).unflatten(2, (3, self.heads, -1))
        query, key, value = projected.permute(2, 0, 3, 1, 4)
        attended = nn.functional.scaled_dot_product_attention(query, key, value, bias)
        tokens = tokens + self.after(attended.transpose(1, 2).flatten(2))
        mixed: Tensor = self.mix(tokens)
        return tokens + mixed


class Transformer(nn.Module):
    def __init__(self, width: int = 48, depth: int = 2, heads: int = 2) -> None:
        super().__init__()
        tables = ("global", "mission", "units", "weapons", "abilities", "objectives")
        self.embed = nn.ModuleDict({name: nn.Linear(COLUMNS[name], width) for name in tables})
        self.pairs = nn.Linear(COLUMNS["pairs"], heads, bias=False)
        self.blocks = nn.ModuleList(Block(width, heads) for _ in range(depth))
        self.norm = nn.LayerNorm(width)
        self.value = nn.Sequential(nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, 1))
        self.candidate = nn.Linear(CANDIDATE_COLUMNS, width + 1)
        self.pointed = nn.Linear(width, 2 * width, bias=False)
        self.score = nn.Sequential(
            nn.ReLU(), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1)
        )

    def forward(self, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """A logit for each candidate, and a value from -1 to 1 for the side to move."""
        rows = {name: layer(batch[name]) for name, layer in self.embed.items()}
        units = (
            rows["units"]
            + batch["unit_weapons"] @ rows["weapons"] / 10
            + batch["unit_abilities"] @ rows["abilities"] / 10
        )
        game = rows["global"] + rows["mission"]
        tokens = torch.cat([units, rows["objectives"], game[:, None]], 1)
        mask = torch.cat([batch["units_mask"], batch["objectives_mask"]], 1)
        mask = nn.functional.pad(mask, (0, 1), value=True)

        # Units heed each other by range, sight and the damage that they can do.
        others = tokens.shape[1] - units.shape[1]
        bias = nn.functional.pad(self.pairs(batch["pairs"]).permute(0, 3, 1, 2), (0, others) * 2)
        bias = bias.masked_fill(~mask[:, None, None], -torch.inf)
        for block in self.blocks:
            tokens = block(tokens, bias)
        tokens = self.norm(tokens) * mask[..., None]
        values = self.value(torch.cat([tokens[:, -1], tokens.sum(1) / 16], 1)).tanh()

        # A candidate links to its actor and its target. The link -1 picks the game's token.
        as_actor, as_target = self.pointed(tokens).chunk(2, 2)
        actors, targets = batch["candidates_links"].unbind(2)
        games = torch.arange(len(tokens), device=tokens.device)[:, None]
        own = self.candidate(batch["candidates"])
        hidden = own[..., 1:] + as_actor[games, actors] + as_target[games, targets]
        return 2 * (own[..., 0] + self.score(hidden)[..., 0]), values[:, 0]
