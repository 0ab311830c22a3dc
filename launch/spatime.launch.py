"""Starts the spatime node."""

from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch.launch_context import LaunchContext
from launch.launch_description import LaunchDescription
from launch.substitutions import PathJoinSubstitution
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue
from launch_ros.substitutions import FindPackageShare

# Left empty, these keep the value in `params_file`, or else the node's default.
OVERRIDES = {
    "model": "a preset, a preset's YAML file or a checkpoint folder",
    "device": "auto, cpu, cuda or cuda:N",
}


def generate_launch_description() -> LaunchDescription:
    config = PathJoinSubstitution([FindPackageShare("spatime_ros"), "config", "spatime.yaml"])
    return LaunchDescription(
        [
            DeclareLaunchArgument(
                "image_topic", default_value="image", description="the camera, raw or compressed"
            ),
            DeclareLaunchArgument(
                "namespace", default_value="", description="the node's; one for each camera"
            ),
            DeclareLaunchArgument("params_file", default_value=config, description="the node's parameters"),
            *(
                DeclareLaunchArgument(name, default_value="", description=text)
                for name, text in OVERRIDES.items()
            ),
            OpaqueFunction(function=_node),
        ]
    )


def _node(context: LaunchContext) -> list[Node]:
    given = context.launch_configurations
    overrides = {name: ParameterValue(given[name], value_type=str) for name in OVERRIDES if given[name]}
    node = Node(
        package="spatime_ros",
        executable="spatime",
        arguments=["node"],
        name="spatime",
        namespace=given["namespace"] or None,
        parameters=[given["params_file"], *([overrides] if overrides else [])],
        remappings=[("image", given["image_topic"])],
        output="screen",
    )
    return [node]
