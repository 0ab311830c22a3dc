"""Losses that tell the lower layers what to work out, and where to look.

From answers alone, a small model needs far more questions than a CPU can show it before it finds the token
that holds an interval. So linear probes ask it for each step of that search, and a few heads' attention is
drawn to the evidence. The probes are thrown away: a checkpoint holds none, and inference is unchanged.
"""

from collections import defaultdict
from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from spatime_ros.model.rope import rotate
from spatime_ros.model.sensors import FEATURES
from spatime_ros.model.spatime import SpaTime
from training.objective import Figures
from training.packing import Path, Tree
from training.rooms.clues import NO_DIGIT, PLACES, TIMES, WAITS, WORDS, Reader
from training.rooms.settings import HintConfig
from training.rooms.store import NOTHING

# Each probe's layer, its number of classes and its weight.
PROBES = {
    **{f"number {place}": ("gather", NO_DIGIT + 1, 0.5) for place in PLACES},
    **{f"{name} {place}": ("lookup", NO_DIGIT + 1, 0.5) for name in TIMES for place in PLACES[:2]},
    **{f"{name} hundreds": ("lookup", NO_DIGIT + 1, 0.15) for name in TIMES},
    **dict.fromkeys(("object", "other", "shows"), ("lookup", NOTHING + 1, 0.5)),
    "word": ("choice", len(WORDS), 1.0),
    "wait": ("readout", len(WAITS), 2.0),
    "metres": ("readout", 11, 1.0),
    "tenths": ("readout", 10, 0.5),
    "letter": ("readout", 4, 1.0),
}
# Each role's layer and head. SmolLM2's heads share their keys in threes.
HEADS = {
    **dict(zip(PLACES, (("digits", head) for head in (0, 3, 6)), strict=True)),
    **dict(zip(TIMES, (("gather", head) for head in (0, 3, 7, 6)), strict=True)),
    **{"motion": ("lookup", 0), "object": ("lookup", 3), "other": ("lookup", 6), "option": ("choice", 0)},
}
SENSORS_WEIGHT = 0.25
# Left alone, the hints inflate the hidden states twentyfold, and later layers can no longer add to them.
SIZE, SIZE_WEIGHT = 6.0, 10.0  # a root mean square that SmolLM2's lower layers keep below


class Probe(nn.Module):
    """Linear, on rows less their running mean, which would drown what tells them apart."""

    def __init__(self, width: int, outputs: int) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(torch.zeros(outputs, width)), nn.Parameter(torch.zeros(outputs))
        self.mean = nn.Parameter(torch.zeros(width), requires_grad=False)  # so that it is saved with the rest

    def forward(self, rows: Tensor) -> Tensor:
        rows = rows.float()
        self.mean.data = self.mean.lerp(rows.detach().mean(dim=0), 0.15 if self.mean.any() else 1.0)
        return F.linear((rows - self.mean) / SIZE, self.weight, self.bias).float()


class Hints(nn.Module):
    def __init__(self, width: int, config: HintConfig) -> None:
        super().__init__()
        self.config = config
        self.probes = nn.ModuleDict({name: Probe(width, size) for name, (_, size, _) in PROBES.items()})
        self.sensors = Probe(width, FEATURES)

    def forward(self, model: SpaTime, tree: Tree, outputs: Sequence[Tensor]) -> tuple[Tensor, Figures]:
        """The mean loss of the tree's questions. `outputs` holds each layer's."""
        inputs = {name: outputs[layer - 1] for name, layer in self.config.layers().items()}
        reader, questions = Reader(model, tree), tree.questions
        facts: dict[str, dict[int, int]] = defaultdict(dict)  # each probe's rows, with their classes
        for name, row, value in (*reader.shared_facts(), *(f for q in questions for f in reader.facts(*q))):
            facts[name][row] = value
        looks = defaultdict(list)
        own = ((look, path) for sample, path in questions for look in reader.looks(sample, path))
        for (role, row, evidence), path in (*reader.shared_looks(), *own):
            looks[role].append((row, evidence, path))

        # Not the first row, which is huge in any such model.
        sizes = torch.stack([hidden[1:].float().square().mean(dim=1).sqrt() for hidden in inputs.values()])
        losses = [SIZE_WEIGHT * (sizes / SIZE).log().relu().square().mean()]
        figures = Figures(size=[sizes[-1].median().item()])
        for name, classes in facts.items():
            layer, _, weight = PROBES[name]
            logits = self.probes[name](inputs[layer][list(classes)])
            truth = torch.tensor(list(classes.values()), device=logits.device)
            losses.append(weight * F.cross_entropy(logits, truth))
            figures[f"hint/{name}"] = (logits.argmax(dim=1) == truth).tolist()
        if sensors := _sensor_rows(tree):
            errors = self.sensors(inputs["lookup"][list(sensors)]) - torch.stack(list(sensors.values()))
            losses.append(SENSORS_WEIGHT * errors.square().sum(dim=1).mean())
            figures["hint/sensors"] = [losses[-1].item() / SENSORS_WEIGHT]
        for role, entries in looks.items():
            layer, head = HEADS[role]
            shares = _attention(model, self.config.layers()[layer], head, inputs[layer], tree, entries)
            losses.append(-shares.mean() * (0.3 if role in PLACES else 1))
            figures[f"look/{role}"] = shares.exp().tolist()
        return torch.stack(losses).sum(), figures


def _sensor_rows(tree: Tree) -> dict[int, Tensor]:
    return {
        row: sensors[token]
        for placed in tree.rounds()
        if placed.features and (sensors := placed.features.sensors) is not None
        for token, row in placed.frame.items()
    }


def _attention(
    model: SpaTime,
    layer: int,
    head: int,
    hidden: Tensor,
    tree: Tree,
    entries: Sequence[tuple[int, list[int], Path]],
) -> Tensor:
    """For each row, with its evidence and its path: the log of the head's share on the evidence."""
    block, (_, key_heads, dim) = model.backbone.decoder.layers[layer], model.backbone.cache_shape
    rows, normed = [row for row, _, _ in entries], block.input_layernorm(hidden)
    queries = block.self_attn.q_proj(normed[rows]).float().unflatten(1, (-1, dim))
    head %= queries.shape[1]
    key = (
        block.self_attn.k_proj(normed)
        .float()
        .unflatten(1, (-1, dim))[:, head * key_heads // queries.shape[1]]
    )
    cos, sin = model.backbone.rope.cos_sin(tree.positions, key)
    with torch.autocast(key.device.type, enabled=False):
        scores = rotate(queries[:, head], cos[rows], sin[rows]) @ rotate(key, cos, sin).T * dim**-0.5
    seen, wanted = torch.zeros(2, *scores.shape, dtype=torch.bool, device=scores.device)
    for at, (row, evidence, path) in enumerate(entries):
        wanted[at, evidence] = True
        for placed in (placed for placed in path if placed.rows):
            seen[at, placed.rows.start : min(placed.rows.stop, row + 1)] = True
    on_evidence, on_all = (scores.masked_fill(~mask, -torch.inf).logsumexp(dim=1) for mask in (wanted, seen))
    return on_evidence - on_all
