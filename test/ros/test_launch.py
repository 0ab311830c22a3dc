from importlib.util import find_spec

import pytest
from ros_rig import image, new_namespace, running
from sensor_msgs.msg import Image
from tiny import ROOT, as_if_trained

from spatime_ros.model.checkpoint import save_checkpoint
from spatime_ros.model.config import find_model

pytestmark = pytest.mark.skipif(not find_spec("ros2launch"), reason="no ros2 launch")
# Without --noninteractive, launch counts on the terminal to pass SIGINT to the node.
LAUNCH = ["ros2", "launch", "--noninteractive", "spatime_ros", "spatime.launch.py"]


def test_the_launched_node_answers(presets):
    namespace = new_namespace()
    arguments = [f"model:={presets['smol']}", "image_topic:=camera/image_raw", f"namespace:={namespace}"]
    with running([*LAUNCH, *arguments], namespace) as rig:
        publisher = rig.publisher(Image, "camera/image_raw")
        asking = rig.ask("What is there at 1 s?")
        for second in (0, 1):
            publisher.publish(image(second))
        assert rig.result(asking).answer_round == 1


def test_a_launched_bag_reaches_the_node_with_its_sensors_and_clock(presets, tmp_path):
    save_checkpoint(as_if_trained(find_model(str(presets["smol"]))[0]), tmp_path / "model")
    namespace = new_namespace()
    arguments = {"model": tmp_path / "model", "namespace": namespace, "bag": ROOT / "demo/walk"}
    arguments |= {"params_file": "realsense.yaml", "use_sim_time": "true", "depth_topic": "aligned"}
    with running([*LAUNCH, *(f"{name}:={value}" for name, value in arguments.items())], namespace) as rig:
        rig.diagnosed(lambda v: v.get("depth") == v.get("pose") == "in use" and "/clock" not in v["message"])
        assert rig.node.count_publishers(f"{namespace}/aligned") == 1
