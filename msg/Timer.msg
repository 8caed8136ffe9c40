# A parallel subtask that is running.

uint32 subtask
string text
builtin_interfaces/Time due   # On the ROS clock.
float64 remaining             # Seconds until it is due; negative when overdue.
