"""Training runs, and the text that they learn from."""
