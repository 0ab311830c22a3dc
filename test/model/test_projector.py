import torch
import torch.nn.functional as F

from spatime_ros.model.projector import Projector


def test_projector_follows_eq_5():
    torch.manual_seed(0)
    projector = Projector(geometry_width=6, hidden_width=5, llm_width=7, side=2)
    for parameter in projector.parameters():
        parameter.data.normal_()
    grid = torch.randn(5, 5, 6)  # the last row and column are dropped
    normed = grid / (grid.square().mean(dim=2, keepdim=True) + 1e-6).sqrt() * projector.norm.weight
    cells = [
        torch.cat([normed[r, c], normed[r, c + 1], normed[r + 1, c], normed[r + 1, c + 1]])
        for r in (0, 2)
        for c in (0, 2)
    ]
    expected = projector.fc2(F.gelu(projector.fc1(torch.stack(cells))))
    torch.testing.assert_close(projector(grid[None])[0], expected)


def test_fusion_adds_geometry_to_the_visual_tokens(model):
    visual, geometry = torch.randn(4, 64), torch.randn(5, 5, 32)
    added = model.fuse(visual, geometry) - visual
    assert added.abs().mean() > 0.01
    torch.testing.assert_close(added, model.projector(geometry[None])[0])


def test_a_cleared_direction_keeps_nothing_of_the_visual_tokens_and_the_others_keep_all():
    projector, visual = Projector(6, 5, llm_width=3, side=2, clears=1), torch.tensor([[5.0, 0, 7]])
    torch.testing.assert_close(projector.clear(visual), visual)
    projector.cleared.data[:, 0] = torch.tensor([0.6, 0.8, 0])
    torch.testing.assert_close(projector.clear(visual), torch.tensor([[3.2, -2.4, 7]]))
