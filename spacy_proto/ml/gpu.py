"""Selects a GPU, or says what is missing."""

import torch
from thinc.api import prefer_gpu

from spacy_proto.errors import UsageError


def use_gpu(number: int, option: str) -> None:
    """Have the pipelines that this thread loads from now on use a GPU, as `option` asked."""
    # Thinc asks only CuPy, which finds a GPU that PyTorch may be unable to use.
    count = torch.cuda.device_count() or int(torch.backends.mps.is_available())
    if not count and not torch.backends.cuda.is_built():
        raise UsageError(
            f"{option} needs a CUDA GPU and a CUDA build of PyTorch, and {torch.__version__} is "
            "for the CPU only: see https://pytorch.org/get-started/locally/"
        )
    if number >= count:
        raise UsageError(f"{option} needs a CUDA GPU with number {number}; PyTorch finds {count}")
    if not prefer_gpu(number):
        raise UsageError(f"{option} needs CuPy, which the extra 'gpu' installs")
