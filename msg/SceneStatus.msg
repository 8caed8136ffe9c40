# What perception holds. Internal: between this package's nodes.

std_msgs/Header header             # The stamp of the last frame that was taken, and the scene's frame.
string[] keyframes                 # Ids.
geometry_msgs/Point[] viewpoints   # Where the camera was for each keyframe and, last, where it is now.
bool bare                          # The scene is a cloud that came ready-made, and so has no keyframes.
string epoch                       # Changes when the scene is moved or replaced: earlier positions are void.
string map_id                      # Which map this is. It is saved with the scene, and outlives a restart.
float64[16] map_motion             # Row-major: all the loop closures that have moved this map, as one.
uint32 changes                     # Goes up when something in the scene has come or gone.
