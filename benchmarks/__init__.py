"""Measurements and fault drills, with real processes on loopback. See docs/benchmarks.md."""
