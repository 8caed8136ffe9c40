from ors3d_ros.nodes.executor.node import main

main()
