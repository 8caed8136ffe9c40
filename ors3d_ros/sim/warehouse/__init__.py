"""A warehouse like RAMP-3D's: its state, cameras, orders in words, and the judge of a move."""
