"""Every QoS profile that the nodes use."""

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

# Matches best-effort and reliable publishers alike. A slow reader drops frames and never lags.
SENSOR = QoSProfile(depth=5, reliability=ReliabilityPolicy.BEST_EFFORT)
# As SENSOR, from a driver that can send again what was lost on the way.
IMAGES = QoSProfile(depth=5)
# As SENSOR, for a switch: a backlog of old values would throw it back for a moment.
SWITCH = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
# As SENSOR, but a dropped packet is a hole in a word, so a slow reader gets time to catch up.
AUDIO = QoSProfile(depth=500, reliability=ReliabilityPolicy.BEST_EFFORT)
# For state: whoever joins late gets the last message.
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# For state of which several publishers each have a part.
LATCHED_PARTS = QoSProfile(depth=20, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# For state whose publisher has no latch.
STATE = QoSProfile(depth=1)
EVENTS = QoSProfile(depth=10)
# For a service that many may call at once. The default keeps ten requests, and loses the rest.
BURSTS = QoSProfile(depth=100)
# As tf2_ros has them.
TF = QoSProfile(depth=100)
TF_STATIC = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
