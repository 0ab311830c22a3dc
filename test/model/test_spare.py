import pytest
import torch
from torch import nn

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
