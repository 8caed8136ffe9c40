std_msgs/Header header
Timer[] timers   # The soonest first.
