"""Fine-tuning an agent on the tables that it is about to be measured on."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ortona._arena.agents import weights_played_by
from ortona._arena.fingerprints import digest, engine_digest, weights_digest
from ortona._arena.specs import with_weights
from ortona._base.arguments import Part
from ortona._training.train import train


def adapted(
    spec: str,
    scenarios: Sequence[Part],
    folder: Path,
    *,
    rounds: int,
    threads: int | None,
    ray: bool,
    progress: Callable[[int], object],
) -> str:
    """The agent with its new weights. The run is kept in `folder`, and is not made twice."""
    rating = {"scenario": scenarios[0], "opponents": ["greedy"], "games": 2, "every": rounds}
    recipe = {"extend": "fine_tune", "scenarios": scenarios, "rating": rating}
    run = folder / "networks" / digest([engine_digest(), recipe, weights_digest(spec)])
    resume = (run / "checkpoint.safetensors").exists()
    trained = train(
        recipe,
        run,
        rounds=rounds,
        resume=resume,
        start=None if resume else weights_played_by(spec),
        threads=threads,
        ray=ray,
        progress=lambda now: progress(now.round),
    )
    return with_weights(spec, trained.latest)
