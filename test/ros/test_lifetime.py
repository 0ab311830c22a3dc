import subprocess

import pytest
from ros_rig import SPATIME, image, in_namespace, new_namespace, running_node
from sensor_msgs.msg import Image
from tiny import ROOT

from spatime_ros.stream.question import ErrorCode


def test_goals_end_when_the_camera_is_silent(presets):
    remap = ["-r", "image:=camera/image_raw"]
    with running_node("--model", presets["smol"], "--camera-timeout", 3, ros_args=remap) as rig:
        publisher = rig.publisher(Image, "camera/image_raw")
        strict, charitable = (
            rig.ask("What is at 9 s?", answer_on_timeout=forced) for forced in (False, True)
        )
        publisher.publish(image(0))
        assert rig.result(strict).error_code == ErrorCode.NO_CAMERA
        assert (rig.result(charitable).forced, rig.result(charitable).answer_round) == (True, 0)


def test_shutdown_ends_open_goals(presets):
    with running_node("--model", presets["smol"], "--camera-timeout", 600) as rig:
        asking = rig.ask("What is there?")
        rig.process.terminate()
        assert rig.result(asking).error_code == ErrorCode.SHUTDOWN
        assert rig.process.wait() == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["node", "--ros-args", "-p", "windw:=5"], "windw"),
        (["node", "--ros-args", "-p", "model:=smal"], "no model 'smal'"),
        (["ask", "Why?", "--wait", "0.5"], "No node serves"),
        (["play", "demo/walk", "--image-topic", "my camera"], "Invalid topic name"),
        (["play", "nowhere"], "nowhere does not exist"),
    ],
)
def test_a_fault_gets_one_sentence(words, cause):
    done = subprocess.run(
        [*SPATIME, *words, *in_namespace(new_namespace())], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert cause in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
