"""How things read. Replies are frozen values that either front end can show."""
