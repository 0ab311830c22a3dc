"""Depth, intrinsics and poses, from real topics to what the engine is given."""

import subprocess

import cv2
import numpy as np
import pytest
from geometry_msgs.msg import PoseStamped, TransformStamped
from nav_msgs.msg import Odometry
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from ros_rig import SPATIME, image, in_namespace, local_node
from sensor_msgs.msg import CameraInfo, CompressedImage, Image
from tiny import ROOT

from spatime_ros.frames.rounds import sample_rounds
from spatime_ros.ros.messages import pixels_message
from spatime_ros.scenes.source import open_source

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
FORWARD = [[0, 0, 1], [-1, 0, 0], [0, -1, 0]]  # an optical frame that looks along x


def depth(seconds, millimetres=2500, shape=(24, 40)):
    return pixels_message(image(seconds).header, "16UC1", np.full(shape, millimetres, np.uint16))


def odometry(seconds, x, yaw=0.0):
    message = Odometry(child_frame_id="base_link")
    message.header.stamp, message.header.frame_id = image(seconds).header.stamp, "odom"
    place = message.pose.pose
    place.position.x, place.orientation.z, place.orientation.w = float(x), np.sin(yaw / 2), np.cos(yaw / 2)
    return message


def deliver(rig, publisher, *messages):
    sensors = rig.server.service.camera.sensors
    expected = sensors.received + len(messages)
    for message in messages:
        publisher.publish(message)
    rig.until(lambda: sensors.received >= expected)


def readings(rig, seconds):
    """What the model is given with a frame of this stamp."""
    done = len(rig.rounds)
    rig.camera.publish(image(seconds))
    rig.until(lambda: len(rig.rounds) > done)
    return rig.steps[-1][2]


@pytest.fixture(scope="module")
def shared(sensing_model):
    with local_node(sensing_model, camera_mount="0.5 0 1 0 0 0", sensor_wait=0.05) as rig:
        rig.camera, rig.depth = rig.publisher(Image, "image"), rig.publisher(Image, "depth")
        rig.odom = rig.publisher(Odometry, "odom", qos_profile_sensor_data)
        yield rig


@pytest.fixture
def rig(shared):
    shared.reset()
    return shared


def test_depth_is_the_nearest_by_stamp_and_in_metres(rig):
    deliver(rig, rig.depth, depth(-0.03, 1000), depth(0.004, 2000), depth(0.03, 3000))
    assert (readings(rig, 0).depth == 2).all()
    deliver(rig, rig.depth, depth(0.9))
    assert readings(rig, 1).depth is None


def test_odometry_is_interpolated_and_moved_to_the_mounted_camera(rig):
    deliver(rig, rig.odom, odometry(-0.1, 1.0, np.pi / 2), odometry(0.1, 2.0, np.pi / 2))
    pose = readings(rig, 0).pose
    np.testing.assert_allclose(pose[:3, 3], [1.5, 0.5, 1], atol=1e-9)
    np.testing.assert_allclose(pose[:3, :3], [[1, 0, 0], [0, 0, 1], [0, -1, 0]], atol=1e-9)


def test_latched_intrinsics_are_scaled_to_the_image(rig):
    publisher = rig.node.create_publisher(CameraInfo, "camera_info", LATCHED)
    matrix = [200.0, 0.0, 79.5, 0.0, 220.0, 47.5, 0.0, 0.0, 1.0]
    deliver(rig, publisher, CameraInfo(width=160, height=96, k=matrix))
    assert readings(rig, 0).intrinsics == pytest.approx((100, 110, 39.5, 23.5))
    rig.node.destroy_publisher(publisher)


def test_a_sensor_that_drops_out_is_named_once_and_taken_back(rig, log):
    present = []
    for second in range(8):
        deliver(rig, rig.odom, odometry(second, second))
        if second in (0, 7):
            deliver(rig, rig.depth, depth(second))
        given = readings(rig, second)
        present.append((given.depth is not None, given.pose is not None))
        if second == 6:
            health = rig.diagnosed()
            assert (health["depth"], health["pose"]) == ("missing", "in use")
    assert present == [(True, True), *[(False, True)] * 6, (True, True)]
    assert sum("without depth" in line for line in log) == 1
    assert rig.diagnosed()["depth"] == "in use"


