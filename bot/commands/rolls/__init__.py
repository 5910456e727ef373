"""Trials, clashes, attacks, ordinary dice, and the odds of them."""
