cmake_minimum_required(VERSION 3.22)
project(nav2_msgs)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(action_msgs REQUIRED)
find_package(geometry_msgs REQUIRED)
include(../../cmake/ros_wheels.cmake)

rosidl_generate_interfaces(nav2_msgs action/NavigateToPose.action
  DEPENDENCIES action_msgs builtin_interfaces geometry_msgs)
ament_package()
