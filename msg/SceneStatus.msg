# What perception holds. Internal: between this package's nodes.

std_msgs/Header header             # The stamp of the last frame that was taken, and the scene's frame.
string[] keyframes                 # Ids.
geometry_msgs/Point[] viewpoints   # Where the camera was for each keyframe and, last, where it is now.
