"""Maps and charts, for the terminal and for files."""
