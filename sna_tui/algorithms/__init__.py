"""Rankings, community methods and association scores, and the catalogue that lists them."""
