"""The phases of a round, one module each. `engine.flow` puts them in order."""
