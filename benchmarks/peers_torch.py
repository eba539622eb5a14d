"""The two classifiers in PyTorch, from the same weights, in the same order and with the same dropout as ours."""

from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from benchmarks.ours import CLASSIFIERS, cross_entropy, sentiment_setup
from benchmarks.shared import peak_mb, timed


def _sentences(encoded: Any) -> list[Any]:
    return [torch.from_numpy(encoded.ids[start:end].astype(np.int64)) for start, end in pairwise(encoded.offsets)]


def _mlp(model: Any, vectors: Any, train: list[Any], labels: Any) -> tuple[Any, Any]:
    hidden, hidden_bias, output, output_bias = (torch.nn.Parameter(torch.tensor(array)) for array in model.weights)
    groups = [
        {"params": [hidden, output], "weight_decay": 2 * model.settings.l2},
        {"params": [hidden_bias, output_bias]},
    ]
    optimiser = torch.optim.SGD(groups, lr=model.settings.rate, fused=True)
    sums = torch.stack([vectors[sentence].sum(0) for sentence in train])

    def forward(summed: Any) -> Any:
        return torch.sigmoid(functional.linear(summed, hidden, hidden_bias)) @ output + output_bias

    def epoch() -> None:
        for index in model.next_order(len(train)).tolist():
            optimiser.zero_grad()
            functional.binary_cross_entropy_with_logits(
                forward(sums[index : index + 1]), labels[index : index + 1]
            ).backward()
            optimiser.step()

    return epoch, lambda batch: forward(torch.stack([vectors[sentence].sum(0) for sentence in batch]))


def _cnn(model: Any, vectors: Any, train: list[Any], labels: Any) -> tuple[Any, Any]:
    settings, dim = model.settings, vectors.shape[1]
    by_height = np.split(model.weights.filters, model.first_rows[settings.filters : -1 : settings.filters])
    groups = (torch.tensor(group).view(settings.filters, -1, dim) for group in by_height)
    filters = [torch.nn.Parameter(group.transpose(1, 2).contiguous()) for group in groups]
    bias, output, output_bias = (torch.nn.Parameter(torch.tensor(array)) for array in model.weights[1:])
    optimiser = torch.optim.Adadelta([*filters, bias, output, output_bias], lr=1, rho=settings.decay, eps=1e-6)
    table = functional.pad(vectors, (0, 0, 0, 1))

    def forward(batch: list[Any], mask: Any) -> Any:
        ids = torch.nn.utils.rnn.pad_sequence(batch, batch_first=True, padding_value=len(vectors))
        inputs, lengths, pooled = table[ids].transpose(1, 2).contiguous(), torch.tensor(list(map(len, batch))), []
        for weights, own_bias in zip(filters, bias[0].split(settings.filters), strict=True):
            windows = functional.conv1d(inputs, weights, own_bias, padding=weights.shape[2] - 1)
            inside = torch.arange(windows.shape[2]) < (lengths + weights.shape[2] - 1)[:, None, None]
            pooled.append((windows * inside).max(2).values.relu())
        scores = functional.linear(torch.cat(pooled, 1) * mask, output, output_bias[0])
        return scores[:, 1] - scores[:, 0]

    def epoch() -> None:
        order = model.rng.permutation(len(train))
        for chosen in np.split(order, range(settings.batch, len(order), settings.batch)):
            mask = torch.from_numpy(model.rng.random((len(chosen), bias.shape[1])) >= settings.dropout)
            optimiser.zero_grad()
            functional.binary_cross_entropy_with_logits(
                forward([train[i] for i in chosen], mask), labels[chosen]
            ).backward()
            optimiser.step()
            with torch.no_grad():
                for weights in [output, *(filters if settings.bound == "filters" else [])]:
                    weights.renorm_(2, 0, settings.max_norm)

    return epoch, lambda batch: forward(batch, 1 - settings.dropout)


def classifier(name: str) -> dict[str, Any]:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    model, train, labels, validation, validation_labels = sentiment_setup(name)
    vectors = torch.from_numpy(model.embedding.vectors)
    epoch, logits = {"mlp": _mlp, "cnn": _cnn}[name](model, vectors, _sentences(train), torch.from_numpy(labels))
    _, seconds = timed(lambda: [epoch() for _ in range(CLASSIFIERS[name][1])])
    memory, held_out = peak_mb(), _sentences(validation)
    with torch.no_grad():
        found = torch.cat([logits(held_out[start : start + 50]) for start in range(0, len(held_out), 50)]).numpy()
    return {"peer": "PyTorch", "seconds": seconds, "peak_mb": memory, "score": cross_entropy(found, validation_labels)}
