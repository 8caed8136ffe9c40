# What the scene holds. No point belongs to two objects.
std_msgs/Header header   # The scene's frame.
Instance[] objects       # Those that count as found, the surest first.
Instance[] rooms
