# The step that the robot should do now.

std_msgs/Header header
bool active                  # False: there is nothing to do, and the rest is unset.
string id                    # Never used twice. Quote it to report_step.
Step step
bool has_approach            # False: the step has no target, and is done wherever the robot is.
geometry_msgs/Pose approach  # Where to stand, on free floor and facing the target.
bool in_reach                # False: no free floor is within reach, and approach is the nearest spot.
bool pending                 # Do not begin yet: the executor is driving there, or has come early.
bool let_go                  # Break off now, and report INTERRUPTED once the arm is clear.
bool resumed                 # Part of it may be done already: it was interrupted, or it failed.
