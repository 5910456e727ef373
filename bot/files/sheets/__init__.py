"""Characters to and from files."""
