"""The log and what makes an entry valid. Live play, restoring and verifying all share it."""
