"""Sheets, NPCs and their files."""
