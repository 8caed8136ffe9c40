# Subtasks, and the quickest order of their steps. Times are in seconds after the stamp.

string TRAVEL_NONE="none"           # No target to drive to.
string TRAVEL_MAP="map"             # Paths over the occupancy grid on the map topic.
string TRAVEL_FLOOR="floor"         # Paths over the scene's free floor.
string TRAVEL_STRAIGHT="straight"   # At least one way is unknown, and was taken to be a straight line.

std_msgs/Header header   # When it was planned, and the frame of every target.
bool optimal             # False: the solver stopped at its effort limit with the best plan so far.
float64 total            # When the last subtask is finished.
float64 lower_bound      # No plan is shorter. Equal to total if optimal.
float64 sequential       # The time with no overlap at all.
string travel            # Where the travel times came from.
Subtask[] subtasks
Step[] steps             # In the order in which they are done.
string[] unread          # Words that should have changed the plan and did not. Such a plan waits for confirm.
string confirmation_id   # On proposed_plan: as in task_status while this very plan waits. For decide.
