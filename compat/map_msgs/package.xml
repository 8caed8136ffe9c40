<?xml version="1.0"?>
<package format="3">
  <name>map_msgs</name>
  <version>0.0.0</version>
  <description>OccupancyGridUpdate for pip installs, since map_msgs has no wheel.</description>
  <maintainer email="maintainers@example.org">The ors3d_ros maintainers</maintainer>
  <license>Apache-2.0</license>
  <buildtool_depend>ament_cmake</buildtool_depend>
  <buildtool_depend>rosidl_default_generators</buildtool_depend>
  <depend>std_msgs</depend>
  <member_of_group>rosidl_interface_packages</member_of_group>
</package>
