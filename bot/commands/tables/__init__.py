"""A table's settings, its export and its erasure."""
