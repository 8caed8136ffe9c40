"""Programs that start the nodes, or use their public ROS interfaces."""
