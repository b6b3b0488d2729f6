"""The entropy page."""
