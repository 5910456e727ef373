"""Shows a table to one request: the roster, names, visibility, the log and the live messages."""
