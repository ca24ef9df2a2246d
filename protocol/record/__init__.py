"""The shareable file that holds a game, and checking it offline."""
