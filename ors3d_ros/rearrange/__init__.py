"""RAMP-3D with lookahead: a scene and a goal in words in, the next pick and place out."""
