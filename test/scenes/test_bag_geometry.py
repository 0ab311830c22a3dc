"""Bags as robots record them. The robot drives along x at 1 m/s, with a camera 1 m up that looks ahead."""

import tracemalloc

import numpy as np
import pytest
import yaml
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from spatime_ros.frames.frame import SECOND
from spatime_ros.scenes.source import open_source

ROS2, ROS1 = get_typestore(Stores.ROS2_HUMBLE), get_typestore(Stores.ROS1_NOETIC)
ROS1.register(get_types_from_msg("geometry_msgs/TransformStamped[] transforms", "tf2_msgs/msg/TFMessage"))
OPTICAL, LEVEL = (-0.5, 0.5, -0.5, 0.5), (0, 0, 0, 1)
TIMES = (10.03, 10.53, 11.03, 11.53)


class Robot:
    def __init__(self, store=ROS2, camera="color_optical_frame", times=TIMES, size=(8, 4)):
        self.store, self.camera, self.log = store, camera, []
        for time in times:
            self.image("/camera/color/image_raw", time, "mono8", np.zeros(size[::-1], np.uint8))

    def new(self, kind, *fields):
        return self.store.types[kind.replace("/", "/msg/")](*fields)

    def header(self, time, frame):
        stamp = self.new("builtin_interfaces/Time", *divmod(round(time * SECOND), SECOND))
        return self.new("std_msgs/Header", *[0] * (self.store is ROS1), stamp, frame)

    def image(self, topic, time, encoding, pixels, frame=None, late=0):
        header, data = self.header(time, frame or self.camera), pixels.view(np.uint8)
        message = self.new(
            "sensor_msgs/Image", header, *pixels.shape, encoding, 0, len(data[0]), data.ravel()
        )
        self.log.append((time + late, topic, message))

    def info(self, topic, focal, frame=None):
        k, p = np.array([focal, 0, 4, 0, focal, 2, 0, 0, 1.0]), np.zeros(12)
        rest = "plumb_bob", np.zeros(5), k, np.eye(3).ravel(), p, 0, 0
        whole = self.new("sensor_msgs/RegionOfInterest", 0, 0, 0, 0, False)
        header = self.header(11.2, frame or self.camera)
        self.log.append((11.2, topic, self.new("sensor_msgs/CameraInfo", header, 4, 8, *rest, whole)))

    def place(self, kind, point, position, rotation):
        parts = self.new(f"geometry_msgs/{point}", *position), self.new("geometry_msgs/Quaternion", *rotation)
        return self.new(f"geometry_msgs/{kind}", *parts)

    def link(self, topic, time, parent, child, position, rotation=LEVEL):
        transform = self.place("Transform", "Vector3", position, rotation)
        link = self.new("geometry_msgs/TransformStamped", self.header(time, parent), child, transform)
        self.log.append((time, topic, self.new("tf2_msgs/TFMessage", [link])))

    def mount(self, rotation=OPTICAL):
        self.link("/tf_static", 9, "base_link", "mast", (0, 0, 1))
        self.link("/tf_static", 9, "/mast", self.camera, (0.25, 0, 0), rotation)
        return self

    def drive(self, by, world="odom", topic="/pose", rotation=OPTICAL):
        for time in np.arange(9.5, 12, 0.1):
            header, x = self.header(time, world), time - 10
            if by == "tf":
                self.link("/tf", time, world, "base_link", (x, 0, 0))
            elif by == "pose":
                pose = self.place("Pose", "Point", (x + 0.25, 0, 1), rotation)
                self.log.append((time + 0.3, topic, self.new("geometry_msgs/PoseStamped", header, pose)))
            else:
                pose, still = (
                    self.place("Pose", "Point", (x, 0, 0), LEVEL),
                    self.new("geometry_msgs/Vector3", 0, 0, 0),
                )
                pose = self.new("geometry_msgs/PoseWithCovariance", pose, np.zeros(36))
                twist = self.new("geometry_msgs/Twist", still, still)
                twist = self.new("geometry_msgs/TwistWithCovariance", twist, np.zeros(36))
                self.log.append(
                    (time, "/odom", self.new("nav_msgs/Odometry", header, "base_link", pose, twist))
                )
        return self

    def record(self, path, compression="NONE", during=(0, np.inf)):
        if self.store is ROS1:
            writer, serialize = rosbag1.Writer(path := path.with_suffix(".bag")), ROS1.serialize_ros1
            writer.set_compression(writer.CompressionFormat.LZ4)
        else:
            storage = rosbag2.StoragePlugin["SQLITE3" if compression == "FILE" else "MCAP"]
            writer, serialize = rosbag2.Writer(path, version=9, storage_plugin=storage), ROS2.serialize_cdr
            writer.set_compression(rosbag2.CompressionMode[compression], rosbag2.CompressionFormat.ZSTD)
        with writer:
            kinds = {topic: message.__msgtype__ for _, topic, message in self.log}
            topics = {
                name: writer.add_connection(name, kind, typestore=self.store) for name, kind in kinds.items()
            }
            for time, topic, message in sorted(self.log, key=lambda entry: entry[0]):
                if during[0] <= time < during[1]:
                    writer.write(
                        topics[topic], round((time + 500) * SECOND), serialize(message, kinds[topic])
                    )
        return path

    def frames(self, folder):
        return list(open_source(self.record(folder / "bag")).frames())


