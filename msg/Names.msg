std_msgs/Header header   # The scene's frame.
Name[] names
