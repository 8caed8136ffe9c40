# The smallest upright box round an object's points.

geometry_msgs/Pose pose      # Its middle, with X along its length and Z up.
geometry_msgs/Vector3 size   # Length, width and height.
