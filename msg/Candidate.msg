# An object that some words may mean.

Target target
string words                        # What and where it is: "the white cup on the desk, in the office".
sensor_msgs/CompressedImage photo   # A JPEG with the object framed. Its data is empty if no view shows it.
