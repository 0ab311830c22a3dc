from importlib.util import find_spec

import pytest
from ros_rig import image, new_namespace, running
from sensor_msgs.msg import Image


@pytest.mark.skipif(not find_spec("ros2launch"), reason="no ros2 launch")
def test_the_launched_node_answers(presets):
    namespace = new_namespace()
    arguments = [f"model:={presets['smol']}", "image_topic:=camera/image_raw", f"namespace:={namespace}"]
    # Without --noninteractive, launch counts on the terminal to pass SIGINT to the node.
    command = ["ros2", "launch", "--noninteractive", "spatime_ros", "spatime.launch.py", *arguments]
    with running(command, namespace) as rig:
        publisher = rig.publisher(Image, "camera/image_raw")
        asking = rig.ask("What is there at 1 s?")
        for second in (0, 1):
            publisher.publish(image(second))
        assert rig.result(asking).answer_round == 1
