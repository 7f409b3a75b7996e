"""Where a table starts and what its columns mean, or the question to ask if that is unsure."""
