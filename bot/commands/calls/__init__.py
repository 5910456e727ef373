"""The GM's call to the party."""
