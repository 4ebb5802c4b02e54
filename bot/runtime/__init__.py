"""The running process: its wiring, settings, logs and metrics."""
