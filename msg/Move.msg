# One box's pick and place.

std_msgs/Header header
string text                     # Such as "move the blue box onto the pallet".
Target pick                     # The box. Its phrase is empty when there is no move.
Target place                    # The surface that it goes on.
geometry_msgs/Pose place_pose   # The middle of the box's underside once it is down, with X along its length.
