"""Screens show a Study and send edits to its Session. They compute nothing themselves."""
