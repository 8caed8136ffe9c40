from ors3d_ros.apps.console.node import main

main()
