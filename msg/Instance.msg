# An object or a room of the scene.
uint32 id                   # As in Mention. It stays with the object. 0 for a room.
string label                # Its class, or a room's name. Empty for a room that cannot be told.
float64 score               # From 0 to 1: how likely it is that the label is right.
float64[6] box              # xmin, ymin, zmin, xmax, ymax, zmax.
geometry_msgs/Point point   # On it, for set_target, teach_name and ask_scene.
uint32 part_of              # The id of the object that it is built into or lies in. 0: none.
float64 last_seen           # Seconds since 1970. 0: only in views whose age is not known.
