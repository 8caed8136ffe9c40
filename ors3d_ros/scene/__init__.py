"""Frames, fusion, keyframes, recordings, saved scenes and free floor."""
