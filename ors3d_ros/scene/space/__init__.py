"""A scene or a map in, the floor that a robot can stand and drive on out."""
