cmake_minimum_required(VERSION 3.22)
project(map_msgs)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(std_msgs REQUIRED)
include(../../cmake/ros_wheels.cmake)

rosidl_generate_interfaces(map_msgs msg/OccupancyGridUpdate.msg DEPENDENCIES std_msgs)
ament_package()
