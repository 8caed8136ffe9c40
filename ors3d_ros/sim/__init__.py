"""Generated rooms: their furniture, posed RGB-D views with labels, and grounded captions."""

from ors3d_ros.sim.captioning import Caption, Phrase, captions
from ors3d_ros.sim.demo import demo_kitchen, write_demo
from ors3d_ros.sim.generator import generate_room
from ors3d_ros.sim.recording import View, record, write_recording
from ors3d_ros.sim.room import Room, RoomObject

__all__ = [
    "Caption",
    "Phrase",
    "Room",
    "RoomObject",
    "View",
    "captions",
    "demo_kitchen",
    "generate_room",
    "record",
    "write_demo",
    "write_recording",
]
