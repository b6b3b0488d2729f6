"""The exhibits of the Regression page. Each takes a fit, or a `Profile` of one, and plain values."""
