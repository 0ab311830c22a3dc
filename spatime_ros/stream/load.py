"""From a user's options to an engine."""

from spatime_ros.model.config import find_model
from spatime_ros.model.runtime import load_model
from spatime_ros.stream.engine import Engine
from spatime_ros.stream.options import EngineOptions


def load_engine(options: EngineOptions) -> Engine:
    config, checkpoint = find_model(options.model)
    return Engine(load_model(config, checkpoint, options), options.memory(config.memory))
