"""Camera messages and TF in, posed RGB-D frames out."""
