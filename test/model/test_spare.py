from dataclasses import replace

import pytest
import torch
from tiny import as_if_trained
from torch import nn

from spatime_ros.model.adapters import merge_adapters
from spatime_ros.model.attention import Earlier, Run
from spatime_ros.model.spare import Widened


@pytest.mark.parametrize("bias", [False, True])
def test_spares_change_nothing_until_trained_and_then_merge(bias):
    torch.manual_seed(0)
    first, second, rows = nn.Linear(4, 6, bias), nn.Linear(6, 4, bias), torch.randn(5, 4)
    wide = nn.Sequential(Widened(first, 3), Widened(second, 3, inputs=True))
    torch.testing.assert_close(wide(rows), second(first(rows)))
    nn.init.normal_(wide[1].spare.weight)
    assert not torch.allclose(wide(rows), second(first(rows)))
    torch.testing.assert_close(nn.Sequential(*(part.merged() for part in wide))(rows), wide(rows))


@torch.no_grad()
def test_a_spare_head_gets_nothing_from_a_dialogues_first_row(config):
    def hidden(shift):
        model = as_if_trained(replace(config, adapter=replace(config.adapter, spare_layers=1)))
        model.backbone.decoder.layers[0].self_attn.v_proj.spare.bias += shift
        merge_adapters(model)
        runs = [Run(slice(0, 2)), Run(slice(2, 3), [Earlier(slice(0, 1))]), Run(slice(3, 4))]
        return model.backbone(
            model.backbone.embed([5, 6, 7, 8]), torch.tensor([0, 1, 1, 0]).expand(3, -1), runs
        )

    assert (hidden(0) == hidden(3)).all(dim=1).tolist() == [True, False, False, True]
