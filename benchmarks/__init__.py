"""Benchmarks, each beside a peer timed in the same run. See `python -m benchmarks --help`."""
