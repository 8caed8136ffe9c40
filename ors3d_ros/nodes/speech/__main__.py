from ors3d_ros.nodes.speech.node import main

main()
