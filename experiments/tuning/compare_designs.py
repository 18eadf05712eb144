"""Fits networks of several shapes to one run's samples, and tests them on games held out.

python experiments/tuning/compare_designs.py runs/a 64x0 64x2 96x2

A shape is a width and the rounds in which units hear from each other. The targets come from the
run's own network and search, so this ranks designs, and does not measure strength.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import torch

import ortona
from ortona import _core
from ortona._training import lessons
from ortona._training.second_student import SecondStudent

BATCH = 256
LEARNING_RATE, VALUE_WEIGHT, WEIGHT_DECAY = 0.004, 10, 0.01
HELD_OUT = 8  # One file in so many. A file has whole games on one table.


def first_weights(shape: str) -> dict[str, np.typing.NDArray[np.float32]]:
    width, rounds = map(int, shape.split("x"))
    recipe = {"extend": "standard", "network": {"width": width, "rounds": rounds}}
    with tempfile.TemporaryDirectory() as folder:
        run = ortona.train({"extend": recipe, "rating": {"games": 2}}, folder, rounds=0)
        return _core.read_second_weights(str(run.initial))


def measure(shape: str, seen: lessons.Samples, unseen: lessons.Samples, steps: int) -> str:
    student = SecondStudent("cpu")
    student.begin(first_weights(shape), WEIGHT_DECAY)

    def learn(samples: lessons.Samples, chosen: list[int], rate: float) -> tuple[float, float]:
        batch = lessons.inputs_of(samples, chosen, targets=True)
        return student.learn(batch, rate, VALUE_WEIGHT)  # type: ignore[arg-type]

    random, start = np.random.default_rng(1), time.process_time()
    for step in range(steps):
        chosen = random.integers(len(seen["value"]), size=BATCH).tolist()
        learn(seen, chosen, LEARNING_RATE * (1 - step / steps))
    seconds = time.process_time() - start
    parts = np.array_split(np.arange(len(unseen["value"])), len(unseen["value"]) // BATCH)
    policy, value = np.mean([learn(unseen, part.tolist(), 0) for part in parts], axis=0)
    return f"{shape:8}value's error {value**0.5:.4f}  policy's KL {policy:.4f}  {seconds:.0f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("shapes", nargs="+")
    parser.add_argument("--steps", type=int, default=500)
    asked = parser.parse_args()
    torch.set_num_threads(1)
    files = sorted(map(str, asked.run.glob("samples/round-*.safetensors")))
    held = files[::HELD_OUT]
    seen, unseen = (
        lessons.with_ids(_core.read_lessons(some))
        for some in ([it for it in files if it not in held], held)
    )
    print(f"{len(seen['value']):,} samples to fit, and {len(unseen['value']):,} to test on.")
    for shape in asked.shapes:
        print(measure(shape, seen, unseen, asked.steps), flush=True)


if __name__ == "__main__":
    main()
