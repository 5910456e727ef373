"""Holds the commands for trials, clashes, attacks, ordinary dice and their odds."""
