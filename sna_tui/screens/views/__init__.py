"""What fills the middle of the workspace: tables, the tree, pages and pictures."""
