from ors3d_ros.nodes.perception.node import main

main()
