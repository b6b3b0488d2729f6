"""The regression page."""
