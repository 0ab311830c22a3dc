"""From a user's options to an engine."""

import logging

import torch

from spatime_ros.errors import SpaTimeError
from spatime_ros.model.config import find_model
from spatime_ros.model.runtime import load_model
from spatime_ros.stream.engine import Engine
from spatime_ros.stream.options import EngineOptions

log = logging.getLogger(__name__)


def load_engine(options: EngineOptions) -> Engine:
    config, checkpoint = find_model(options.model)
    if checkpoint is None:
        log.warning("This model is untrained: the clock rule times its answers, and it has no geometry.")
    try:
        model = load_model(config, checkpoint, options)
        return Engine(model, options.memory(config.memory), sensors=options.sensor_names())
    except torch.OutOfMemoryError as error:
        raise SpaTimeError(
            "The GPU cannot hold the model and its caches; set quantize, or lower pool or window."
        ) from error
