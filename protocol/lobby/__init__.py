"""Gathering players and agreeing on a charter."""