def test_depth_that_is_not_aligned_is_refused(rig, log):
    other = depth(1)
    other.header.frame_id = "depth_optical"
    for second, message in enumerate((depth(0, shape=(40, 40)), other)):
        deliver(rig, rig.depth, message)
        assert readings(rig, second).depth is None
    assert sum("aligned to colour" in line for line in log) == 2


def test_a_frame_waits_for_compressed_depth_and_a_pose_that_trail_it(sensing_model):
    with local_node(sensing_model, camera_mount="optical", sensor_wait=60) as rig:
        topics = {"image": Image, "depth/compressedDepth": CompressedImage, "pose": PoseStamped}
        colours, depths, poses = (rig.publisher(kind, topic) for topic, kind in topics.items())
        header, png = image(0).header, cv2.imencode(".png", np.full((24, 40), 1500, np.uint16))[1].tobytes()
        colours.publish(image(0))
        rig.diagnosed(lambda values: values["frames received"] == "1")
        deliver(
            rig, depths, CompressedImage(header=header, format="16UC1; compressedDepth", data=bytes(12) + png)
        )
        assert not rig.steps
        poses.publish(PoseStamped(header=header, pose=odometry(0, 3.0).pose.pose))
        rig.until(lambda: rig.rounds)
        given = rig.steps[0][2]
        assert (given.depth == 1.5).all() and given.pose[0, 3] == 3


def test_tf_places_the_camera(sensing_model):
    messages = pytest.importorskip("tf2_msgs.msg")
    with local_node(sensing_model, ["--ros-args", "-r", "/tf:=tf", "-r", "/tf_static:=tf_static"]) as rig:
        mount, base = TransformStamped(child_frame_id="optical"), TransformStamped(child_frame_id="base_link")
        mount.header.frame_id, base.header = "base_link", odometry(0, 0).header
        turn = mount.transform.rotation
        turn.x, turn.y, turn.z, turn.w = -0.5, 0.5, -0.5, 0.5
        mount.transform.translation.z, base.transform.translation.x = 1.0, 4.0
        fixed = rig.node.create_publisher(messages.TFMessage, "tf_static", LATCHED)
        deliver(rig, fixed, messages.TFMessage(transforms=[mount]))
        rig.camera, moving = rig.publisher(Image, "image"), rig.publisher(messages.TFMessage, "tf")
        rig.reset()  # which must keep the fixed link
        deliver(rig, moving, messages.TFMessage(transforms=[base]))
        np.testing.assert_allclose(readings(rig, 0).pose[:3], np.c_[FORWARD, [4, 0, 1]], atol=1e-9)


def test_a_model_without_sensors_subscribes_to_none(plain_model):
    with local_node(plain_model) as rig:
        topics = {
            subscription.topic_name.removeprefix(rig.namespace) for subscription in rig.server.subscriptions
        }
        assert topics == {"/image", "/image/compressed"}


def test_spatime_play_gives_the_node_what_spatime_run_reads(sensing_model):
    with local_node(sensing_model, sensor_wait=60) as rig:
        command = [*SPATIME, "play", ROOT / "demo/walk", "--rate", "4", *in_namespace(rig.namespace)]
        with subprocess.Popen(command) as player:
            rig.until(lambda: len(rig.rounds) >= 4)
            player.terminate()
    recorded = dict(sample_rounds(open_source(ROOT / "demo/walk").frames()))
    for number, rgb, given in rig.steps[:4]:
        expected = recorded[number].readings()
        np.testing.assert_array_equal(rgb, recorded[number].read_rgb())
        np.testing.assert_array_equal(given.depth, expected.depth)
        np.testing.assert_allclose(given.pose, expected.pose, atol=1e-12)
        assert given.intrinsics == expected.intrinsics
