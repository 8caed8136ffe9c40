"""A scene in, its candidate objects out."""
