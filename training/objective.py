"""Eq. 12 over a tree of questions."""

import torch
from torch import Tensor

from spatime_ros.model.spatime import SpaTime
from training.losses import LossConfig, focal_loss, time_loss
from training.packing import Tree


def question_losses(model: SpaTime, tree: Tree, config: LossConfig) -> tuple[Tensor, Tensor]:
    """Each question's loss, and whether its most likely state is the right one in every round."""
    backbone = model.backbone
    rows = sorted({row for targets in tree.targets for row in (*targets.states, *targets.text)})
    index = {row: at for at, row in enumerate(rows)}
    log_p = backbone.logits(tree.hidden_states()[rows]).log_softmax(dim=1)  # at supervised rows alone
    all_state_logits = log_p[:, backbone.state_ids]  # Eq. 6, up to a constant a row
    losses, on_time = [], []
    for sample, targets in zip(tree.samples, tree.targets, strict=True):
        states = torch.tensor(list(targets.states.values()), device=backbone.device)
        state_logits = all_state_logits[[index[row] for row in targets.states]]
        state_log_p = state_logits.gather(1, states[:, None])[:, 0]
        text_log_p = log_p[[index[row] for row in targets.text], list(targets.text.values())]
        losses.append(
            focal_loss(state_log_p, states, text_log_p, config.gamma)
            + time_loss(state_logits, len(states) - 1, sample.channel, config)
        )
        on_time.append((state_logits.argmax(dim=1) == states).all())
    return torch.stack(losses), torch.stack(on_time)
