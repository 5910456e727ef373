"""Turn order and hit points."""
