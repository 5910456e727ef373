"""Storage: SQLite or PostgreSQL, through SQLAlchemy Core. One module of queries for each subject."""
