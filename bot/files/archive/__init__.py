"""A whole table to and from one file."""
