"""GRANT: the scene encoder, the language model and the grounding head."""
