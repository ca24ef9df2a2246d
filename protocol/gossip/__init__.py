"""How messages spread over any connected graph of lossy links."""
