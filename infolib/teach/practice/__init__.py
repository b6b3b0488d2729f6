"""Problems small enough to work by hand. A problem's number decides everything about it."""
