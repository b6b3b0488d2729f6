"""Starts the server. It stands apart from infolib so that pandas can load while the browser does, not before."""
