"""Attacks and spells."""
