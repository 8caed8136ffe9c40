"""A request in words in, subtasks out."""
