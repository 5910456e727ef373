"""Reading and amending the log."""
