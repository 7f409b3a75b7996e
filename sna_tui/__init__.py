"""Social network analysis in the terminal."""
