"""The core's types to ROS messages and back."""
