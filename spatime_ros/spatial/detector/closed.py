"""A detector with a fixed list of labels, such as DETR, RT-DETR or D-FINE."""

from pathlib import Path

import numpy as np
import torch
from transformers import AutoModelForObjectDetection

from spatime_ros.frames.camera import Size, size_of
from spatime_ros.frames.frame import Rgb
from spatime_ros.model.cpu.linear import pack_linears
from spatime_ros.spatial.detector.boxes import distinct, from_centres
from spatime_ros.spatial.detector.checkpoint import half_precision, read_image_settings, read_model
from spatime_ros.spatial.detector.names import label_of
from spatime_ros.spatial.detector.pixels import to_pixels
from spatime_ros.spatial.detector.protocol import Detections, Floats

SHORT_SIDE, LONG_SIDE = 360, 648  # pixels at most. With 480, DETR found no more and took 60% longer
# A softmax detector learns to call background only a tenth as firmly as objects, so 0.92 is its even chance.
SOFTMAX_POWER = 8
# COCO numbers 91 classes, but has no examples of these. DETR's config names some, such as 71, "door".
COCO_CLASSES, COCO_GAPS = 91, (0, 12, 26, 29, 30, 45, 66, 68, 69, 71, 83)


class ClosedDetector:
    open_vocabulary = False

    def __init__(self, folder: Path, device: torch.device) -> None:
        self._model, self._device = read_model(AutoModelForObjectDetection, folder, device), device
        self._settings = read_image_settings(folder)
        if device.type == "cpu":  # its time goes on convolutions, so int8 would gain little
            pack_linears(self._model)
        names = {int(index): name for index, name in self._model.config.id2label.items()}
        gaps = COCO_GAPS if len(names) == COCO_CLASSES and names[1] == "person" else ()
        self._label_of = {index: label_of(name) for index, name in sorted(names.items()) if index not in gaps}
        self.labels = tuple(dict.fromkeys(self._label_of.values()))

    def detect(self, rgb: Rgb) -> Detections:
        boxes, chances = self._run(rgb)
        scores = np.zeros((len(boxes), len(self.labels)), np.float32)
        for index, label in self._label_of.items():  # two of its classes may be one thing to us
            column = self.labels.index(label)
            scores[:, column] = np.maximum(scores[:, column], chances[:, index])
        return distinct(Detections(boxes, scores, scores[:, :0]))

    def match(self, embeddings: Floats, word: str) -> Floats:
        return np.zeros(len(embeddings), np.float32)

    @torch.inference_mode()
    def _run(self, rgb: Rgb) -> tuple[Floats, Floats]:
        """Boxes [queries, 4] and scores [queries, classes]."""
        with half_precision(self._device):
            output = self._model(pixel_values=to_pixels(rgb, self._size(rgb), self._settings, self._device))
        logits = output.logits[0].float()
        has_background = logits.shape[1] > self._model.config.num_labels
        chances = logits.softmax(dim=1) ** SOFTMAX_POWER if has_background else logits.sigmoid()
        return from_centres(output.pred_boxes[0].float().cpu().numpy()), chances.cpu().numpy()

    def _size(self, rgb: Rgb) -> Size:
        size, (width, height) = self._settings.get("size"), size_of(rgb)
        if isinstance(size, dict) and size.get("height"):  # trained at this size only
            return size["width"], size["height"]
        scale = min(SHORT_SIDE / min(width, height), LONG_SIDE / max(width, height))
        return max(32, round(width * scale)), max(32, round(height * scale))
