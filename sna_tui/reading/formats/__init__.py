"""One reader a format. Each turns an input into a Table."""
