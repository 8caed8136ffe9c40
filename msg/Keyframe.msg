# A posed view that the scene encoder looks at. Internal: between perception and grant.

string id
uint8[] color             # JPEG.
uint8[] depth             # 16-bit PNG in millimetres, on the same pixels.
float64[9] intrinsics     # Row-major, undistorted.
float64[16] pose          # Row-major, optical frame to the scene's frame.
