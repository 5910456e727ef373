"""How any command runs, and the steps that commands of several subjects share."""
