"""Declares the node's parameters from its options, so that each default, range and description lives once."""

from collections.abc import Mapping
from dataclasses import Field, fields
from typing import Annotated, Any, Literal, get_args, get_origin

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.node import Node

from spatime_ros.errors import SpaTimeError
from spatime_ros.ros.subscriptions import INPUTS, POLICIES, topics_of
from spatime_ros.settings import checked
from spatime_ros.stream.options import NodeOptions, Range

ROS_OWN = ("use_sim_time", "start_type_description_service")


def read_options(node: Node, flags: Mapping[str, Any]) -> NodeOptions:
    """`node` has declared its overrides automatically, so a misspelt one is seen. `flags` go before them."""
    given = {name: parameter.value for name, parameter in node.get_parameters_by_prefix("").items()}
    qos = {name: value for name, value in given.items() if name.startswith("qos_overrides.")}
    ours = {name: value for name, value in given.items() if name not in ROS_OWN and name not in qos}
    options = checked(NodeOptions, {**ours, **flags}, "the node's parameters")
    declared = {field.name: (getattr(options, field.name), _describe(field)) for field in fields(options)}
    for name, value in qos.items():
        _check_qos(node, name, value)
        declared[name] = value, ParameterDescriptor(description="overrides the publisher's", read_only=True)
    for name, (value, descriptor) in declared.items():
        if name in given:
            node.undeclare_parameter(name)
        node.declare_parameter(name, value, descriptor, ignore_override=True)
    return options


def _describe(field: Field[Any]) -> ParameterDescriptor:
    descriptor = ParameterDescriptor(description=field.metadata["meaning"], read_only=True)
    if get_origin(field.type) is Literal:
        descriptor.additional_constraints = " or ".join(get_args(field.type))
    elif get_origin(field.type) is Annotated:
        kind, rule = get_args(field.type)
        if not isinstance(rule, Range):
            descriptor.additional_constraints = rule.wanted
        elif kind is int:
            descriptor.integer_range = [IntegerRange(from_value=rule.low, to_value=rule.high, step=1)]
        else:
            span = FloatingPointRange(from_value=float(rule.low), to_value=float(rule.high))
            descriptor.floating_point_range = [span]
    return descriptor


def _check_qos(node: Node, name: str, value: Any) -> None:
    """rclpy's own overriding fixes a policy at its first value, which would not follow the publisher."""
    topics = [topic for source in INPUTS for topic in topics_of(node, source)]
    prefix, _, policy = name.rpartition(".")
    if prefix not in [f"qos_overrides.{topic}.subscription" for topic in topics]:
        fault = f"names none of the subscriptions {', '.join(topics)}"
    elif policy == "depth":
        fault = "" if type(value) is int and 0 < value < 2**31 else f"is {value!r}, but must be 1 or more"
    elif policy not in POLICIES:
        fault = f"names none of the policies {', '.join(POLICIES)}, depth"
    else:
        choices = list(POLICIES[policy])
        fault = "" if value in choices else f"is {value!r}, but must be {' or '.join(choices)}"
    if fault:
        raise SpaTimeError(f"In the node's parameters, {name} {fault}; correct it.")
