"""The exhibits of the Evidence page."""
