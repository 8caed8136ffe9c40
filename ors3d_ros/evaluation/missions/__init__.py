"""A seed in; whole requests played in a simulated home, and the judge's score of them, out."""
