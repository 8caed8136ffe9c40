from ors3d_ros.cli import main

main()
