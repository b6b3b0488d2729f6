"""The tree page."""
