"""The robot's one owner. Events go into `Mission`, and commands come out. Nothing here uses ROS."""
