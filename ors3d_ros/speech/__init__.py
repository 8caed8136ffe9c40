"""Audio in, text out; and the dialogue that decides what spoken words may do."""
