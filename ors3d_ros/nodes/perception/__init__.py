"""The perception node: cameras and TF in, the scene out."""
