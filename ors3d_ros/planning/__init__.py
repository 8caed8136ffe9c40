"""Grounded subtasks and a floor in; places to stand, travel times and a plan out."""
