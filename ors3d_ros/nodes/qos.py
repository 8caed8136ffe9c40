"""Every QoS profile that the nodes use."""

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

# Matches best-effort and reliable publishers alike. A slow reader drops frames and never lags.
SENSOR = QoSProfile(depth=5, reliability=ReliabilityPolicy.BEST_EFFORT)
# As SENSOR, but a dropped packet is a hole in a word, so a slow reader gets time to catch up.
AUDIO = QoSProfile(depth=500, reliability=ReliabilityPolicy.BEST_EFFORT)
# For state: whoever joins late gets the last message.
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
EVENTS = QoSProfile(depth=10)
# As tf2_ros has them.
TF = QoSProfile(depth=100)
TF_STATIC = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
