"""Model-labelled text for the tagging head: tasks, descriptions of objects, and chatter.

`everyday.jsonl` holds freely written, model-labelled tasks. It is for measuring, never training.
"""

from ors3d_ros.training.corpus.generator import generate

__all__ = ["generate"]
