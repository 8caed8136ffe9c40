"""Posed frames in, a scene that follows the room as it changes out."""
