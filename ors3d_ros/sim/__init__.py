"""Generated rooms: their furniture, posed RGB-D views with labels, and grounded captions."""

from ors3d_ros.sim.captioning import Caption, captions
from ors3d_ros.sim.demo import write_demo
from ors3d_ros.sim.generator import generate_room
from ors3d_ros.sim.recording import record
from ors3d_ros.sim.room import Room, RoomObject

__all__ = ["Caption", "Room", "RoomObject", "captions", "generate_room", "record", "write_demo"]
