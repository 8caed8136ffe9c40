# docker build -t ors3d .
# docker run --rm --network host --ipc host -v ors3d:/data ors3d
ARG ROS_DISTRO=jazzy
FROM ros:${ROS_DISTRO}-ros-base
SHELL ["/bin/bash", "-c"]
WORKDIR /ws/src/ors3d_ros

# The dependencies first, so that a change to the code does not install them again.
COPY Makefile package.xml ./
COPY requirements requirements
RUN apt-get update \
    && rosdep update --rosdistro "$ROS_DISTRO" \
    && rosdep install --from-paths . --ignore-src --rosdistro "$ROS_DISTRO" -y \
    && PIP_NO_CACHE_DIR=1 make setup-robot \
    && rm -rf /var/lib/apt/lists/*

COPY . .
WORKDIR /ws
RUN source "/opt/ros/$ROS_DISTRO/setup.bash" \
    && colcon build --cmake-args -DPython3_EXECUTABLE=/ws/src/ors3d_ros/.venv-robot/bin/python \
    && rm -rf build log

# The base models, the journal and the scene outlive the container.
ENV HF_HOME=/data/models ROS_HOME=/data/ros
VOLUME /data
ENTRYPOINT ["/bin/bash", "-c", "source /ws/install/setup.bash && exec \"$@\"", "--"]
CMD ["ros2", "launch", "ors3d_ros", "agent.launch.py"]