def assert_drives(frames):
    expected = [[[0, 0, 1, time - 9.75], [-1, 0, 0, 0], [0, -1, 0, 1], [0, 0, 0, 1]] for time in TIMES]
    np.testing.assert_allclose([frame.pose for frame in frames], expected, atol=1e-6)


def split(robot, folder):
    first, second = (
        robot.record(folder / "a", during=(0, 10.55)),
        robot.record(folder / "b", during=(10.55, 99)),
    )
    (second / "b.mcap").rename(first / "b.mcap")
    metadata = yaml.safe_load((first / "metadata.yaml").read_text())
    metadata["rosbag2_bagfile_information"]["relative_file_paths"].append("b.mcap")
    (first / "metadata.yaml").write_text(yaml.safe_dump(metadata))
    return first


@pytest.mark.parametrize("form", ["NONE", "FILE", "MESSAGE", "STORAGE", "split", "ros1"])
def test_every_form_of_bag_gives_depth_poses_and_intrinsics(tmp_path, form):
    robot = Robot(ROS1 if form == "ros1" else ROS2).mount().drive("tf")
    robot.info("/camera/color/camera_info", 9)
    robot.info("/camera/depth/camera_info", 5, "depth_optical_frame")
    for k, time in enumerate(TIMES[:3]):
        pixels = np.full((2, 4), k + 1, "<f4")
        robot.image("/camera/aligned_depth_to_color/image_raw", time + 0.004, "32FC1", pixels, late=0.6)
        robot.image("/camera/depth", time, "32FC1", 9 * pixels, "depth_optical_frame")
    bag = split(robot, tmp_path) if form == "split" else robot.record(tmp_path / "bag", form)
    frames = list(open_source(bag).frames())
    assert_drives(frames)
    assert [frame.read_depth and frame.read_depth()[0, 0] for frame in frames] == [1, 2, 3, None]
    assert {frame.intrinsics for frame in frames} == {(9, 9, 4, 2)}


def localised():
    robot = Robot().mount().drive("tf").drive("pose", rotation=LEVEL)
    for time in (10.9, 11.2, 11.5, 11.8):  # a map that appears later must not make the camera jump
        robot.link("/tf", time, "map", "odom", (7, 7, 0))
    return robot


@pytest.mark.parametrize(
    "robot",
    [
        localised(),
        Robot().mount().drive("odometry"),
        Robot(camera="camera").mount().drive("tf", "robot_1/odom"),
        Robot().drive("pose", topic="/slam/camera").drive("pose", topic="/goal_pose", rotation=LEVEL),
    ],
    ids=["tf", "odometry", "a frame that looks optical", "a pose that looks optical"],
)
def test_the_pose_is_the_optical_frames(tmp_path, robot):
    assert_drives(robot.frames(tmp_path))


def placeholder():
    robot = Robot().mount()
    robot.link("/tf_static", 9, "map", "base_link", (0, 0, 0))
    return robot


@pytest.mark.parametrize(
    "robot",
    [
        Robot().drive("odometry"),
        Robot().drive("pose", rotation=LEVEL),
        Robot().drive("pose", rotation=(0, 0, 0, 0)),
        Robot().drive("pose", topic="/a").drive("pose", topic="/b"),
        Robot(camera="camera_link").mount(LEVEL).drive("tf"),
        Robot().mount().drive("tf", "chassis"),
        placeholder(),
    ],
    ids=["no mount", "a body's pose", "lost", "two poses", "a body frame", "no world", "nothing moves"],
)
def test_a_doubtful_pose_is_left_out(tmp_path, robot):
    assert [frame.pose for frame in robot.frames(tmp_path)] == [None] * 4


def test_depth_of_another_view_and_a_blank_calibration_are_left_out(tmp_path):
    robot = Robot()
    robot.info("/camera/color/camera_info", 0)
    robot.image("/unaligned", TIMES[0], "16UC1", np.ones((4, 8), "<u2"), "depth_optical_frame")
    robot.image("/square", TIMES[0], "16UC1", np.ones((4, 4), "<u2"))
    assert {(frame.read_depth, frame.intrinsics) for frame in robot.frames(tmp_path)} == {(None, None)}


def test_memory_does_not_grow_with_the_bag(tmp_path):
    robot = Robot(times=(times := 10 + np.arange(600) / 5), size=(200, 100))
    for time in times:
        robot.image("/depth", time, "16UC1", np.ones((100, 200), "<u2"))
    scene = open_source(robot.record(tmp_path / "bag"))  # 36 MB
    tracemalloc.start()
    count, peak = sum(bool(frame.read_depth) for frame in scene.frames()), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 600
    assert peak < 8e6
