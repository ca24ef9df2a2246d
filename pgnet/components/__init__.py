"""Players' own maps and cards."""

from pgnet.components.differences import describe

__all__ = ["describe"]
