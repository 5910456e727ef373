"""A folder for each game, which takes a reading to its roll."""
