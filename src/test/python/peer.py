"""Runs a twin on behalf of the Java benchmarks: one command a line on standard input, one answer a line.

load FOLDER   builds the twin of the run that the folder describes, with its weights and a batch
answer        writes the twin's output and gradients into that folder
step          takes one training step, and prints its seconds
"""

import json
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import torch
from safetensors.torch import load_file, save_file
from twins import TWINS


class Peer:
    def __init__(self, folder):
        self.folder = folder
        run = json.loads((folder / "run.json").read_text())
        arrays = load_file(folder / "problem.safetensors")
        torch.set_num_threads(run["compute"]["threads"])
        self.inputs = [arrays[name] for name in ("conditions", "geometry", "coordinates")]
        self.target = arrays["target"]
        _, fields, rows, columns = self.target.shape
        counts = [array.shape[1] for array in self.inputs]
        shape = SimpleNamespace(
            conditions=counts[0], coordinates=counts[2], channels=sum(counts), fields=fields, rows=rows, columns=columns
        )
        self.model = TWINS[run["model"]](shape, SimpleNamespace(**run["sizes"]))
        assert sum(parameter.numel() for parameter in self.model.parameters()) == run["parameters"]
        for k, parameter in enumerate(self.model.parameters()):
            parameter.data.copy_(arrays[f"p.{k}"].view(parameter.shape))
        self.optimiser = torch.optim.Adam(self.model.parameters(), run["protocol"]["rate"])

    def backward(self):
        output = self.model(*self.inputs)
        mask = self.inputs[1]
        loss = ((output - self.target).square() * mask).sum() / (mask.sum() * output.shape[1])
        self.optimiser.zero_grad()
        loss.backward()
        return output

    def answer(self):
        arrays = {"output": self.backward().detach().contiguous()}
        arrays |= {f"g.{k}": parameter.grad.contiguous() for k, parameter in enumerate(self.model.parameters())}
        save_file(arrays, self.folder / "answer.safetensors")

    def step(self):
        start = time.perf_counter()
        self.backward()
        self.optimiser.step()
        return time.perf_counter() - start


def main():
    peer = None
    for line in sys.stdin:
        command, _, folder = line.strip().partition(" ")
        if command == "load":
            peer = Peer(Path(folder))
            print("PyTorch", torch.__version__, flush=True)
        else:
            print(getattr(peer, command)(), flush=True)


if __name__ == "__main__":
    main()
