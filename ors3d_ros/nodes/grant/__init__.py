"""The grant node: the scene and words in; grounded subtasks, answers and moves out."""
