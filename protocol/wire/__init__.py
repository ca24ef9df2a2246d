"""Bytes: encoding, hashes, signatures, and the shape of every message."""
