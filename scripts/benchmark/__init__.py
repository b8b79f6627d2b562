"""The parts of `bench.py` and `endure.py`."""
