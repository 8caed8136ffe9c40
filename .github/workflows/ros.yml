# Builds with colcon on each distribution's official image, and runs the agent there.
name: ROS
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  colcon:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        distro: [humble, jazzy]
    steps:
      - uses: actions/checkout@v4
      - name: Make room for torch's CUDA libraries
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - name: Build
        run: docker build --build-arg ROS_DISTRO=${{ matrix.distro }} --tag ors3d .
      - name: Check the install
        run: docker run --rm ors3d ors3d doctor --wait 0
      - name: Run the demo
        run: docker run --rm --shm-size 1g --volume ors3d:/data ors3d ors3d demo
      - name: Plan through ros2 launch
        run: |
          docker run --detach --name agent --shm-size 1g --volume ors3d:/data ors3d
          docker exec agent bash -c 'source /ws/install/setup.bash &&
            ors3d play src/ors3d_ros/demo/kitchen &&
            ors3d call "Run the washing machine (25 minutes) and wipe the dining table (6 minutes)."'
      - name: Show the nodes' log
        if: failure()
        run: docker logs agent
