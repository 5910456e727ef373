"""Builds replies, which are frozen values that either front end can show."""
