# An object that a person has named. The name wins over the model from then on.

string name                    # In lower case, without its article: "dishwasher".
float64[6] box                 # xmin, ymin, zmin, xmax, ymax, zmax.
sensor_msgs/PointCloud2 mask   # The object's points, xyz.
bool has_stand                 # A place to stand was taught.
geometry_msgs/Pose stand
