"""From files to a Network, with a receipt for every row."""
