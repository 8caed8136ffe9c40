# The step that the robot should do now.

string DO="do"                 # All of a hands-on subtask.
string START="start"
string RECHECK="recheck"
string PICK="pick"             # Take hold of step.target.
string PLACE="place"           # Put what is held on or in step.target.
string HAND_OVER="hand_over"   # Give it to the person at step.target.
string MOVE="move"             # For the rearrange action: pick the box step.target and place it, in one goal.
string LOOK="look"             # The executor searches or explores. No skill is called, and it stays pending.

std_msgs/Header header
bool active                  # False: there is nothing to do, and the rest is unset.
string id                    # Never used twice. Quote it to report_step.
Step step                    # Its target is this stage's own.
string verb                  # The subtask's: one of the constants in Subtask.msg.
string stage                 # One of the constants above.
bool has_approach            # False: the step has no target, and is done wherever the robot is.
geometry_msgs/Pose approach  # Where to stand, on free floor and facing the target.
bool in_reach                # False: no free floor is within reach, and approach is the nearest spot.
bool pending                 # Do not begin yet: the executor is driving there, or has come early.
bool let_go                  # Break off now, and report INTERRUPTED once the arm is clear.
bool resumed                 # Part of it may be done already: it was interrupted, or it failed.
OrientedBox box              # For a pick: round the target's mask.
Target held                  # What the hand holds, as it was when it was picked.
bool has_place_pose          # False for a place if the inside of the destination cannot be seen.
geometry_msgs/Pose place_pose  # Free and supported: for the middle of the thing's underside.
