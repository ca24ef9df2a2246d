"""The parts of `scripts/benchmark.py`. Each measure yields its lines of report."""
