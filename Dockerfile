# docker build -t ors3d .
# docker run --rm --network host --ipc host --stop-timeout 90 -v ors3d:/data ors3d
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
    && PIP_NO_CACHE_DIR=1 make setup-robot SPCONV_FOR=--gpu \
    && rm -rf /var/lib/apt/lists/*

COPY . .
WORKDIR /ws
RUN source "/opt/ros/$ROS_DISTRO/setup.bash" \
    && colcon build --cmake-args -DPython3_EXECUTABLE=/ws/src/ors3d_ros/.venv-robot/bin/python \
    && rm -rf build log

# The base models, the journal and the scene outlive the container.
ENV HOME=/data HF_HOME=/data/models ROS_HOME=/data/ros USER=ors3d
RUN mkdir -m 1777 /data
VOLUME /data
# DDS's shared memory is open only to one user, so this must be the one who runs the host's nodes.
USER 1000:1000
# On SIGTERM launch ends at once, and the container with it, before a drive has been cancelled.
STOPSIGNAL SIGINT
ENTRYPOINT ["/bin/bash", "-c", "source /ws/install/setup.bash && exec \"$@\"", "--"]
CMD ["ros2", "launch", "ors3d_ros", "agent.launch.py"]
