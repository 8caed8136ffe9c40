"""The only code that imports rclpy: thin nodes, message conversion and markers."""
