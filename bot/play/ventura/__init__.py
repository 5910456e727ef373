"""Trials and clashes."""
