"""Losses that tell the lower layers what to work out, and where to look.

From answers alone, a small model needs far more questions than a CPU can show it before it finds the token
that holds an interval. Linear probes ask it for each step of that search, and one head's attention is drawn
to the evidence. The probes are thrown away: a checkpoint holds nothing of them, and inference is unchanged.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from spatime_ros.model.rope import rotate
from spatime_ros.model.sensors import FEATURES
from spatime_ros.model.spatime import SpaTime
from spatime_ros.stream.protocol import RoundFormat
from spatime_ros.stream.question import State
from training.objective import Figures
from training.packing import Path, Tree, answer_rows
from training.rooms.settings import HintConfig
from training.rooms.store import LABELS, NOTHING
from training.samples import Sample

WORDS = ["Forward", "Backward", "Left", "Right", "Up", "Down", "Near", "Far", "Nowhere", *LABELS]
DIGITS = [f"{name} {place}" for name in ("start", "end", "span", "now") for place in ("units", "tens")]
WAITS = range(-2, 5)  # rounds until the answer is due, clipped
# Each fact's layer and its number of classes. For what the question says, the last class is "none".
SAID = dict.fromkeys(DIGITS, 11) | {"object": NOTHING + 1, "other": NOTHING + 1}
PROBES = {name: ("lookup", classes) for name, classes in SAID.items()} | {
    "shows": ("lookup", NOTHING + 1),
    "word": ("choice", len(WORDS)),
    "wait": ("readout", len(WAITS)),
    "metres": ("readout", 11),
    "tenths": ("readout", 10),
    "letter": ("readout", 4),
}
WEIGHTS = dict.fromkeys(SAID, 0.25) | {"wait": 2.0, "tenths": 0.5, "sensors": 0.25, "shows": 0.5}
# The layer of each role's head, and its place among that layer's key heads.
HEADS = {"motion": ("lookup", 0), "object": ("lookup", 1), "other": ("lookup", 2), "option": ("choice", 0)}


class Hints(nn.Module):
    def __init__(self, width: int, config: HintConfig) -> None:
        super().__init__()
        self.config = config
        self.probes = nn.ModuleDict({name: nn.Linear(width, size) for name, (_, size) in PROBES.items()})
        self.sensors = nn.Linear(width, FEATURES)
        for parameter in self.parameters():
            nn.init.zeros_(parameter)

    def forward(self, model: SpaTime, tree: Tree, outputs: Sequence[Tensor]) -> tuple[Tensor, Figures]:
        """The mean loss of the tree's questions. `outputs` holds each layer's."""
        inputs = {name: outputs[getattr(self.config, name) - 1] for name in ("lookup", "choice", "readout")}
        normed = {name: F.layer_norm(hidden.float(), hidden.shape[1:]) for name, hidden in inputs.items()}
        facts: dict[str, dict[int, int]] = defaultdict(dict)  # each probe's rows, with their classes
        looks: dict[str, list[tuple[int, list[int], Path]]] = defaultdict(list)
        for sample, path in zip(tree.episode.samples, tree.paths, strict=True):
            for name, row, value in _facts(sample, path):
                facts[name][row] = value
            for role, row, evidence in _looks(model, tree, sample, path):
                looks[role].append((row, evidence, path))
        facts["shows"], sensors = _frames(tree)

        losses, figures = {}, Figures()
        for name, classes in facts.items():
            logits = self.probes[name](normed[PROBES[name][0]][list(classes)]).float()
            truth = torch.tensor(list(classes.values()), device=logits.device)
            losses[name] = F.cross_entropy(logits, truth)
            figures[f"hint {name}"] = (logits.argmax(dim=1) == truth).tolist()
        if sensors:
            errors = self.sensors(normed["lookup"][list(sensors)]) - torch.stack(list(sensors.values()))
            losses["sensors"] = errors.float().square().sum(dim=1).mean()
            figures["hint sensors"] = [losses["sensors"].item()]
        for role, entries in looks.items():
            layer, head = HEADS[role]
            shares = _attention(model, getattr(self.config, layer), head, inputs[layer], tree, entries)
            losses[f"look {role}"] = -shares.mean()
            figures[f"look {role}"] = shares.exp().tolist()
        return torch.stack([WEIGHTS.get(name, 1.0) * loss for name, loss in losses.items()]).sum(), figures


def _facts(sample: Sample, path: Path) -> Iterator[tuple[str, int, int]]:
    clues = sample.clues
    for placed in path:
        if placed.state not in (State.STANDBY, State.RESPONSE):
            continue
        answer = answer_rows([placed]) if not sample.imitate else ()
        said = {**clues.facts, "now units": placed.round % 10, "now tens": placed.round // 10 % 10}
        for name, classes in SAID.items():
            yield from ((name, row, said.get(name, classes - 1)) for row in (placed.state_row, *answer))
        wait = (placed.state == State.STANDBY) * WAITS[-1] if clues.due is None else clues.due - placed.round
        yield "wait", placed.state_row, min(max(wait, WAITS[0]), WAITS[-1]) - WAITS[0]
        if clues.evidence_round >= 0:
            # The answer's own tokens would give it away, so only the rows before them are asked.
            rows = {"word": answer[:1], "letter": answer[:1], "metres": answer[:2], "tenths": answer[:-1]}
            yield from ((name, row, said[name]) for name in rows if name in said for row in rows[name])


def _looks(model: SpaTime, tree: Tree, sample: Sample, path: Path) -> Iterator[tuple[str, int, list[int]]]:
    """A role, a row, and the rows that it should attend to."""
    clues, answer = sample.clues, answer_rows(path)
    frame = next((placed.frame for placed in path if placed.round == clues.evidence_round), {})
    for role in HEADS.keys() & clues.tokens.keys():
        if evidence := [frame[token] for token in clues.tokens[role].get(clues.evidence_round, ())]:
            rows = [answer.start - 1] * clues.awaits + list(answer[: max(1, len(answer) - 1)])
            yield from ((role, row, evidence) for row in rows)
    if clues.awaits:  # until then, at the first token, where a head with nothing to say rests
        yield from (("object", placed.state_row, [0]) for placed in path if placed.state == State.STANDBY)
    if "letter" in clues.facts and answer:
        prompt, letter = sample.question.prompt, ascii_uppercase[clues.facts["letter"]]
        before = prompt[: prompt.index(f"\n{letter}. ") + 3]
        layout, rows_asked = RoundFormat(model), next(p.rows for p in path if p.round == sample.ask_round)
        cut = layout.round(sample.ask_round, layout.reply(State.SILENCE) if sample.ask_round else (), before)
        option = next(row for row, id_ in zip(rows_asked, cut.ids, strict=False) if tree.ids[row] != id_)
        yield "option", answer[0], [option]


def _frames(tree: Tree) -> tuple[dict[int, int], dict[int, Tensor]]:
    """The class and the sensor features of each frame token, by row."""
    classes, sensors = {}, {}
    for placed in {
        placed.rows.start: placed for path in tree.paths for placed in path if placed.frame
    }.values():
        features = tree.features(placed.round)
        for token, row in placed.frame.items():
            if features.classes is not None:
                classes[row] = int(features.classes[token])
            if features.sensors is not None:
                sensors[row] = features.sensors[token]
    return classes, sensors


def _attention(
    model: SpaTime,
    layer: int,
    head: int,
    hidden: Tensor,
    tree: Tree,
    entries: Sequence[tuple[int, list[int], Path]],
) -> Tensor:
    """[entries]: the log of the share of one head's attention that falls on the evidence."""
    block, (_, key_heads, dim) = model.backbone.decoder.layers[layer], model.backbone.cache_shape
    rows, head = [row for row, _, _ in entries], head % key_heads
    normed = block.input_layernorm(hidden)
    query = block.self_attn.q_proj(normed[rows]).float().unflatten(1, (key_heads, -1, dim))[:, head, 0]
    key = block.self_attn.k_proj(normed).float().unflatten(1, (key_heads, dim))[:, head]
    cos, sin = model.backbone.rope.cos_sin(tree.positions, key)
    scores = (rotate(query, cos[rows], sin[rows]) @ rotate(key, cos, sin).T).float() * dim**-0.5
    seen, wanted = torch.zeros(2, *scores.shape, dtype=torch.bool, device=scores.device)
    for at, (row, evidence, path) in enumerate(entries):
        seen[at, [earlier for placed in path for earlier in placed.rows if earlier <= row]] = True
        wanted[at, evidence] = True
    on_evidence, on_all = (scores.masked_fill(~mask, -torch.inf).logsumexp(dim=1) for mask in (wanted, seen))
    return on_evidence - on_all
