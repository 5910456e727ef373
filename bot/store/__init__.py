"""Stores in SQLite or PostgreSQL, through SQLAlchemy Core, with one module for each subject."""
