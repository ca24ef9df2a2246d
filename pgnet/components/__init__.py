"""Players' own maps and cards: CSV files to export, edit, check and play with."""

from pgnet.components.files import export, load_setup
from pgnet.components.notes import describe
from pgnet.components.report import check

__all__ = ["check", "describe", "export", "load_setup"]
