"""A network, its results and the analyst's decisions: the one API under every front end."""
