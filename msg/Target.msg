# An object in the scene. Metres, in the frame of the enclosing message's header.

string phrase                  # The user's words for it. Empty: there is no target, and the rest is unset.
bool found                     # False: the rest is only the best guess, and the robot is not sent there.
bool ambiguous                 # Another object fits the words as well.
float64 score                  # From 0 to 1: how likely it is that this is the object meant.
geometry_msgs/Point centre     # Of the box.
float64[6] box                 # xmin, ymin, zmin, xmax, ymax, zmax.
sensor_msgs/PointCloud2 mask   # The object's points, xyz.
bool small                     # It is of a kind that a hand takes, and so may be anywhere.
bool area                      # It is a room or a spot, and no object. A room's mask is its floor.
RunnerUp[] runners_up          # The next best, in order. If it is ambiguous, the first fits as well.
