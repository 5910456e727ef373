"""A table as one request sees it: the roster, names, visibility, the log and the live messages."""
