"""A reference and a scene's candidate objects in, a target out."""
