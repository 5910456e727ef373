"""Files as people save them, and the files that the bot writes."""
