"""Every wait in the course, timed beside its peer. Run `python -m benchmarks` in a checkout."""
