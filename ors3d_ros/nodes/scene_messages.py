"""What a scene holds, to ROS messages and back."""

import math

import numpy as np
from std_msgs.msg import Header

from ors3d_ros import msg
from ors3d_ros.nodes.clouds import byte_array, cloud_message, cloud_points
from ors3d_ros.scene.keyframes import Keyframe
from ors3d_ros.scene.names import Name


def name_message(name: Name, header: Header) -> msg.Name:
    message = msg.Name(
        name=name.name, box=np.array(name.box, float), mask=cloud_message(header, name.mask)
    )
    if name.stand:
        at, turn = message.stand.position, message.stand.orientation
        at.x, at.y, at.z, yaw = map(float, name.stand)
        message.has_stand, turn.z, turn.w = True, math.sin(yaw / 2), math.cos(yaw / 2)
    return message


def name_from(message: msg.Name) -> Name:
    at, turn = message.stand.position, message.stand.orientation
    stand = (at.x, at.y, at.z, 2 * math.atan2(turn.z, turn.w)) if message.has_stand else None
    return Name(message.name, tuple(message.box.tolist()), cloud_points(message.mask), stand)


def keyframe_message(keyframe: Keyframe) -> msg.Keyframe:
    return msg.Keyframe(
        id=keyframe.id,
        color=byte_array(keyframe.color),
        depth=byte_array(keyframe.depth),
        intrinsics=keyframe.intrinsics.astype(float).ravel(),
        pose=keyframe.pose.astype(float).ravel(),
    )


def keyframe_from(message: msg.Keyframe) -> Keyframe:
    intrinsics, camera = message.intrinsics.reshape(3, 3), message.pose.reshape(4, 4)
    return Keyframe(message.id, bytes(message.color), bytes(message.depth), intrinsics, camera)
