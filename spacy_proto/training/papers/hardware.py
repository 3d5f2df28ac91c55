"""Names the machine that a figure was measured on."""

import platform

import torch
from thinc.api import get_torch_default_device

from spacy_proto.ml.transformer import has_bfloat16


def hardware() -> str:
    device = get_torch_default_device()
    precision = "with" if has_bfloat16() else "without"
    if device.type == "cuda":
        return f"{torch.cuda.get_device_name(device)}, {precision} bfloat16"
    processor = torch.cpu.get_capabilities().get("cpu_name") or platform.machine()
    threads = torch.get_num_threads()
    return f"{processor}, {threads} thread{'s' * (threads > 1)}, {precision} bfloat16"
