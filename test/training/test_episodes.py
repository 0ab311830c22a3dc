import random

import numpy as np

from spatime_ros.scenes.scene import Box
from spatime_ros.stream.clock_rule import due_round
from training.episodes import Walk, draw_episode


def test_every_wording_is_labelled_with_the_round_that_it_names():
    poses = [np.eye(4) + 0.4 * second * np.eye(4, k=1) * [0, 0, 0, 1] for second in range(61)]  # forward
    sofa = Box("sofa", np.array([0.0, 0, 40]), np.ones(3), np.eye(3))
    walk = Walk(poses, (sofa,), {second: {"What is it?": "A sofa."} for second in range(0, 61, 6)})
    rng, channels = random.Random(0), set()
    for _ in range(100):
        episode = draw_episode(walk, rng.randint(8, 61), 10, rng)
        for sample in episode.samples:
            due = due_round(sample.question.text, sample.ask_round)
            assert sample.answer_round == min(number for number in episode.seconds if number >= due), sample
            assert "{" not in sample.question.text
            channels.add(sample.channel)
    assert channels == {"future", "current", "past"}
