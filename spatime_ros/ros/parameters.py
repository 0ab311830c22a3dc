"""Declares the node's parameters from its options, so that each default and description lives once."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node

from spatime_ros.settings import checked
from spatime_ros.stream.options import NodeOptions

ROS_OWN = ("use_sim_time", "start_type_description_service")  # as are dotted names, such as QoS overrides


def read_options(node: Node, flags: Mapping[str, Any]) -> NodeOptions:
    """`node` has declared its overrides automatically, so a misspelt one is seen. `flags` go before them."""
    given = {name: parameter.value for name, parameter in node.get_parameters_by_prefix("").items()}
    ours = {name: value for name, value in given.items() if name not in ROS_OWN and "." not in name}
    options = checked(NodeOptions, {**ours, **flags}, "the node's parameters")
    for field in fields(options):
        name = field.name
        if name in ours:
            node.undeclare_parameter(name)
        descriptor = ParameterDescriptor(description=field.metadata["meaning"], read_only=True)
        node.declare_parameter(name, getattr(options, name), descriptor, ignore_override=True)
    return options
