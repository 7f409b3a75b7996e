"""Writing results to files, one module a format."""
