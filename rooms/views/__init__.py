"""The rooms' pages."""
