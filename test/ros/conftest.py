import logging
from importlib.util import find_spec

import pytest
from tiny import as_if_trained

from spatime_ros.model.adapters import merge_adapters
from spatime_ros.model.build import untrained_model
from spatime_ros.model.config import find_model

# A pip install has no ROS. Where there is one, a package that is not built fails the tests.
collect_ignore_glob = [] if find_spec("rclpy") else ["test_*.py"]


@pytest.fixture(scope="module")
def plain_model(presets):
    """Untrained, so that the clock rule makes its timing certain."""
    return untrained_model(find_model(str(presets["smol"]))[0])


@pytest.fixture(scope="module")
def sensing_model(presets):
    model = as_if_trained(find_model(str(presets["smol"]))[0])
    merge_adapters(model)
    return model


@pytest.fixture
def log():
    """The lines that a node in this process logs."""
    lines, handler, logger = [], logging.Handler(), logging.getLogger("spatime_ros")
    handler.emit = lambda record: lines.append(record.getMessage())
    logger.addHandler(handler)
    yield lines
    logger.removeHandler(handler)
