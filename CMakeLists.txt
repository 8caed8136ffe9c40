# colcon runs this file directly. pip runs it through setup.py, with ORS3D_PIP_BUILD set.
cmake_minimum_required(VERSION 3.22)
project(ors3d_ros)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(action_msgs REQUIRED)
find_package(sensor_msgs REQUIRED)
include(cmake/ros_wheels.cmake)

file(GLOB interfaces RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
  action/*.action msg/*.msg srv/*.srv)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces}
  DEPENDENCIES action_msgs builtin_interfaces geometry_msgs sensor_msgs std_msgs)

if(NOT ORS3D_PIP_BUILD)
  # rosidl installs a Python package of this name, so ours is laid into it, with our __init__.py.
  configure_file(${PROJECT_NAME}/__init__.py rosidl_generator_py/${PROJECT_NAME}/__init__.py COPYONLY)
  install(DIRECTORY ${PROJECT_NAME}/ DESTINATION ${PYTHON_INSTALL_DIR}/${PROJECT_NAME}
    REGEX "/(__pycache__|_compat|action|msg|srv)$|\\.so$" EXCLUDE)

  # The programs run in the Python that built them, which is how they find `make setup-robot`'s venv.
  set(ORS3D_MODULE cli)
  configure_file(cmake/program.in bin/ors3d @ONLY)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/ors3d DESTINATION bin)
  foreach(ORS3D_MODULE nodes.perception nodes.grant nodes.executor nodes.speech apps.console)
    string(REGEX REPLACE ".*\\." "" node ${ORS3D_MODULE})
    configure_file(cmake/program.in bin/${node} @ONLY)
    install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/${node} DESTINATION lib/${PROJECT_NAME})
  endforeach()
endif()

install(DIRECTORY config demo examples launch models DESTINATION share/${PROJECT_NAME}
  PATTERN __pycache__ EXCLUDE)
ament_export_dependencies(rosidl_default_runtime)
ament_package()
