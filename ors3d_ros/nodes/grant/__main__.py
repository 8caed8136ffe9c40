from ors3d_ros.nodes.grant.node import main

main()
