"""Takes a reading to its roll, with a folder for each game."""
