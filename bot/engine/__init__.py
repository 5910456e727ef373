"""How any command runs. It knows no game, tracker or call."""
