"""Benchmarks: time and memory."""
