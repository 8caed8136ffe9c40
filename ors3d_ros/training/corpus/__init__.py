"""Model-labelled text: requests for the parser, and chores and descriptions for the tagging head.

`everyday.jsonl` holds freely written, model-labelled tasks. It is for measuring, never training.
"""

from ors3d_ros.training.corpus.generator import generate

__all__ = ["generate"]
