"""Plays attacks and spells."""
