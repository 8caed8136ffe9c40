"""Accuracy metrics and speed benchmarks."""
