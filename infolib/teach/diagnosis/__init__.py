"""Which convention or slip gives a typed number. Practice and "Why is my number different?" both ask here."""
