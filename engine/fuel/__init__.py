"""The two kinds of fuel market: tokens on a board, and cards in the card game."""
