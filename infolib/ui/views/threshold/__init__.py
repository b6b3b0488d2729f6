"""The views of the Threshold page."""
