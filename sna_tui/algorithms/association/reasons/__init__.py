"""One explainer for each kind of score."""
