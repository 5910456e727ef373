"""Writes a whole table to one file, and reads it back."""
