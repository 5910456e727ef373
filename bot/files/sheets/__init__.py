"""Reads characters from files, and writes them to files."""
