import pytest
from huggingface_hub import HfApi, constants

from spatime_ros.errors import SpaTimeError
from spatime_ros.model.hub import locate

COMMIT = "0" * 40


@pytest.fixture
def snapshot(tmp_path, monkeypatch):
    """A cached model, and a hub that fails in a way which its client does not fall back from."""

    def unreachable(*_, **__):
        raise RuntimeError("the hub was asked")

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(HfApi, "repo_info", unreachable)
    model = tmp_path / "models--owner--model"
    for name in ("refs/main", f"snapshots/{COMMIT}/config.json", f"snapshots/{COMMIT}/model.safetensors"):
        (model / name).parent.mkdir(parents=True, exist_ok=True)
        (model / name).write_text(COMMIT)
    return model / "snapshots" / COMMIT


def test_cached_weights_need_no_network(snapshot):
    assert locate("owner/model") == snapshot


def test_an_interrupted_download_is_taken_up_again(snapshot):
    (snapshot / "model.safetensors").unlink()
    with pytest.raises(SpaTimeError, match="the hub was asked"):
        locate("owner/model")
