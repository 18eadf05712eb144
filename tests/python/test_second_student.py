import numpy as np
import pytest
import torch

from ortona import _core, nn
from ortona._training import lessons
from ortona._training.second_student import SecondStudent


@pytest.mark.parametrize("size", [2, 96])
def test_a_step_in_bfloat16_is_nearly_the_same_step(run, monkeypatch, size):
    batch = lessons.inputs_of(nn.load_samples(run), range(size), targets=True)
    batch = {name: it.astype(np.float32) for name, it in batch.items()}

    def step(is_halved):
        monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: is_halved)
        student = SecondStudent("cpu")
        student.begin(_core.read_second_weights(str(run / "latest.safetensors")), 0)
        losses = student.learn(batch, 0.001, 40)
        momenta = [it for name, it in student.moments().items() if name.startswith("exp_avg.")]
        return losses, np.concatenate([it.ravel() for it in momenta])

    (losses, gradient), (rough_losses, rough_gradient) = step(False), step(True)
    assert rough_losses == pytest.approx(losses, rel=0.05, abs=1e-3)
    assert 0 < np.linalg.norm(rough_gradient - gradient) < 0.2 * np.linalg.norm(gradient)
