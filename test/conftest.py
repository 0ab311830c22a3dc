import logging
import math

import pytest
from tiny import TEST_DATA, as_if_trained, write_preset

from spatime_ros.model.adapters import merge_adapters
from spatime_ros.model.config import find_model
from spatime_ros.model.cpu import attention as cpu_attention
from tools.private_dds import isolate_dds

isolate_dds()
# launch_testing's plugin imports launch, whose class of logger passes nothing on to a parent or to caplog.
logging.setLoggerClass(logging.Logger)
for logger in logging.root.manager.loggerDict.values():
    if isinstance(logger, logging.Logger) and logger.name.startswith(("spatime_ros", "training")):
        logger.propagate = True


@pytest.fixture(autouse=True)
def own_log_handlers():
    """A command ties the log to a stream that is closed when its test ends."""
    yield
    log = logging.getLogger("spatime_ros")
    log.handlers, log.propagate = [], True


@pytest.fixture(scope="session")
def test_data():
    if not TEST_DATA.is_dir():
        pytest.skip(f"no third-party test data at {TEST_DATA}; set SPATIME_TEST_DATA")
    return TEST_DATA


@pytest.fixture(scope="session")
def presets(tmp_path_factory):
    """A tiny preset's path for each backbone."""
    return {family: write_preset(tmp_path_factory.mktemp(family), family) for family in ("qwen", "smol")}


@pytest.fixture(params=["qwen", "smol"])
def config(request, presets):
    return find_model(str(presets[request.param]))[0]


@pytest.fixture(params=["fused", "products"])
def attention(request, monkeypatch):
    """Both ways to attend. A GPU always takes the first."""
    if request.param == "fused":
        monkeypatch.setattr(cpu_attention, "FEWEST_QUERIES", math.inf)
    monkeypatch.setattr(cpu_attention, "is_intel", lambda: False)


@pytest.fixture
def model(config):
    model = as_if_trained(config)
    merge_adapters(model)
    return model
